test_that("a search that would run for days says so before it starts", {
  withr::local_seed(1)
  calls <- random_calls(100, 1500)
  first_message <- function(...) {
    conditionMessage(rlang::catch_cnd(find_interactions(calls, rep(0:1, 50), ...), "message"))
  }
  expect_match(first_message(5, "exhaustive", threads = 1), "roughly [0-9]+ days on 1 thread")
  expect_match(first_message(method = "aco", iterations = 1e8, ants = 1e6), "days|years")
  ranking <- rlang::catch_cnd(rank_genes(calls, rep(0:1, 50), "exhaustive", 5), "message")
  expect_match(conditionMessage(ranking), "days")
})

test_that("input beyond the limits is refused", {
  wide <- matrix(0:1, 2, 4000)
  expect_refusal(find_interactions(wide, 0:1, 6, "exhaustive"), "too many to test")
  expect_refusal(find_interactions(wide, 0:1, order = 50), "from 2 to 6")
  expect_refusal(find_interactions(wide, 0:1, top = 1e12), "from 1 to 10,000,000")
  expect_refusal(as_genotypes(matrix(0L, 0, 1e9)), "1,000,000,000 SNPs")
})

test_that("an estimate counts the sets that a scan tests, and holds more than its calls", {
  estimate <- estimate_scan(600, 30, 2:3)
  scan <- \(order) glance(quietly(find_interactions(sim_snps[1:31], "status", order)))$evaluations
  expect_equal(estimate$sets, c(scan(2), scan(3)))
  expect_gt(estimate_scan(1e5, 1e6)$memory.gb, 1e5 * 1e6 / 4 / 1e9)
  expect_refusal(estimate_scan(1, 10), "`n_samples` must be")
})

test_that("a search and its estimate have one cost, which knows the model", {
  withr::local_seed(2)
  genotypes <- as_genotypes(random_calls(300, 400, missing = 0.01))
  model <- quietly(resolve_model(genotypes, random_survival(numeric(300)), NULL, rnorm(300)))
  study <- new_study(genotypes$packed, 300, colnames(genotypes), model, 4)
  study[c("test", "top")] <- list("interaction", 1000)
  hours <- \(...) estimate_scan(300, 400, 4, ...)$core.hours
  expect_equal(
    search_seconds(search_exhaustive(), study) / 3600,
    hours(family = "survival", adjusted = TRUE, missing = TRUE), tolerance = 1e-3
  )
  harder <- c(hours(adjusted = TRUE), hours(missing = TRUE), hours(family = "classes"))
  expect_true(all(harder > 2 * hours()))
  expect_lt(hours(test = "joint"), hours())
})
