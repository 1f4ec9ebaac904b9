search_file <- function(bed, ...) quietly(find_interactions(bed, ..., threads = 1))

expect_same_in_blocks <- function(bed, ..., memory = 1e4) {
  whole <- withr::with_seed(1, search_file(bed, ...))
  blocks <- withr::with_seed(1, search_file(bed, ..., memory = memory))
  expect_identical(tidy(blocks), tidy(whole))
  untimed <- \(hits) with_seconds(hits, 0)
  expect_identical(attr(untimed(blocks), "about"), attr(untimed(whole), "about"))
}

test_that("the shards' regions hold each pair once, in equal shares of few SNPs", {
  pairs_of <- function(leads, partners) {
    grid <- expand.grid(a = leads, b = partners)
    unique((1000 * pmin(grid$a, grid$b) + pmax(grid$a, grid$b))[grid$a != grid$b])
  }
  pools <- list(
    list(1:60, 1:60), list(5, 1:60), list(1:60, c(7, 9)), list(11:40, 1:25), list(1:2, 1:2)
  )
  for (pool in pools) {
    for (n in c(1, 2, 7, 30)) {
      shards <- lapply(seq_len(n), \(i) shard_regions(pool[[1]], pool[[2]], c(i, n)))
      pairs <- lapply(shards, \(regions) unlist(lapply(regions, \(x) do.call(pairs_of, x))))
      expect_equal(sort(unlist(pairs)), sort(pairs_of(pool[[1]], pool[[2]])))
    }
  }
  shards <- lapply(1:100, \(i) shard_regions(1:5000, 1:5000, c(i, 100)))
  sizes <- sapply(shards, \(x) sum(sapply(x, \(each) count_sets(2, each$leads, each$partners))))
  expect_lt(max(sizes) / min(sizes), 1.01)
  expect_lt(max(sapply(shards, \(x) length(unique(unlist(x))))), 1500)
})

test_that("blocks give the table of one whole search", {
  set.seed(1)
  study <- stored_study(n_snps = 24)
  age <- rnorm(1001)
  trait <- study$status + age
  expect_true(is_stored(read_genotypes(study$bed, memory = 1e4)$packed))
  expect_same_in_blocks(study$bed)
  expect_same_in_blocks(study$bed, top = 3, test = "pattern", min_distance = 3e4)
  expect_same_in_blocks(study$bed, top = 5, snps = 1:14, partners = 12:24)
  expect_same_in_blocks(study$bed, top = 1, covariates = age)
  expect_same_in_blocks(study$bed, trait, top = 5)
  expect_same_in_blocks(study$bed, cut(trait, c(-9, 0, 1, 9)), top = 5)
  expect_same_in_blocks(study$bed, random_survival(study$status), top = 1)
  expect_same_in_blocks(study$bed, top = 20, permutations = 19)
  expect_same_in_blocks(study$bed, trait, snps = 1:6, top = 5, permutations = 19)
})

test_that("strong SNPs and relatives are found in the file, and only once for a checkpoint", {
  set.seed(2)
  calls <- random_calls(600, 400, c(0.2, 0.5))
  calls[2, ] <- calls[1, ]
  bed <- local_bed(calls, rbinom(600, 1, plogis(1.5 * calls[, 5] - 1)))
  expect_same_in_blocks(bed, snps = 1:60, top = 5, memory = 2e4)

  folder <- withr::local_tempdir()
  run <- function(i) {
    search_file(bed, snps = 1:60, top = 5, memory = 2e4, shard = c(i, 2), checkpoint = folder)
  }
  run(1)
  the$surveys <- NULL
  local_internals(
    survey_relatives = \(...) stop("Surveyed again"), choose_strong_snps = \(...) stop("Again")
  )
  run(2)
  about <- attr(merge_shards(folder), "about")$data
  expect_identical(about$strong, colnames(calls)[[5]])
  expect_match(about$relatives, "Left out 1 sample")
  for (path in list.files(folder, "survey$", full.names = TRUE)) writeLines("damaged", path)
  the$surveys <- NULL
  expect_error(run(2), "Surveyed again")
})

