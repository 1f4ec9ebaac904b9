small_power_study <- function(..., threads = 1) {
  withr::local_seed(1)
  study <- power_study(..., n_snps = 120, n_cases = 150, n_controls = 150, threads = threads)
  as_tibble(c(study)[!startsWith(names(study), "seconds")])
}

test_that("methods get equal budgets, and the exhaustive search is the ceiling", {
  methods <- c("ieaco", "random", "dsfpso", "pso", "exhaustive", "pattern")
  study <- small_power_study(7, methods = methods, datasets = 6, evaluations = 1000)
  expect_within(study$evaluations, rep(c(1000, choose(120, 2)), c(4, 2)), 15)
  expect_equal(study$power[5:6], c(1, 1))
  expect_lt(mean(study$power[1:4]), 0.5)
  expect_equal(study$recall, study$power)
})

test_that("several planted pairs and several runs are counted, on any number of cores", {
  run <- function(...) {
    small_power_study(
      list(two = 7:8), methods = c("exhaustive", "random"), datasets = 3, runs = 4, ...
    )
  }
  study <- run(top = 2)
  expect_identical(run(top = 2, threads = 2), study)
  expect_equal(as.list(study[1, c("model", "power", "power.sd", "precision", "reported")]), list(
    model = "two", power = 1, power.sd = 0, precision = 1, reported = 2
  ))
  expect_refusal(run(n_case = 5), "Unused argument")
  expect_refusal(
    small_power_study(7, methods = "aco", datasets = 1, missing = 9), "could not be searched"
  )
})

test_that("the trials behind a study add up to it", {
  withr::local_seed(1)
  study <- power_study(3, 60, c("random", "aco"), 4, evaluations = 900, threads = 1)
  trials <- attr(study, "trials")
  expect_equal(trials$unit, rep(1:4, each = 2))
  expect_equal(c(tapply(trials$first, trials$method, mean)[study$method]), study$power,
               ignore_attr = TRUE)
})

test_that("intervals are Wilson's, and widen where a data set's results are alike", {
  expected <- stats::prop.test(7, 20, correct = FALSE)$conf.int
  expect_equal(share_interval(rep(1:0, c(7, 13)), rep(1, 20)), c(0.35, expected))
  expect_equal(share_interval(rep(c(5, 0), c(7, 13)), rep(5, 20)), c(0.35, expected))
  expect_equal(share_interval(0, 0), rep(NA_real_, 3))
})

test_that("Friedman's comparison gives the paper's Table 5 from its Table 3", {
  table <- compare_methods(ieaco_published[ieaco_published$n.snps == 500, ], measure = "recall")
  expect_equal(table$p.value, c(3.743122e-4, 0.05777957, 0.5270893, 0.5270893), tolerance = 1e-6)
  expect_equal(table$p.hochberg, c(0.001497249, 0.1733387, 0.5270893, 0.5270893), tolerance = 1e-6)
  expect_refusal(compare_methods(ieaco_published[-1, ], measure = "recall"), "one recall for each")
})
