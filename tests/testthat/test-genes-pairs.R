interacting <- function(genes) genes$gene[which(genes$p.interaction * nrow(genes) <= 0.05)]

test_that("a hidden batch makes no interaction in any family, and a true pair stays", {
  withr::local_seed(1)
  batch <- sample(4, 400, TRUE)
  state <- by_sample(c(-1, 1, -1, 1)[batch] + rnorm(400))
  layer <- noise_layer(400, paste0("g", 1:50)) + 1.5 * matrix(rnorm(200), 4)[batch, ]
  layer[, 1:2] <- draw_pure_pair(as.integer(state > 0))
  outcomes <- list(
    binary = state > 0, quantitative = state,
    survival = data.frame(id = names(state), time = rexp(400, exp(state)), event = 1),
    classes = by_sample(ifelse(state > 0, "high", sample(c("low", "other"), 400, TRUE)))
  )
  for (family in names(outcomes)) {
    rank <- function(...) ranked(list(rna = layer), outcomes[[family]], family = family, ...)
    expect_setequal(interacting(rank()), c("g1", "g2"))
    expect_gt(length(interacting(rank(safeguards = FALSE))), 2)
  }
})

test_that("genes that go with a U-shaped one do not interact, even if too few for a factor", {
  withr::local_seed(2)
  layer <- noise_layer(1500, paste0("g", 1:30))
  layer[, 2:3] <- 0.8 * layer[, 1] + 0.6 * layer[, 2:3]
  y <- by_sample(rbinom(1500, 1, plogis(-1.5 + 2 * layer[, 1]^2)))
  genes <- ranked(list(rna = layer), y)
  expect_equal(c(genes$gene[[1]], genes$direction[[1]]), c("g1", "both ways"))
  expect_length(interacting(genes), 0)
  textbook <- ranked(list(rna = layer[, -1]), y, safeguards = FALSE)
  expect_setequal(interacting(textbook), c("g2", "g3"))
})

test_that("a pair whose members also have effects of their own is still found", {
  withr::local_seed(3)
  layer <- noise_layer(600, paste0("g", 1:30))
  y <- by_sample(rbinom(600, 1, plogis(layer[, 1] + layer[, 2] + 2.5 * layer[, 1] * layer[, 2])))
  expect_setequal(interacting(ranked(list(rna = layer), y)), c("g1", "g2"))
})

test_that("hidden factors are the principal components that stand out from noise", {
  withr::local_seed(4)
  factors_of <- function(layer) {
    prepared <- layers_among(quietly(as_omics(list(rna = layer), samples_in = "rows")), 1:100)
    hidden_factors(c(prepared, list(distinct = 1:200)), "rna")
  }
  layer <- noise_layer(100, paste0("g", 1:200))
  expect_length(factors_of(layer), 0)
  layer <- layer + outer(rnorm(100), rnorm(200))
  factors <- factors_of(layer)
  expect_length(factors, 1)
  expected <- prcomp(qnorm((apply(layer, 2, rank) - 0.5) / 100), scale. = TRUE)$x[, 1]
  expect_equal(abs(cor(factors[[1]], expected)), 1, tolerance = 1e-6)
})

test_that("leading components are svd()'s, whatever the shape", {
  withr::local_seed(5)
  for (shape in list(c(20, 50), c(50, 20), c(410, 401))) {
    scores <- outer(rnorm(shape[[1]]), rnorm(shape[[2]])) + rnorm(prod(shape))
    found <- leading_components(scores, 2)
    expected <- svd(scores, 1, 0)
    expect_equal(found$d, expected$d[1:2])
    expect_equal(abs(found$u[, 1]), abs(expected$u[, 1]))
  }
})

test_that("pairs of features of up to eight levels lose none to the screen, on any kernel", {
  withr::local_seed(8)
  layer <- function(size, missing) {
    values <- matrix(rnorm(240 * size), 240, dimnames = list(1:240, paste0("g", seq_len(size))))
    replace(values, runif(length(values)) < missing, NA)
  }
  outcomes <- list(random_outcome(100, 140), rnorm(240))
  for (i in 1:4) {
    omics <- quietly(
      as_omics(list(a = layer(22, 0.03 * (i > 2)), b = layer(9, 0), c = layer(9, 0)))
    )
    omics <- bin_features(omics, list(a = c(4, 8, 8, 5)[[i]], b = 2, c = 4))
    model <- quietly(resolve_model(omics, outcomes[[1 + i %% 2]], NULL))
    prepared <- prepare_features(omics, model, new_host(""), NULL)
    study <- feature_study(prepared, model, 2, 1:40)
    for (test in c("interaction", "joint", "conditional")) {
      log_p <- test_study(study, t(combn(40, 2)), test, new_host(""))[[test]]$log_p
      for_each_kernel(function(kernel) {
        best <- run_search(study, search_exhaustive(), list(new_ranking(test, 15)), new_host(""))
        expect_identical(best$rankings[[1]]$ranked_by, sort(log_p)[1:15], info = paste(i, test))
      })
    }
  }
})
