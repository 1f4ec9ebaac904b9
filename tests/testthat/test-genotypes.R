test_that("packing and subsetting agree with a plain matrix at every size", {
  withr::local_seed(1)
  for (n in c(1:5, 63:65)) {
    calls <- random_calls(n, 4, c(0.1, 0.3), missing = 0.1)
    rownames(calls) <- paste0("p", seq_len(n))
    genotypes <- as_genotypes(calls)
    rows <- sample(n, 3, replace = TRUE)
    expect_identical(as.matrix(genotypes), calls)
    expect_identical(as.matrix(genotypes[rows, -2]), calls[rows, -2])
    expect_identical(as.matrix(genotypes["p1", c("s4", "s1")]), calls[1, c(4, 1), drop = FALSE])
  }
})

test_that("accessors and the printout describe the data", {
  genotypes <- read_genotypes(example_file("sim.bed"))
  expect_equal(dim(genotypes), c(600, 100))
  expect_named(snp_info(genotypes), c("snp", "chrom", "pos", "allele1", "allele2"))
  expect_equal(sample_info(genotypes)$sample, rownames(sim_snps))
  expect_output(print(genotypes), "600 samples x 100 SNPs.*snp5, (\u2026|[.]{3})")
})

test_that("bad subsets, damaged objects and newer formats are refused", {
  genotypes <- as_genotypes(as.matrix(sim_snps[2:4]))
  expect_refusal(genotypes[601, ], "positions from 1 to 600")
  expect_refusal(genotypes[1], "x\\[samples, features\\]")
  expect_refusal(as.matrix(modifyList(genotypes, list(packed = genotypes$packed[-1, ]))), "damaged")
  expect_refusal(find_interactions(modifyList(genotypes, list(format_version = 99)), 1), "newer")
})