test_that("shards of a file merge to the whole, whatever memory each had", {
  set.seed(3)
  study <- stored_study()
  age <- rnorm(1001)
  shards <- function(...) {
    lapply(1:3, \(i) search_file(study$bed, ..., shard = c(i, 3), memory = 1e4 + 5e3 * (i - 1)))
  }
  expect_identical(tidy(merge_shards(shards())), tidy(search_file(study$bed)))
  adjusted <- shards(covariates = age, top = 2)
  expect_identical(
    tidy(quietly(merge_shards(adjusted, study$bed, covariates = age))),
    tidy(search_file(study$bed, covariates = age, top = 2))
  )
  Sys.setFileTime(study$bed, Sys.time() + 10)
  expect_refusal(quietly(merge_shards(adjusted, study$bed, covariates = age)), "unchanged")
  adjusted[[3]] <- search_file(study$bed, covariates = age, top = 2, shard = c(3, 3), memory = 1e4)
  expect_refusal(merge_shards(adjusted), "different data")
})

test_that("overlapping blocks miss no larger set", {
  set.seed(7)
  bed <- stored_study(2001, 19)$bed
  for (pools in list(list(1:12, NULL), list(1:4, 3:13))) {
    search <- \(...) search_file(bed, order = 3, snps = pools[[1]], partners = pools[[2]], ...)
    expect_identical(tidy(search(memory = 1e4)), tidy(search()))
  }
  shards <- lapply(1:2, \(i) search(memory = 1e4, shard = c(i, 2)))
  expect_identical(tidy(merge_shards(shards)), tidy(search()))
  shards[[2]] <- search(memory = 1.1e4, shard = c(2, 2))
  expect_refusal(merge_shards(shards), "different data or settings")
})

test_that("other searches run on the SNPs that fit, and name the way out otherwise", {
  set.seed(4)
  bed <- stored_study()$bed
  expect_same_in_blocks(bed, method = "pso", iterations = 5, snps = 11:20, top = 5)
  expect_refusal(search_file(bed, method = "ieaco", memory = 1e4), "raise `memory`")
  expect_refusal(search_file(bed, memory = 8), "number of bytes")
})

test_that("a file that changes during a search is refused", {
  set.seed(5)
  bed <- stored_study()$bed
  search <- search_cpp
  local_internals(search_cpp = function(...) {
    writeBin(replace(readBin(bed, "raw", 1e5), 4, as.raw(0x55)), bed)
    search(...)
  })
  expect_refusal(search_file(bed, memory = 1e4), "has changed")
})

test_that("workers get the path of a large file", {
  skip_if_not_installed("BiocParallel")
  set.seed(6)
  bed <- stored_study()$bed
  expected <- tidy(search_file(bed))
  run <- run_on_worker
  local_internals(max_copied_bytes = 1000, run_on_worker = function(number, job, ...) {
    expect_true(is_stored(job$inputs$study$packed) && is_stored(job$inputs$guard$genotypes$packed))
    run(number, job, ...)
  })
  hits <- search_file(bed, BPPARAM = BiocParallel::SerialParam(), n_shards = 2)
  expect_identical(tidy(hits), expected)
})

test_that("one shard reads few of a full checkpoint's, and still refuses another job's", {
  folder <- withr::local_tempdir()
  run <- \(...) search_file(example_file("sim.bed"), checkpoint = folder, safeguards = FALSE, ...)
  run(top = 2, n_shards = 10)
  saved <- readRDS(file.path(folder, "shard-3-of-10.rds"))
  expect_refusal(run(top = 3, shard = c(3, 10)), "other data or settings")
  read <- read_shard
  n_read <- 0
  local_internals(read_shard = function(...) {
    n_read <<- n_read + 1
    read(...)
  })
  expect_identical(run(top = 2, shard = c(3, 10)), saved)
  expect_equal(n_read, 5)
})
