# Times every search beside its peers, on simulated data. Run it on an idle machine.
# Usage: Rscript bench/speed.R [pattern of section names]
#
# P is the pairs a second of PLINK 1.9's BOOST on one thread, on the same data. Where a whole PLINK
# run would take many minutes, P comes from the data's first SNPs.

source("bench/common.R")

# Prints one row. `run(threads)` is timed on one thread and, if that takes over a second, on two.
report <- function(work, run, n_sets = NA, p = NA, times = 3) {
  one <- time_of(\() run(1), times)
  two <- if (one > 1) time_of(\() run(2), times) else NA
  cat(sprintf(
    "| %s | %.3g | %s | %s | %s |\n", work, one,
    figure(n_sets / one / 1e6), figure(n_sets / one / p), figure(one / two)
  ))
  invisible(one)
}
figure <- function(value) if (is.na(value)) "" else format(signif(value, 3))
note <- function(...) cat("| ", ..., " | | | | |\n", sep = "")

# Data with its P.
study <- function(n_samples, n_snps, ..., n_cases = n_samples / 2, plink_snps = min(n_snps, 5000)) {
  y <- sample(rep(1:0, c(n_cases, n_samples - n_cases)))
  genotypes <- as_genotypes(noise_calls(n_samples, n_snps, ...))
  plink <- plink_boost_seconds(write_plink(genotypes[, seq_len(plink_snps)], y))
  list(x = genotypes, y = y, p = choose(plink_snps, 2) / plink, plink = plink)
}

scan <- function(work, data, order = 2, ..., times = 3) {
  run <- \(threads) find_interactions(data$x, data$y, order, "exhaustive", ..., threads = threads)
  report(work, run, choose(ncol(data$x), order), data$p, times)
}

sections <- list(
  pairs = function() {
    data <- study(2000, 20000, plink_snps = 20000)
    report(
      "PLINK, pairs of 2000 x 20,000", \(threads) NULL, times = 0
    ) |> suppressWarnings() |> try(TRUE)
  }
)
