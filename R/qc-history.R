# What the filters did, in counts and words, which a result keeps and a report shows.

# Adds a filter's run to the genotypes' `qc`: `n` samples or SNPs, by `noun`, went in, and
# `n_dropped` were dropped for each of `reasons`, or NA where that step was skipped.
with_qc_run <- function(genotypes, noun, n, reasons, n_dropped) {
  run <- list(noun = noun, n = n, reasons = unname(reasons), n_dropped = unname(n_dropped))
  genotypes[["qc"]] <- c(genotypes[["qc"]], list(run))
  genotypes
}

with_snp_qc <- function(genotypes, limits, n_dropped) {
  reasons <- paste(snp_drop_reasons[names(limits)], unlist(limits))
  with_qc_run(genotypes, "SNP", ncol(genotypes) + sum(n_dropped), reasons, n_dropped)
}

# `dropped` has a table of samples for each step, or in words why it was skipped.
with_sample_qc <- function(genotypes, dropped, call_rate, heterozygosity, kinship) {
  limits <- c(
    call_rate = sprintf(" (under %s)", call_rate),
    heterozygosity = sprintf(" (over %s standard deviations)", heterozygosity),
    relative = sprintf(" (kinship of %s or more)", kinship), sex = "", duplicate = ""
  )
  reasons <- paste0(sample_drop_reasons[names(dropped)], limits[names(dropped)])
  n_dropped <- vapply(dropped, \(step) nrow(step) %||% NA_integer_, 1L)
  n <- nrow(genotypes) + sum(n_dropped, na.rm = TRUE)
  with_qc_run(genotypes, "sample", n, reasons, n_dropped)
}

snp_drop_reasons <- c(
  quality = "an imputation quality below",
  call_rate = "a call rate below",
  missing_p = "missingness that depends on the outcome, at p below",
  hwe_p = "a Hardy-Weinberg p-value below", maf = "a minor allele frequency below",
  r2 = "a neighbour at r2 above"
)

sample_drop_reasons <- c(
  call_rate = "a low call rate", heterozygosity = "unusual heterozygosity",
  sex = "a sex that X contradicts", duplicate = "a duplicate", relative = "a close relative"
)
