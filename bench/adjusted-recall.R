# How many of the best pairs by refitting every pair an adjusted scan of 300 SNPs keeps.

source("bench/common.R")

kept <- over_seeds(2, function() {
  covariates <- matrix(rnorm(20000), 2000)
  stratum <- as.integer(covariates[, 1] > 0)
  calls <- noise_calls(2000, 300)
  calls[, 1:150] <- rbinom(2000 * 150, 2, plogis(0.6 * covariates[, 1:3] - 1))
  y <- rbinom(2000, 1, plogis(covariates %*% rep(0.3, 10) + stratum - 0.5))
  recall <- function(...) {
    pairs <- function(top) do.call(paste, find_interactions(calls, y, ..., top = top)[1:2])
    every_pair <- pairs(choose(300, 2))
    scan <- pairs(100)
    c(of.20 = sum(every_pair[1:20] %in% scan), of.100 = sum(every_pair[1:100] %in% scan))
  }
  c(strata = recall(strata = stratum), covariates = recall(covariates = covariates))
})
print(rbind(mean = colMeans(kept), least = apply(kept, 2, min)))
