test_that("the p-value counts ties and the observation itself", {
  expect_equal(permutation_p(c(-9, -5 - 1e-13, -1), c(-2, -5, -3)), c(1, 2, 4) / 4)
})

test_that("permutations allow for duplicated SNPs, where Bonferroni cannot", {
  withr::local_seed(3)
  calls <- random_calls(1000, 2, c(0.4, 0.5))[, rep(1:2, 20)]
  y <- xor_outcome(calls[, 1], calls[, 2], 0.35)
  plain <- find_interactions(calls, y, top = 1)
  permuted <- quietly(find_interactions(calls, y, top = 1, permutations = 199))
  expect_gt(plain$p.adjusted, 0.05)
  expect_within(permuted$p.adjusted, plain$p.value, 0.03)
  expect_equal(permuted$kind, "interaction")
  expect_output(print(permuted), "after 199 permutations")
})

test_that("permutations repeat colonies and swarms, alike on any threads", {
  for (method in list(search_ieaco(100, 10), search_dsfpso(30, 5))) {
    search <- function(threads) {
      withr::local_seed(1)
      hits <- find_interactions(
        sim_snps[c(1:20, 58)], "status", 2, method,
        strata = rep(1:2, 300), permutations = 19, threads = threads
      )
      tidy(hits)
    }
    hits <- search(1)
    expect_identical(search(2), hits)
    expect_equal(range(hits$p.adjusted), c(0.05, 1))
  }
})

test_that("scanning many outcomes at once equals a scan for each, on every kernel", {
  withr::local_seed(4)
  cases <- list(c(n = 150, missing = 0, outcomes = 530), c(n = 4100, missing = 0.03, outcomes = 21))
  for (case in cases) {
    calls <- random_calls(case[["n"]], 37, c(0.02, 0.9), case[["missing"]])
    y <- replace(rbinom(case[["n"]], 1, 0.25), 3, NA)
    genotypes <- as_genotypes(calls)
    model <- quietly(resolve_model(genotypes, y, NULL))
    study <- new_study(genotypes$packed, nrow(calls), colnames(calls), model, 2, 1:35, 2:37)
    draw <- outcome_sampler(model, list(predictor = calls[model$rows, 1] %in% 1))
    for (test in c("interaction", "joint", "conditional", "pattern")) {
      host <- new_host("", 1)
      one_scan <- function() {
        study$y <- draw()
        run_search(
          study, search_exhaustive(), list(new_ranking(test, 1)), host
        )$rankings[[1]][[test]]$log_p
      }
      expected <- withr::with_seed(1, replicate(case[["outcomes"]], one_scan()))
      for_each_kernel(function(kernel) {
        outcome_of <- \(unit) draw()
        at_once <- withr::with_seed(
          1,
          scan_binary_outcomes(case[["outcomes"]], study, outcome_of, test, c(1, 1), new_host(""))
        )
        expect_within(at_once, expected, 1e-7)
      })
    }
  }
})

test_that("with covariates, many outcomes at once give the best pair of a scan for each", {
  withr::local_seed(6)
  ancestry <- runif(700)
  calls <- structured_calls(ancestry, 45, 0.3)
  calls[runif(length(calls)) < 0.01] <- NA
  genotypes <- as_genotypes(calls)
  covariates <- cbind(ancestry, age = rnorm(700))
  model <- quietly(
    resolve_model(genotypes, rbinom(700, 1, plogis(3 * ancestry - 2)), NULL, covariates)
  )
  study <- new_study(genotypes$packed, 700, colnames(calls), model, 2)
  outcomes <- replicate(12, outcome_sampler(model, fit_null_model(model))(), simplify = FALSE)
  host <- new_host("", 1)
  for (test in c("interaction", "joint")) {
    expected <- vapply(outcomes, function(y) {
      every_pair <- test_study(replace(study, "y", list(y)), t(combn(45, 2)), test, host)
      min(every_pair[[test]]$log_p)
    }, 1)
    for_each_kernel(function(kernel) {
      at_once <- scan_binary_outcomes(12, study, \(i) outcomes[[i]], test, c(1, 1), new_host(""))
      expect_within(least_of_nulls(list(at_once), 12), expected, 1e-7)
    })
    of_shard <- \(i) scan_binary_outcomes(12, study, \(i) outcomes[[i]], test, c(i, 3), host)
    whole <- scan_binary_outcomes(12, study, \(i) outcomes[[i]], test, c(1, 1), host)
    expect_identical(merge_nulls(lapply(1:3, of_shard), 12), merge_nulls(list(whole), 12))
  }
})
