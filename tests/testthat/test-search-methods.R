test_that("parameters reach a named method, and others are refused", {
  search <- function(...) quietly(find_interactions(sim_snps, "status", ...))
  expect_equal(glance(search(method = "random", evaluations = 77))$evaluations, 77)
  expect_refusal(search(method = "aco", mu = 1), "Unused argument: `mu`")
  expect_refusal(search(rho = 0.1), "Unused argument: `rho`")
  expect_refusal(search(method = search_aco(), rho = 0.1), "Unused argument: `rho`")
  expect_refusal(search(method = "ieaco", rho = -1), "`rho` must be")
  expect_refusal(search(method = "bees"), "`method` must be")
})

test_that("the random search covers what uniform draws should", {
  withr::local_seed(1)
  genotypes <- as_genotypes(random_calls(8, 400))
  # The larger budget passes the point where distinct sets are estimated.
  for (evaluations in c(1e5, 5e6)) {
    hits <- find_interactions(
      genotypes, rep(0:1, 4), 3, search_random(evaluations), "joint", top = 1
    )
    expect_equal(glance(hits)$coverage, 1 - exp(-evaluations / choose(400, 3)), tolerance = 0.004)
  }
})

test_that("a search prints its parameters", {
  expect_output(print(search_ieaco(rho = 0.2)), "ieaco.*ants: from the data.*rho: 0.2")
})
