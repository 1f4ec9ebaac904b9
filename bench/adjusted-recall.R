# How many of the best pairs by refitting every pair an adjusted scan of 300 SNPs keeps.

source("bench/common.R")

kept <- over_seeds(2, function() {
  covariates <- matrix(rnorm(20000), 2000)
  stratum <- as.integer(covariates[, 1] > 0)
  calls <- noise_calls(2000, 300)
  calls[, 1:150] <- rbinom(2000 * 150, 2, plogis(0.6 * covariates[, 1:3] - 1))
  y <- rbinom(2000, 1, plogis(covariates %*% rep(0.3, 10) + stratum - 0.5))
  genotypes <- as_genotypes(calls)
  sets <- t(combn(300, 2))
  recall <- function(...) {
    model <- swarmomics:::resolve_model(genotypes, y, NULL, ...)
    refits <- swarmomics:::test_sets(
      genotypes, model, sets, "interaction", swarmomics:::new_host("")
    )
    best <- sets[order(refits$interaction$log_p)[1:100], ]
    scan <- find_interactions(genotypes, y, ..., top = 100)
    is_kept <- sprintf("snp%d snp%d", best[, 1], best[, 2]) %in% paste(scan$snp1, scan$snp2)
    c(of.20 = sum(is_kept[1:20]), of.100 = sum(is_kept))
  }
  c(strata = recall(strata = stratum), covariates = recall(covariates = covariates))
})
print(rbind(mean = colMeans(kept), least = apply(kept, 2, min)))
