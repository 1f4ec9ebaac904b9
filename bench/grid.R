# Every kind of exhaustive scan, from the call to its table, on simulated data and one thread. Each
# is set beside estimate_scan(), and beside its plain counterpart: the joint test of two classes, of
# the same size and `top`. Sizes are drawn afresh unless there is a seed.
# Usage: Rscript bench/grid.R [number of cells to draw, or all] [seed]

source("bench/common.R")
arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) > 1) set.seed(as.integer(arguments[[2]]))

grid <- expand.grid(
  family = c("binary", "quantitative", "survival", "classes"),
  test = c("interaction", "joint", "conditional", "pattern"), order = 2:6,
  adjustment = c("none", "strata", "covariates"), missing = c(0, 0.02),
  frequency = c("common", "rare"), top = c(10, 1000), stringsAsFactors = FALSE
)
grid <- grid[grid$test != "pattern" | grid$order == 2, ]
if (length(arguments) > 0 && arguments[[1]] != "all") {
  grid <- grid[sample(nrow(grid), as.integer(arguments[[1]])), ]
}

new_outcome <- function(family, n) {
  switch(family,
    binary = rbinom(n, 1, 0.4), quantitative = rnorm(n), classes = sample(letters[1:3], n, TRUE),
    survival = survival::Surv(rexp(n), rbinom(n, 1, 0.6))
  )
}

time_cell <- function(family, test, order, adjustment, missing, frequency, top) {
  n <- round(exp(runif(1, log(600), log(4000))))
  n_snps <- round(c(5000, 220, 48, 21, 14)[[order - 1]] * runif(1, 0.7, 1.2)^(2 / order))
  maf <- if (frequency == "rare") c(0.005, 0.05) else c(0.05, 0.5)
  genotypes <- as_genotypes(noise_calls(n, n_snps, maf, missing))
  scan <- function(family, ...) {
    y <- new_outcome(family, n)
    processor_seconds(
      find_interactions(genotypes, y, order, "exhaustive", ..., top = top, threads = 1)
    )
  }
  time <- scan(
    family, test, strata = if (adjustment == "strata") sample(4, n, TRUE),
    covariates = if (adjustment == "covariates") matrix(rnorm(10 * n), n)
  )
  estimate <- estimate_scan(
    n, n_snps, order, test = test, family = family, adjusted = adjustment != "none", top = top,
    missing = missing > 0
  )
  figures <- data.frame(
    n, n_snps, seconds = time, over.estimate = time / (3600 * estimate$core.hours),
    over.plain = time / scan("binary", "joint")
  )
  cat(family, test, order, adjustment, missing, frequency, top, signif(unlist(figures), 4), "\n")
  figures
}

invisible(time_cell("survival", "joint", 3, "none", 0, "common", 1))
cells <- cbind(grid, do.call(rbind, do.call(Map, c(time_cell, grid))))

misses <- cells[abs(log(cells$over.estimate)) > log(3), ]
cat(nrow(cells) - nrow(misses), "of", nrow(cells), "cells are within 3 times the estimate.\n")
if (nrow(misses) > 0) print(misses, digits = 2, row.names = FALSE)
cat("\nThe five slowest against their plain counterparts:\n")
print(head(cells[order(-cells$over.plain), ], 5), digits = 2, row.names = FALSE)
