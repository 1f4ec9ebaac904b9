# What `use` gives of genotypes in their file is what it gives of them in memory.
expect_same_from_file <- function(path, use, memory = 1e4) {
  stored <- quietly(read_genotypes(path, memory = memory))
  expect_true(is_stored(stored$packed))
  expect_identical(quietly(use(stored)), quietly(use(read_genotypes(path))))
}

test_that("calls that stay in their file behave like those in memory", {
  set.seed(1)
  study <- stored_study()
  rows <- c(900:3, 1000)
  expect_same_from_file(study$bed, as.matrix)
  expect_same_from_file(study$bed, summary)
  expect_same_from_file(study$bed, \(x) as.matrix(x[rows, -2][-5, 36:1]))
  expect_same_from_file(study$bed, \(x) x[1:5, 2:3])
  expect_same_from_file(study$bed, \(x) rbind(x[1:500, ], x[501:1001, ]))
  expect_same_from_file(study$bed, \(x) cbind(x[, 1:18], x[, 19:37]))
  some <- read_genotypes(study$bed, samples = -c(2, 31, 64), memory = 1e4)
  expect_equal(as.matrix(some), study$calls[-c(2, 31, 64), ], ignore_attr = TRUE)
  expect_output(print(some), "Calls stay in")
})

test_that("scans and follow-ups work from the file", {
  set.seed(2)
  study <- stored_study()
  hits <- quietly(find_interactions(study$bed, top = 3))
  expect_same_from_file(study$bed, \(x) tidy(scan_snps(x)))
  expect_same_from_file(study$bed, \(x) test_interactions(x, hits))
  expect_same_from_file(study$bed, \(x) audit_interactions(x, hits[1, ]), 2e4)
  expect_same_from_file(study$bed, \(x) clump_interactions(x, hits))
})

test_that("filters, components and kinship work from the file", {
  set.seed(3)
  calls <- sibling_calls(150, 400)
  colnames(calls) <- paste0("snp", 1:400)
  calls[, c(30, 190)] <- calls[, c(20, 3)]
  calls[7, 1:100] <- NA
  bed <- local_bed(calls, rbinom(nrow(calls), 1, 0.5))
  expect_same <- \(use) expect_same_from_file(bed, use, 3e4)
  expect_same(\(x) filter_report(filter_snps(x, maf = 0.2, r2 = 0.1, distance = 2e6)))
  expect_same(\(x) filter_report(filter_samples(x, kinship = 0.2)))
  expect_same(\(x) ancestry_pcs(x, 2))
  expect_same(related_samples)
  expect_same(\(x) tidy(scan_snps(x, snps = 1:5, related = "model")))
})

test_that("a .pgen stays in its file too", {
  skip_if_not_installed("pgenlibr")
  set.seed(4)
  stem <- tools::file_path_sans_ext(stored_study()$bed)
  run_tool("plink2", "--bfile", stem, "--make-pgen", "--out", stem)
  expect_same_from_file(paste0(stem, ".pgen"), \(x) as.matrix(x[-1, ]))
  expect_same_from_file(paste0(stem, ".pgen"), \(x) tidy(find_interactions(x, top = 5)), 2e4)

  dosages <- matrix(round(runif(2001 * 12, 0, 2), 2), 12)
  records <- paste(1, 1:12, paste0("v", 1:12), "A", "G", ".", ".", ".", "DS", sep = "\t")
  vcf <- text_file(extension = ".vcf", c(
    "##fileformat=VCFv4.2", '##FORMAT=<ID=DS,Number=A,Type=Float,Description="Dosage">',
    paste(c("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT", 1:2001), collapse = "\t"),
    join_rows(records, dosages, sep = "\t")
  ))
  run_tool("plink2", "--vcf", vcf, "dosage=DS", "--make-pgen", "--out", stem)
  expect_false(anyNA(snp_info(quietly(read_genotypes(paste0(stem, ".pgen"))))$quality))
  expect_same_from_file(paste0(stem, ".pgen"), snp_info)
})

test_that("a file that has changed or gone is refused", {
  set.seed(5)
  bed <- stored_study()$bed
  genotypes <- read_genotypes(bed, memory = 1e4)
  time <- file.mtime(bed)
  writeBin(replace(readBin(bed, "raw", 1e5), 4:9, as.raw(0x55)), bed)
  Sys.setFileTime(bed, time)
  expect_refusal(snp_info(genotypes), "has changed")
  unlink(bed)
  expect_refusal(snp_info(genotypes), "cannot be read")
})

test_that("the default memory follows the option, Slurm and the control groups", {
  withr::local_envvar(SLURM_MEM_PER_NODE = NA, SLURM_MEM_PER_CPU = 10, SLURM_CPUS_PER_TASK = 4)
  expect_equal(default_memory(), 0.7 * 40 * 2^20)
  withr::local_options(swarmomics.memory = 1e6)
  expect_equal(default_memory(), 1e6)

  root <- withr::local_tempdir()
  dir.create(file.path(root, "job", "step"), recursive = TRUE)
  writeLines("max", file.path(root, "job", "step", "memory.max"))
  expect_equal(cgroup_memory(text_file("0::/job/step"), root), Inf)
  writeLines("5000000000", file.path(root, "job", "memory.max"))
  expect_equal(cgroup_memory(text_file("0::/job/step"), root), 5e9)
})
