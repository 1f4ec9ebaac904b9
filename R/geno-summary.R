#' @rdname genotypes
#' @export
snp_info <- function(x) {
  if (!inherits(x, "genotypes")) {
    abort("{.arg x} must be a {.cls genotypes} object, not {describe_value(x)}.")
  }
  check_genotypes(x)
  counts <- level_counts(x)
  n_called <- nrow(x) - counts[, 4]
  frequency <- ifelse(n_called > 0, (counts[, 2] / 2 + counts[, 3]) / n_called, NA_real_)
  snps <- sites_with_quality(x)
  snps$frequency <- frequency
  snps$maf <- pmin(frequency, 1 - frequency)
  snps$call.rate <- n_called / nrow(x)
  snps
}

# A row for each SNP, of its samples at levels 0, 1, 2 and missing.
level_counts <- function(x) {
  count_levels(x$packed, nrow(x), seq_len(nrow(x)), seq_len(ncol(x)), new_host("Counting"))
}

#' @rdname genotypes
#' @export
summary.genotypes <- function(object, ...) {
  snps <- snp_info(object)
  totals <- colSums(level_counts(object))
  measures <- snps[intersect(c("maf", "call.rate", "quality"), names(snps))]
  spread <- \(values) stats::quantile(values, na.rm = TRUE, names = FALSE)
  quartiles <- t(vapply(measures, spread, numeric(5)))
  colnames(quartiles) <- c("min", "lower", "median", "upper", "max")
  structure(
    list(
      n.samples = nrow(object), n.snps = ncol(object),
      chromosomes = unique(snps[["chrom"]][!is.na(snps[["chrom"]])]),
      call.rate = sum(totals[1:3]) / sum(totals), heterozygosity = totals[[2]] / sum(totals[1:3]),
      n.monomorphic = sum(snps$maf == 0, na.rm = TRUE), quartiles = quartiles,
      sample.columns = names(object$samples)
    ),
    class = "summary_genotypes"
  )
}

#' @export
print.summary_genotypes <- function(x, ...) {
  percent <- \(share) sprintf("%.1f%%", 100 * share)
  cat_line("Genotypes of {count_of(x$n.samples, 'sample')} at {count_of(x$n.snps, 'SNP')}")
  if (length(x$chromosomes) > 0) {
    cat_line("Chromosomes: {some(x$chromosomes, 30)}")
  }
  cat_line(
    "Call rate: {percent(x$call.rate)}. Heterozygous calls: {percent(x$heterozygosity)}. Monomorphic
     SNPs: {format_count(x$n.monomorphic)}."
  )
  print(round(x$quartiles, 3))
  if (length(x$sample.columns) > 0) {
    cat_line("Sample information: {some(x$sample.columns)}")
  }
  invisible(x)
}
