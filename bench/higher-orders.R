# Family-wise error at 0.05 of exhaustive searches at orders 3 to 6, on simulated null data.
# Usage: Rscript bench/higher-orders.R [tests]

source("bench/common.R")

tests <- commandArgs(trailingOnly = TRUE)
tests <- if (length(tests) > 0) tests else c("interaction", "joint", "conditional")
n_sets <- 300
n_snps <- c(30, 14, 11, 10)
settings <- expand.grid(order = 3:6, samples = c(200, 2000), least.maf = c(0.05, 0.3))
error_rates <- function(order, samples, least_maf) {
  colMeans(over_seeds(n_sets, function() {
    genotypes <- as_genotypes(noise_calls(samples, n_snps[[order - 2]], c(least_maf, 0.5)))
    rejects <- function(test) {
      find_interactions(
        genotypes, rep(0:1, samples / 2), order, test = test, top = 1
      )$p.adjusted <= 0.05
    }
    vapply(tests, rejects, NA)
  }))
}
rates <- mapply(error_rates, settings$order, settings$samples, settings$least.maf)
print(
  cbind(settings, matrix(rates, ncol = length(tests), byrow = TRUE, dimnames = list(NULL, tests))),
  digits = 2, row.names = FALSE
)
