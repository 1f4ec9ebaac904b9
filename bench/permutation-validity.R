# Family-wise error of permutation p-values, with covariates and main effects in the null.

source("bench/common.R")

rejections <- over_seeds(400, function() {
  ancestry <- runif(400)
  calls <- noise_calls(400, 40, c(0.2, 0.5))
  calls[, 3:20] <- rbinom(400 * 18, 2, 0.15 + 0.5 * ancestry)
  confounded <- rbinom(400, 1, plogis(3 * ancestry - 1.5))
  with_effects <- rbinom(400, 1, plogis(3 * ancestry + rowSums(calls[, 1:2]) - 3))
  rejects <- function(y, ...) {
    find_interactions(calls, y, ..., top = 1, permutations = 19)$p.adjusted <= 0.05
  }
  c(
    exhaustive.interaction = rejects(with_effects, covariates = ancestry),
    exhaustive.joint = rejects(confounded, test = "joint", covariates = ancestry),
    ieaco.interaction = rejects(
      with_effects, 2, search_ieaco(20), "interaction", covariates = ancestry
    ),
    dsfpso.joint = rejects(confounded, 2, search_dsfpso(15, 5), covariates = ancestry)
  )
})
print(colMeans(rejections))
