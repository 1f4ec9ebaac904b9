bed <- read_genotypes(example_file("sim.bed"))
age <- withr::with_seed(1, stats::rnorm(600) + sample_info(bed)$phenotype)
seeded <- \(verb, ...) withr::with_seed(1, quietly(verb(...)))
in_shards <- \(n, ...) lapply(sample(n), \(i) seeded(..., shard = c(i, n)))

test_that("shards merged in any order give the table of one call", {
  calls <- list(
    list(), list(test = "pattern", permutations = 40), list(snps = 1:5, partners = 3:100),
    list(order = 3, snps = 1:30, permutations = 19, test = "joint"), list(order = 4, snps = 1:12),
    list(method = "ieaco", permutations = 19), list(snps = 1:3)
  )
  for (arguments in calls) {
    arguments <- c(list(find_interactions, bed, top = 30), arguments)
    whole <- do.call(seeded, arguments)
    merged <- quietly(merge_shards(do.call(in_shards, c(7, arguments))))
    expect_identical(tidy(merged), tidy(whole))
    expect_identical(utils::capture.output(merged), utils::capture.output(whole))
  }
})

test_that("shards do not depend on the kernel or the threads", {
  wide <- withr::with_seed(1, simulate_epistasis(4, 700, 100, 100))
  kernels <- rep_len(usable_kernels_cpp(), 3)
  shards <- lapply(1:3, function(i) {
    withr::local_options(swarmomics.kernel = kernels[[i]])
    find_interactions(wide, shard = c(i, 3), threads = 1 + i %% 2)
  })
  expect_identical(tidy(merge_shards(shards)), tidy(find_interactions(wide)))
  expect_equal(glance(merge_shards(shards))$evaluations, choose(700, 2))
})

test_that("an adjusted scan is merged with its data, which must be the same", {
  arguments <- list(find_interactions, bed, top = 5, covariates = age, permutations = 19)
  shards <- do.call(in_shards, c(7, arguments))
  expect_identical(
    tidy(merge_shards(shards, bed, covariates = age)), tidy(do.call(seeded, arguments))
  )
  expect_refusal(merge_shards(shards), "needs the data")
  expect_refusal(merge_shards(shards, bed, covariates = rev(age)), "not those that were searched")
})

test_that("gene rankings and power studies are split too", {
  omics <- list(cnv = sim_omics$cnv[, 1:30])
  for (method in list("auto", search_pso(20, 5))) {
    arguments <- list(rank_genes, omics, sim_stage, method, permutations = 19, resamples = 4)
    merged <- merge_shards(do.call(in_shards, c(3, arguments)))
    expect_identical(tidy(merged), tidy(do.call(seeded, arguments)))
  }
  arguments <- list(power_study, 4:5, 40, "aco", 3, n_cases = 99, threads = 1)
  merged <- merge_shards(do.call(in_shards, c(7, arguments)))
  expect_identical(as.list(merged)[1:15], as.list(do.call(seeded, arguments))[1:15])
})

test_that("socket workers and batchtools give it too", {
  skip_on_cran()
  for (package in c("BiocParallel", "batchtools")) skip_if_not_installed(package)
  withr::local_dir(withr::local_tempdir())
  withr::local_options(batchtools.verbose = FALSE, batchtools.progress = FALSE)
  run <- function(...) {
    tidy(seeded(find_interactions, bed, top = 9, covariates = age, permutations = 19, ...))
  }
  expected <- run()
  sockets <- BiocParallel::SnowParam(2, manager.hostname = "127.0.0.1")
  expect_identical(run(BPPARAM = sockets, checkpoint = "saved"), expected)
  expect_length(list.files("saved"), 4)
  expect_identical(run(BPPARAM = BiocParallel::BatchtoolsParam(2, "interactive")), expected)
})

