#' Principal components of ancestry
#'
#' Computes the leading principal components of the standardised genotypes, straight from their
#' packed form. Pass the result as `covariates`, so that ancestry does not pass for a genetic
#' effect.
#'
#' SNPs on X or Y, and those with a minor allele frequency under 1%, are not used. A missing call
#' counts as the SNP's mean. Long stretches in linkage disequilibrium would make components of their
#' own, so linked SNPs are thinned first.
#'
#' @inheritParams as_genotypes
#' @inheritParams find_interactions
#' @param k The number of components, up to 50.
#' @param snps The SNPs to use: names, positions or a logical vector. By default all.
#' @param r2 Of two SNPs within 200 of each other on a chromosome whose squared correlation is above
#'   this, and above chance, only the commoner is used. `NULL` uses all.
#' @returns A tibble with a row for each sample: `sample` (when there are IDs), then `PC1`, `PC2`,
#'   ..., each of unit length. Its attribute `"variance"` is the share of variance in each.
#' @examples
#' genotypes <- as_genotypes(sim_snps, info = "status")
#' pcs <- ancestry_pcs(genotypes, k = 2)
#' pcs
#' find_interactions(genotypes, "status", covariates = pcs, top = 3)
#' @export
ancestry_pcs <- function(x, k = 10, snps = NULL, threads = NULL, r2 = 0.2) {
  check_number(r2, 0, 1, allow_null = TRUE)
  check_number(k, 1, 50, whole = TRUE)
  host <- without_progress(new_host("", threads))
  data <- import_genotypes(x, list(snps = snps), threads = threads)
  genotypes <- data$genotypes
  columns <- setdiff(
    data$selected$snps %||% seq_len(ncol(genotypes)), which(is_sex_linked(genotypes))
  )

  n <- nrow(genotypes)
  counts <- t(count_levels(genotypes$packed, n, seq_len(n), columns, host)[, 1:3, drop = FALSE])
  frequency <- colSums(counts * 0:2) / (2 * colSums(counts))
  common <- which(pmin(frequency, 1 - frequency) >= 0.01)
  if (!is.null(r2)) {
    least <- max(r2, 25 / nrow(genotypes))
    merit <- -abs(frequency[common] - 0.5)
    common <- common[is.na(prune_linked(genotypes, columns[common], merit, least, Inf, host, 200))]
  }
  frequency <- rep(frequency[common], each = 3)
  values <- matrix((0:2 - 2 * frequency) / sqrt(2 * frequency * (1 - frequency)), 3)
  progress <- new_progress("Finding components")
  multiply <- relationship_multiplier(genotypes$packed, columns[common], values, host, progress)
  eigen <- if (k < nrow(genotypes) && k <= length(common)) {
    leading_eigenvectors(multiply, nrow(genotypes), k)
  }
  if (sum(eigen$values > 1e-9 * eigen$values[1]) < k) {
    abort(
      "{count_of(nrow(genotypes), 'sample')} and {count_of(length(common), 'common SNP')} do not
       have {k} component{?s}. Lower {.arg k}."
    )
  }

  components <- rlang::set_names(
    lapply(seq_len(k), \(i) with_positive_peak(eigen$vectors[, i])), paste0("PC", seq_len(k))
  )
  structure(
    tibble(sample = genotypes$ids, !!!components),
    variance = eigen$values[seq_len(k)] / sum(counts[, common] * values^2)
  )
}

# A function of a vector. Its sums run over the same blocks wherever the calls are.
relationship_multiplier <- function(packed, columns, values, host, progress) {
  blocks <- in_runs_of(seq_along(columns), ceiling(max_pass_bytes / nrow(packed)))
  calls <- list(packed = packed, columns = columns)
  if (length(columns) <= snps_in_memory(packed)) calls <- with_calls_held(calls)
  function(vector, ...) {
    product <- 0
    for (block in blocks) {
      progress(NA)
      held <- with_calls_held(list(packed = calls$packed, columns = calls$columns[block]))
      product <- product + multiply_by_relationship_cpp(
        held$packed, held$columns, values[, block, drop = FALSE], vector, host
      )
    }
    product
  }
}

with_positive_peak <- function(vector) vector * sign(vector[[which.max(abs(vector))]])

leading_eigenvectors <- function(multiply, n, k, call = caller_env()) {
  # Spectra takes three rows or more.
  if (n < 3) {
    return(eigen(apply(diag(n), 2, multiply), symmetric = TRUE))
  }
  found <- suppressWarnings(RSpectra::eigs_sym(multiply, k, n = n, opts = list(tol = 1e-4)))
  if (found$nconv < k) {
    abort("Only {found$nconv} of the {k} components converged. Lower {.arg k}.", call)
  }
  found
}
