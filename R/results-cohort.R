# Telling a second cohort from the one that was searched, without storing any sample.

cohort_fingerprint <- function(genotypes, hash = fingerprint_cpp) {
  hash(list(dim(genotypes), as.integer(genotypes$packed[, 1])))
}

# The samples of one analysis, with their outcome.
analysed_fingerprint <- function(genotypes, model) {
  outcome <- as.numeric(model$y[[1]])
  fingerprint_cpp(list(cohort_fingerprint(genotypes), as.integer(model$rows), outcome))
}

# Format 1 had another hash.
was_searched <- function(genotypes, record) {
  known <- c(cohort_fingerprint(genotypes), cohort_fingerprint(genotypes, rlang::hash))
  isTRUE(record$data$cohort %in% known)
}

# Each sample adds 1 or -1 to one of few sums, by a hash of its calls at some `snps`, or of its ID.
# Many samples would fit each sum, so none can be read back, but the product of two cohorts' sums
# estimates how many they share (a count sketch).
sketch_cohort <- function(genotypes, rows, host) {
  markers <- new_markers(genotypes, rows, thinned(seq_len(ncol(genotypes)), 256), host)
  # Near a frequency of a half, two cohorts may disagree on the minor allele.
  usable <- markers$columns[markers$variances > 0.15 & abs(markers$means - 1) > 0.2]
  snps <- genotypes$snps$snp[thinned(usable, 32)]
  size <- 4 * length(rows)
  hashes <- hash_calls(genotypes, rows, snps)
  list(
    size = size, snps = snps, ids = sum_hashes(hash_ids(genotypes$ids[rows]), size),
    calls = if (mean(duplicated(hashes)) <= 0.01) sum_hashes(hashes, size)
  )
}

hash_modulus <- 2^31 - 1

hash_weights <- function(n) with_unit_seed(0, 0, sample.int(hash_modulus, n, replace = TRUE) + 0)

hash_calls <- function(genotypes, rows, snps) {
  packed <- genotypes$packed[, match(snps, genotypes$snps$snp), drop = FALSE]
  calls <- unpack_cpp(packed, nrow(genotypes))[rows, , drop = FALSE]
  is_major <- which(colMeans(calls, na.rm = TRUE) > 1)
  calls[, is_major] <- 2L - calls[, is_major]
  drop(replace(calls, is.na(calls), 0L) %*% hash_weights(length(snps))) %% hash_modulus
}

hash_ids <- function(ids) {
  bytes <- lapply(enc2utf8(as.character(ids)), charToRaw)
  weights <- hash_weights(max(lengths(bytes), 0))
  terms <- as.integer(unlist(bytes)) * weights[sequence(lengths(bytes))]
  c(rowsum(terms, rep(seq_along(bytes), lengths(bytes)))) %% hash_modulus
}

# Squaring breaks the pattern that like IDs leave in a sum of weights.
sum_hashes <- function(hashes, size) {
  hashes <- unique(hashes)
  mixed <- ((hashes %% 67108859)^2 + hashes) %% hash_modulus
  is_added <- mixed %/% size %% 2 == 0
  tabulate(1 + mixed[is_added] %% size, size) - tabulate(1 + mixed[!is_added] %% size, size)
}

# Calls are the better evidence, as two studies may both number their samples from 1. Returns
# whether any may have been searched, which they may if nothing can tell.
inform_of_shared_samples <- function(genotypes, rows, record) {
  sketch <- record$data$sketch
  if (is.null(sketch) || was_searched(genotypes, record)) {
    return(!is.null(record))
  }
  has_calls <- !is.null(sketch$calls) && all(sketch$snps %in% genotypes$snps$snp)
  ids <- genotypes$ids[rows]
  hashes <- if (has_calls) hash_calls(genotypes, rows, sketch$snps) else hash_ids(ids)
  earlier <- if (has_calls) sketch$calls else sketch$ids
  n_shared <- sum(as.numeric(earlier) * sum_hashes(hashes, sketch$size))
  shares_samples <- n_shared > 3.5 * sqrt(length(hashes) * mean(earlier^2))
  if (shares_samples) {
    inform(c(
      "About {format_count(signif(min(n_shared, length(rows)), 2))} of these
       {count_of(length(rows), 'sample')} were in the search too, by their
       {if (has_calls) 'genotypes' else 'IDs'}.",
      i = "Shared samples repeat the search's luck, so leave them out of a replication."
    ))
  }
  shares_samples || length(hashes) == 0 || all(earlier == 0)
}