test_that("shards that do not make one whole are refused", {
  shards <- in_shards(3, find_interactions, bed, permutations = 19)
  other <- \(...) list(find_interactions(bed, ...))
  expect_refusal(merge_shards(shards[-1]), "1 of the 3 shards is missing")
  expect_refusal(merge_shards(shards[c(1:3, 1)]), "more than once")
  expect_refusal(merge_shards(c(shards, other(shard = c(1, 3)))), "different data or settings")
  expect_refusal(
    merge_shards(c(shards, other(permutations = 19, shard = c(1, 3)))), "same `set.seed"
  )
  expect_refusal(
    merge_shards(c(shards, in_shards(2, find_interactions, bed, permutations = 19))),
    "different numbers"
  )
  expect_refusal(merge_shards(shards, bed), "give only `shards`")
  shards[[2]]$part$null[[1]] <- -99
  expect_refusal(merge_shards(shards), "Element 2 .* damaged")
  expect_output(print(shards[[1]]), "of 3 from find_interactions")
})

test_that("work that cannot be split as asked is refused", {
  expect_refusal(find_interactions(bed, shard = c(3, 2)), "`shard` must be")
  expect_refusal(find_interactions(bed, method = "aco", shard = 1:2), "one piece of work")
  expect_refusal(find_interactions(bed, n_shards = 2), "needs `checkpoint`")
  expect_refusal(find_interactions(bed, BPPARAM = 2), "must come from BiocParallel")
  withr::local_preserve_seed()
  rm(".Random.seed", envir = globalenv())
  expect_refusal(find_interactions(bed, permutations = 19, shard = 1:2), "Call `set.seed")
})

test_that("a shard's fingerprint is of values, and never changes", {
  expect_equal(fingerprint_cpp(list(a = 1:3, "x")), fingerprint_cpp(list(c(1, 2, 3), "x")))
  expect_false(fingerprint_cpp(list(1, 2)) == fingerprint_cpp(list(2, 1)))
  saved <- readRDS(test_path("saved", "format-1-shards.rds"))
  expect_equal(find_interactions(bed, top = 2, shard = 1:2)$fingerprint, saved[[1]]$fingerprint)
})

test_that("a whole set of an earlier version's shards merges, but not with this version's", {
  saved <- readRDS(test_path("saved", "format-1-shards.rds"))
  textbook <- find_interactions(bed, top = 2, safeguards = FALSE)
  expect_equal(tidy(merge_shards(saved))[1:9], tidy(textbook)[1:9])
  mixed <- list(saved[[1]], find_interactions(bed, top = 2, shard = c(2, 2)))
  expect_refusal(merge_shards(mixed), "versions of swarmomics that compute differently")

  jobs <- readRDS(test_path("saved", "format-1-jobs.rds"))
  merged <- list(
    adjusted = merge_shards(jobs$adjusted$shards, bed, covariates = age),
    genes = merge_shards(jobs$genes$shards), power = merge_shards(jobs$power$shards)
  )
  for (name in names(merged)) {
    whole <- jobs[[name]]$whole
    # The merge makes the refits, with this version's allowance for small cells.
    changed <- if (name == "adjusted") "^(p[.](value|adj|inter)|neg)" else "seconds"
    columns <- grep(changed, names(whole), invert = TRUE, value = TRUE)
    expect_equal(as.list(merged[[name]])[columns], as.list(whole)[columns], tolerance = 1e-5)
    expect_equal(utils::capture.output(merged[[name]])[1], utils::capture.output(whole)[1])
  }
  expect_equal(autoplot(jobs$genes$whole)$data, autoplot(merged$genes)$data)
})

test_that("a time limit ends a search with an error", {
  skip_on_cran()
  skip_if_not_installed("BiocParallel")
  expect_error(
    find_interactions(
      bed, order = 6, method = "exhaustive", n_shards = 2,
      BPPARAM = BiocParallel::SerialParam(timeout = 1)
    ) |> quietly(),
    "time limit"
  )
})
