withr::local_seed(1)
calls <- random_calls(600, 5, c(0.3, 0.5))
age <- calls[, 1] * calls[, 2] + rnorm(600, 0, 0.4)
study <- quietly(as_genotypes(data.frame(calls, age, status = rbinom(600, 1, plogis(age - 1)))))
adjusted <- find_interactions(study, covariates = "age", top = 3)

test_that("a table keeps its search's model, or the follow-up says which it used", {
  for (hits in list(adjusted, as.data.frame(adjusted))) {
    expect_message(result <- test_interactions(study, hits), "status = 1.*adjusted\\s+for\\s+age")
    expect_equal(result$p.value, adjusted$p.value)
  }
  expect_silent(audit_interactions(study, adjusted))
  path <- withr::local_tempfile()
  utils::write.csv(adjusted, path)
  for (hits in list(tidy(adjusted), utils::read.csv(path))) {
    for (follow_up in c(test_interactions, audit_interactions)) {
      expect_message(follow_up(study, hits), "without\\s+covariates.*another\\s+model")
    }
  }
})

test_that("sets of several orders are followed up together, and several models are refused", {
  skip_if_not_installed("dplyr")
  triples <- quietly(find_interactions(study, order = 3, covariates = "age", top = 2))
  both <- dplyr::bind_rows(adjusted, triples)[c(4, 1, 5, 2, 3), ]
  expect_equal(quietly(test_interactions(study, both))$p.value, both$p.value)
  expect_equal(
    audit_interactions(study, both)$p.risk.scale[c(1, 3)],
    audit_interactions(study, triples)$p.risk.scale
  )
  expect_equal(nrow(clump_interactions(study, both)), 5)
  lines <- lapply(drawn(plot_interaction_network(both)), `[[`, "xend")
  expect_length(unlist(lines), 3 + 2 * 3)

  mixed <- dplyr::bind_rows(adjusted, find_interactions(study, top = 2))
  expect_refusal(test_interactions(study, mixed), "different models")
  expect_equal(nrow(quietly(test_interactions(study, mixed, covariates = "age"))), 5)
})
