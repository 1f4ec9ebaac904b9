genotypes <- quietly(as_genotypes(sim_snps))

model_from_file <- function(values, arg = "covariates") {
  path <- table_file(data.frame(id = rownames(sim_snps), values), ";")
  arguments <- rlang::set_names(list(path), arg)
  quietly(rlang::exec(resolve_model, genotypes, NULL, NULL, !!!arguments))
}

test_that("the labels 1.1 and 1.10 stay apart, but measurements stay numbers", {
  labels <- rep_len(c("1.1", "1.10", "1.2", "2.1"), 600)
  for (arg in c("covariates", "strata")) {
    expect_equal(as.character(model_from_file(labels, arg)$terms[[1]]), labels)
  }
  plots <- c("0.1", "0.10", "1.05")
  expect_equal(levels(model_from_file(plots, "strata")$terms[[1]]), plots)
  path <- table_file(data.frame(id = rownames(sim_snps), labels))
  expect_equal(glance(quietly(find_interactions(genotypes, path)))$family, "classes")
  for (doses in list(c("0.5", "1.5", "1.50"), c("1", "1.0", "2.5"), c("1.1", "1.10", "1.05"))) {
    expect_equal(model_from_file(doses)$terms[[1]], rep_len(as.numeric(doses), 600))
  }
})

test_that("dates are days however they are written, and a few are batches", {
  withr::local_locale(c(LC_TIME = "C"))
  dates <- as.Date("1960-01-01") + 1:600 * 17
  expect_equal(quietly(as_covariate(dates, "born")), as.numeric(dates))
  for (form in c("%F", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%Y", "%B %d, %Y")) {
    expect_equal(model_from_file(format(dates, form))$terms[[1]], as.numeric(dates), info = form)
  }
  for (time in c("18:00:00", "6:00 PM")) {
    expect_equal(model_from_file(paste(dates, time))$terms[[1]], as.numeric(dates) + 0.75)
  }
  runs <- rep_len(dates[1:3], 600)
  expect_equal(model_from_file(runs)$terms[[1]], factor(runs))
  expect_equal(as_covariate(runs, "run"), factor(runs))
  expect_refusal(model_from_file(c("unknown", format(dates[-1]))), "\"unknown\" among its dates")
  expect_refusal(model_from_file(paste0("01/02/", 1901:2000)), "month and day are not clear")
  expect_refusal(model_from_file(format(dates, "%d/%m/%y")), "month and day are not clear")
})

glm_interactions <- function(hits, calls, y, terms) {
  deviance_of <- function(...) {
    fit <- \() glm(y ~ ., binomial, data.frame(terms, ...), epsilon = 1e-12, maxit = 99)
    suppressWarnings(fit())$deviance
  }
  vapply(seq_len(nrow(hits)), function(row) {
    a <- factor(calls[, hits$snp1[[row]]])
    b <- factor(calls[, hits$snp2[[row]]])
    deviance_of(a, b) - deviance_of(interaction(a, b))
  }, 1)
}

test_that("many small strata, some of one class, give the fits of glm()", {
  withr::local_seed(11)
  strata <- factor(sample(40, 500, TRUE))
  y <- rbinom(500, 1, 0.2) * (as.integer(strata) > 3)
  calls <- random_calls(500, 5, c(0.1, 0.5), 0.02)
  age <- rnorm(500)
  hits <- quietly(
    find_interactions(calls, y, covariates = age, strata = strata, safeguards = FALSE)
  )
  expect_within(hits$statistic, glm_interactions(hits, calls, y, data.frame(age, strata)), 1e-4)
})

test_that("a covariate that all but gives the outcome leaves the fits of glm()", {
  withr::local_seed(3)
  z <- rnorm(400)
  y <- rbinom(400, 1, plogis(10 * z))
  calls <- random_calls(400, 12)
  hits <- quietly(find_interactions(calls, y, covariates = z, safeguards = FALSE))
  expect_within(hits$statistic, glm_interactions(hits, calls, y, data.frame(z)), 1e-4)
})
