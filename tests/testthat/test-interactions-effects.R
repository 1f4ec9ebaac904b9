withr::local_seed(1)
calls <- random_calls(1500, 4, c(0.3, 0.4), missing = 0.01)
age <- rnorm(1500, 50, 10)
y <- rbinom(
  1500, 1, plogis(0.05 * (age - 60) + 1.4 * (calls[, 1] %in% 1:2) * (calls[, 2] %in% 1:2))
)
pair <- data.frame(snp1 = "s1", snp2 = "s2")
a <- calls[, 1]
b <- calls[, 2]

test_that("the additive interaction equals glm's", {
  result <- test_interactions(calls, pair, y, covariates = age)
  fit <- glm(y ~ age + a * b, binomial, epsilon = 1e-12)
  expect_equal(
    c(result$estimate, result$std.error, result$p.additive), unname(coef(summary(fit))["a:b", -3]),
    tolerance = 1e-5
  )
  expect_equal(
    c(result$conf.low, result$conf.high), unname(exp(confint.default(fit)["a:b", ])),
    tolerance = 1e-5
  )
  expect_within(
    result$statistic, slow_rows(pair, "interaction", calls, y, data.frame(age))$statistic, 1e-4
  )

  triple <- test_interactions(calls, cbind(pair, snp3 = "s3"), y)
  expect_equal(triple$estimate, coef(glm(y ~ a * b * calls[, 3], binomial))[[8]], tolerance = 1e-5)
})

test_that("cells have their counts, risks and adjusted odds ratios", {
  cells <- test_interactions(calls, pair, y, covariates = age)$cells[[1]]
  counts <- table(b, a, y)
  fit <- glm(y ~ age + interaction(b, a), binomial, epsilon = 1e-12)
  expect_equal(cells$cases, c(counts[, , "1"]))
  expect_equal(cells$risk, c(prop.table(counts, 1:2)[, , "1"]))
  expect_equal(cells$odds.ratio, c(1, unname(exp(coef(fit)[-(1:2)]))), tolerance = 1e-5)
  expect_equal(
    cells$conf.low, c(NA, unname(exp(confint.default(fit)[-(1:2), 1]))), tolerance = 1e-5
  )

  pure <- test_interactions(calls, pair, replace(y, a %in% 2 & b %in% 2, 1))$cells[[1]]
  expect_equal(unlist(pure[9, c("odds.ratio", "conf.low")], use.names = FALSE), c(Inf, NA))
})

test_that("a second cohort is aligned by allele, on either strand", {
  hits <- find_interactions(placed_genotypes(calls), y, top = 1)
  expected <- tidy(test_interactions(placed_genotypes(calls), hits, y))
  replicate_with <- function(first, second, reverse = FALSE, reference = hits) {
    cohort <- placed_genotypes(cbind(s1 = if (reverse) 2L - a else a, s2 = b))
    cohort$snps[1, c("allele1", "allele2")] <- list(first, second)
    table <- quietly(test_interactions(cohort, reference, y))
    tibble(!!!table)
  }
  same <- setdiff(names(expected), c("note", "fdr"))
  expect_equal(replicate_with("G", "A", reverse = TRUE)[same], expected[same])
  expect_equal(replicate_with("G", "A", reverse = TRUE)$note, "s1 had its alleles swapped")
  expect_equal(replicate_with("t", "c")[same], expected[same])
  expect_equal(replicate_with("C", "T", reverse = TRUE, reference = expected)[same], expected[same])
  expect_equal(
    replicate_with("A", "C")[c("estimate", "note")],
    tibble(estimate = NA_real_, note = "s1 has other alleles")
  )
  ambiguous <- transform(expected[grep("^snp|allele", names(expected))], other.allele1 = "T")
  expect_equal(replicate_with("A", "T", reference = ambiguous)$note, "s1 is strand-ambiguous")
  expect_match(test_interactions(calls[, 1:2], hits, y)$note, "s1 has no alleles to align by")
})

test_that("sets that cannot be tested are listed", {
  wanted <- data.frame(snp1 = c("gone", "s1"), snp2 = "s2")
  expect_message(result <- test_interactions(calls, wanted, y), "1 of 2 sets cannot be tested")
  expect_equal(result$note, c("gone is absent", ""))
  expect_equal(is.na(result$p.value), c(TRUE, FALSE))
  expect_equal(nrow(test_interactions(calls, wanted[0, ], y)), 0)
})

test_that("the search's model is used again, or asked for", {
  study <- data.frame(calls, y, age)
  hits <- find_interactions(study, "y", covariates = "age", case = 0, top = 1)
  expect_equal(test_interactions(study, hits)$statistic, hits$statistic)
  expect_lt(test_interactions(study, hits)$estimate, 0)
  expect_equal(
    quietly(test_interactions(study, hits, covariates = character()))$statistic,
    find_interactions(calls, y, top = 1)$statistic
  )
  by_values <- find_interactions(calls, y, covariates = age, top = 1)
  expect_refusal(test_interactions(calls, by_values, y), "given `covariates` as values")
  expect_refusal(test_interactions(hits, calls), "`hits` must be a data frame")
})
