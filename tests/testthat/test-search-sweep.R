test_that("a sweep finds a set with lower-order signal in a sliver of the space", {
  withr::local_seed(1)
  calls <- random_calls(1500, 300, c(0.3, 0.5))
  for (order in 3:5) {
    y <- rbinom(1500, 1, ifelse(rowSums(calls[, 10 * seq_len(order)] > 0) == order, 0.9, 0.3))
    hits <- quietly(find_interactions(calls, y, order, search_sweep(4e5), "joint", top = 1))
    expect_equal(members_of(hits), paste0("s", 10 * seq_len(order)))
    expect_lte(glance(hits)$evaluations, 4e5)
    expect_gt(glance(hits)$evaluations, 3.9e5)
  }
})

test_that("without seeds, the colony and the exchanges find it", {
  withr::local_seed(2)
  calls <- random_calls(1500, 400, c(0.3, 0.5))
  y <- rbinom(1500, 1, ifelse(rowSums(calls[, 1:4] > 0) == 4, 0.9, 0.3))
  hits <- quietly(find_interactions(calls, y, 4, search_sweep(6e5, seeds = 0), "joint", top = 1))
  expect_equal(members_of(hits), paste0("s", 1:4))
  expect_lt(tail(iteration_trace(hits)$entropy, 1), log2(400) - 0.5)
})

test_that("a sweep is the same on every kernel and on any threads", {
  withr::local_seed(3)
  genotypes <- as_genotypes(random_calls(200, 530, missing = 0.02))
  y <- random_outcome(60, 140)
  sweep <- function(threads) {
    hits <- withr::with_seed(
      1, find_interactions(genotypes, y, 3, search_sweep(8e5, 50), top = 20, threads = threads)
    )
    list(tidy(hits), iteration_trace(hits), glance(hits)$coverage)
  }
  expected <- sweep(2)
  for_each_kernel(function(kernel) expect_identical(sweep(1), expected, info = kernel))
})

test_that("coverage counts a set once, however often it is met", {
  withr::local_seed(4)
  few <- sim_snps[1:31]
  hits <- quietly(find_interactions(few, "status", 3, search_sweep(5000, 50), "joint", top = 1e4))
  expect_equal(glance(hits)$distinct.sets, nrow(hits), tolerance = 0.1)

  everything <- quietly(find_interactions(few, "status", 3, "sweep", top = 50))
  expect_equal(glance(everything)$coverage, 1)
  expect_identical(tidy(everything), tidy(quietly(find_interactions(few, "status", 3, top = 50))))
})

test_that("what a sweep cannot do is refused", {
  expect_refusal(find_interactions(sim_snps, "status", method = "sweep"), "sets of 3 to 6")
  expect_refusal(search_sweep(colony = search_pso()), "`colony` must come from")
})
