clinical <- data.frame(id = names(sim_stage), stage = sim_stage)
omics <- quietly(as_omics(sim_omics, clinical = clinical))
tested <- function(...) quietly(test_genes(...))

test_that("given genes have the ranking's own effects, corrected for just those genes", {
  expected <- ranked(omics, "stage", "univariate")[c(30, 1, 4), ]
  result <- tested(omics, c(tolower(expected$gene), "absent"), "stage")
  columns <- c("best.feature", "direction", "estimate", "std.error", "n", "p.value")
  expect_equal(result[1:3, columns], tidy(expected)[columns])
  expect_equal(result$p.adjusted, c(p.adjust(expected$p.value), NA))
  expect_equal(result$fdr, c(p.adjust(expected$p.value, "BH"), NA))
  expect_match(capture_messages(test_genes(omics, "absent", "stage")), "absent", all = FALSE)
  expect_refusal(test_genes(omics, character(), "stage"), "`genes` must be")
})

test_that("a pair has the interaction test of its best two features", {
  pairs <- cbind(c("GENE010", "GENE020", "GENE010"), c("GENE011", "GENE021", "absent"))
  result <- tested(omics, pairs, "stage")
  expect_equal(tested(omics, data.frame(gene1 = pairs[, 1], gene2 = pairs[, 2]), "stage"), result)
  levels <- as.matrix(bin_features(omics))[, c("expression:GENE010", "expression:GENE011")]
  n_pairs <- prod(table(feature_info(omics)$gene)[pairs[1, ]])
  log_p <- slow_test("interaction", levels, sim_stage == "late")[["log_p"]]
  expect_equal(log(result$p.value[[1]]), log_p + log(n_pairs), tolerance = 1e-5)
  expect_equal(result$p.value[2:3] > 0.05, c(TRUE, NA))
})

test_that("a pair has a direction, and counts once in either order", {
  withr::local_seed(1)
  values <- matrix(rnorm(900), 300, dimnames = list(NULL, c("A", "B", "C")))
  y <- rbinom(300, 1, plogis(-2 * values[, 1] * values[, 2]))
  result <- tested(list(rna = values), cbind(c("A", "B", "A"), c("B", "A", "C")), y)
  scores <- scale(apply(values, 2, normal_scores_of))
  fit <- glm(y ~ scores[, 1] * scores[, 2], binomial)
  expect_within(result$estimate[1:2], rep(coef(fit)[[4]], 2), 0.02)
  expect_equal(result$direction[1:2], rep("discordant", 2))
  expect_equal(result$p.adjusted / result$p.value, c(2, 2, 1))
  ranking <- rank_genes(list(rna = values), y)
  expect_equal(tested(list(rna = values), ranking[1:2, ], 1 - y)$same.direction, c(FALSE, FALSE))
})

test_that("the follow-ups of genes chain in either order", {
  best <- head(ranked(omics, "stage"), 8)
  chains <- list(tested(omics, clump_genes(omics, best)), clump_genes(omics, tested(omics, best)))
  for (chain in chains) {
    kept <- c(setdiff(names(best), ranking_evidence), "search.score", "clumped", "same.direction")
    expect_true(all(kept %in% names(chain)))
    expect_equal(chain$search.p.adjusted, best$p.adjusted[match(chain$gene, best$gene)])
    sets <- list(best = best$gene, rest = sprintf("GENE%03d", 60:120))
    expect_equal(quietly(enrich_genes(chain, sets))$n.hits[[1]], nrow(chain))
  }
})

test_that("a ranking's rows are tested in a second cohort, with its model, in every family", {
  withr::local_seed(1)
  for (family in c("binary", "quantitative", "survival", "classes")) {
    size <- if (family == "binary") list(n_cases = 300, n_controls = 300) else list(n_samples = 600)
    study <- rlang::exec(
      simulate_omics, 12, layers = "expression", n_marginal = 1, effect = c(2, 2), n_pairs = 1,
      family = family, !!!size
    )
    outcome <- setdiff(names(sample_info(study)), "sample")
    found <- head(ranked(study[1:300, ], outcome, family = family), 3)
    again <- tested(study[301:600, ], found)
    expect_setequal(again$gene, simulation_truth(study)$gene)
    expect_lt(max(again$p.adjusted), 0.05)
    expect_equal(again$partner.feature, found$partner.feature)
    expect_true(all(again$same.direction[is.na(found$partner)]))
  }
  expect_refusal(test_genes(omics, ranked(omics, sim_stage)), "Give them again")
})
