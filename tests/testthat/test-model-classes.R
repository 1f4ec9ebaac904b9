test_that("several classes are each against the rest, corrected for the choice", {
  withr::local_seed(1)
  calls <- random_calls(400, 25, c(0.2, 0.5), 0.02)
  y <- ifelse(xor_outcome(calls[, 1], calls[, 2]) == 1, "b", sample(c("a", "c", "d"), 400, TRUE))
  for (covariates in list(NULL, rnorm(400))) {
    hits <- find_interactions(calls, y, top = 15, covariates = covariates)
    each <- lapply(letters[1:4], function(case) {
      tibble(case, tidy(find_interactions(calls, y, case = case, covariates = covariates)))
    })
    each <- vctrs::vec_rbind(!!!each)
    each <- each[order(each$p.value), ]
    each <- each[!duplicated(each[c("snp1", "snp2")]), ][1:15, ]
    expect_equal(paste(hits$snp1, hits$snp2, hits$class), paste(each$snp1, each$snp2, each$case))
    expect_equal(hits$p.value, -expm1(4 * log1p(-each$p.value)))
  }
  expect_equal(c(members_of(hits), hits$class[[1]]), c("s1", "s2", "b"))
  row <- quietly(test_interactions(calls, hits[1, ], y, covariates = character()))
  alone <- quietly(test_interactions(calls, hits[1, ], y == "b", covariates = character()))
  expect_equal(tidy(row)[c("estimate", "cells")], tidy(alone)[c("estimate", "cells")])
})

test_that("a follow-up keeps the one class that was searched", {
  withr::local_seed(2)
  study <- data.frame(type = rep(c("a", "b", "c"), 40), random_calls(120, 4))
  hits <- find_interactions(study, "type", case = "c")
  expect_output(print(hits), "40 cases .type = c. and 80 controls .the rest.")
  expect_equal(quietly(test_interactions(study, hits))$p.value, hits$p.value)
})

test_that("a replication keeps each row's class, or says that it is lacking", {
  withr::local_seed(3)
  calls <- random_calls(300, 3)
  y <- rep(c("a", "b", "c"), 100)
  hits <- find_interactions(calls, y)
  hits$class <- c("c", "a", "c")
  rows <- quietly(test_interactions(calls[y != "a", ], hits, y[y != "a"]))
  expect_equal(rows$note, c("", "no sample is of its class", ""))
  alone <- quietly(test_interactions(calls[y != "a", ], hits[-2, 1:2], y[y != "a"] == "c"))
  expect_equal(rows$estimate, c(alone$estimate[[1]], NA, alone$estimate[[2]]))
})

test_that("two SNPs that add on a scale of ordered classes do not interact", {
  withr::local_seed(4)
  calls <- random_calls(2000, 6, c(0.4, 0.4))
  grade <- cut(calls[, 1] + calls[, 2] + rnorm(2000), c(-Inf, 1, 2.2, Inf))
  hit <- find_interactions(calls, grade, top = 1)
  expect_equal(c(members_of(hit), hit$explained.by), c("s1", "s2", "scale"))
  expect_true(quietly(audit_interactions(calls, hit, grade))$flag.scale)
})
