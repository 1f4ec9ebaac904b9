#' Pool interactions across cohorts
#'
#' A meta-analysis of the additive-by-additive estimates of [test_interactions()], by inverse
#' variance. The cohorts must not share samples. That of the search overstates its best rows, so
#' leave it out for an unbiased estimate.
#'
#' Sets are matched by their SNPs, in any order, and by `class`. Alleles are aligned with those of
#' the first cohort that has an estimate, on either strand. An A/T or C/G SNP is aligned by its
#' frequency, if that is under 0.4 or over 0.6 in both. A cohort that cannot be aligned is left out
#' of that set. Where no cohort names its alleles, all are taken to count the same one.
#'
#' The tables may have been read from files. Cohorts are refused if their `contrast` shows opposite
#' cases or two scales of a trait, or if one was plainly given twice.
#'
#' @param ... Results of [test_interactions()] for one kind of outcome, or one list of them. Their
#'   names are used in `note`.
#' @returns A tibble with a row for each set, in the order of first appearance:
#' * `snp1`, ..., `effect.allele1`, ..., `other.allele1`, ..., `frequency1`, ..., and any `class`:
#'   as in the cohort that the others are aligned with.
#' * `n.cohorts`, `n`: the cohorts and samples that were pooled.
#' * `estimate`, `std.error`, `p.value`: for one effect that all cohorts share.
#' * `estimate.random`, `std.error.random`, `p.random`: for the mean of effects that vary between
#'   cohorts. `tau2` is their variance, by restricted maximum likelihood.
#' * `q`, `p.heterogeneity`: Cochran's test of one effect. `i2` is the share of the estimates'
#'   variance that `tau2` makes.
#' * `odds.ratio` or `hazard.ratio`, `conf.low`, `conf.high`: as in [test_interactions()], for the
#'   shared effect.
#' * `note`: the cohorts that were left out, and why.
#'
#' Other columns, such as positions, genes and flags, come from the first cohort that has them.
#' Those of one cohort's test, such as `statistic` and `cells`, are left out. If the cohorts have
#' `p.adjusted` and `fdr`, these correct for the rows pooled; or for the whole search, if a cohort
#' shares its samples or has lost the search's record.
#' @family follow-ups
#' @examples
#' pair <- data.frame(snp1 = "snp12", snp2 = "snp57")
#' cohorts <- split(sim_snps, rep(c("north", "south", "west"), 200))
#' pool_interactions(lapply(cohorts, test_interactions, pair, "status"))
#' @export
pool_interactions <- function(...) {
  call <- current_env()
  cohorts <- rlang::list2(...)
  if (length(cohorts) == 1 && rlang::is_bare_list(cohorts[[1]])) cohorts <- cohorts[[1]]
  is_result <- \(x) is.data.frame(x) && all(c("snp1", "estimate", "std.error") %in% names(x))
  if (length(cohorts) < 2 || !all(vapply(cohorts, is_result, NA))) {
    abort("Give two or more results of {.fn test_interactions}.")
  }
  labels <- distinct_names(rlang::names2(cohorts), "cohort ")
  check_one_outcome(cohorts, labels, call)
  members <- lapply(cohorts, member_names, call)
  order <- max(vapply(members, ncol, 1))
  rows <- vctrs::vec_rbind(!!!unname(Map(cohort_rows, cohorts, members, labels, order)))
  doubled <- which(duplicated(rows[c("cohort", "key")]))
  if (length(doubled) > 0) abort("{rows$cohort[doubled[1]]} has one set in two rows.")
  sets <- vctrs::vec_split(rows, rows$key)$val
  check_distinct_cohorts(cohorts, sets, labels, call)
  # Without any set, a blank one gives the columns.
  pooled <- lapply(if (length(sets) > 0) sets else list(vctrs::vec_init(rows)), pool_set)
  pooled <- as_tibble(vctrs::vec_rbind(!!!pooled))[seq_along(sets), ]
  ratio <- intersect(c("odds.ratio", "hazard.ratio"), names(cohorts[[1]]))
  as_pooled_effects(pooled, cohorts, ratio, call)
}

# Adds the interval, as a `ratio` if there is one, and the cohorts' other columns.
as_pooled_effects <- function(pooled, cohorts, ratio, call) {
  interval <- interval_of(pooled$estimate, pooled$std.error)
  if (length(ratio) > 0) {
    interval <- lapply(c(rlang::set_names(list(pooled$estimate), ratio), interval), exp)
  }
  pooled <- tibble::add_column(pooled, !!!interval, .before = "note")
  wanted <- unlist(lapply(cohorts, names))
  left_out <- c(setdiff(tested_columns, "contrast"), grep("^pooled[.]", wanted, value = TRUE))
  records <- Filter(Negate(is.null), lapply(cohorts, optional_record, call))
  # A table without a record may be of any samples.
  is_new <- vapply(records, \(record) isFALSE(record$tested$shares_samples), NA)
  tested <- list(
    text = paste("Pooled over", count_of(length(cohorts), "cohort")),
    shares_samples = sum(is_new) < length(cohorts),
    cohorts = unlist(lapply(records, \(record) record$tested$cohorts), use.names = FALSE)
  )
  log_p <- log(2) + stats::pnorm(-abs(pooled$estimate / pooled$std.error), log.p = TRUE)
  record <- if (length(records) > 0) records[[1]]
  as_effects(carry_columns(pooled, cohorts, left_out, call), log_p, wanted, record, tested)
}

# A row for each set, with matrices of a column for each member.
cohort_rows <- function(table, members, label, order) {
  padded <- \(values) cbind(values, matrix(NA, nrow(values), order - ncol(values)))
  alleles <- lapply(reference_alleles(table, members, NULL), padded)
  vctrs::data_frame(
    cohort = label, key = set_keys(members, table[["class"]]), snp = padded(members), !!!alleles,
    class = if ("class" %in% names(table)) as_text(table$class), n = table[["n"]] %||% NA_integer_,
    estimate = as.numeric(table$estimate), error = as.numeric(table$std.error)
  )
}

pool_set <- function(rows) {
  is_known <- is.finite(rows$estimate) & rows$error > 0 & is.finite(rows$error)
  first <- rows[match(TRUE, is_known, 1), ]
  signs <- vapply(seq_len(nrow(rows)), \(i) relative_sign(first, rows[i, ]), 1)
  is_pooled <- is_known & !is.na(signs)
  why <- ifelse(is_known, "cannot be aligned", "has no estimate")
  vctrs::data_frame(
    !!!matrix_columns(first$snp, "snp"), !!!matrix_columns(first$effect, "effect.allele"),
    !!!matrix_columns(first$other, "other.allele"),
    !!!matrix_columns(first$frequency, "frequency"), class = first[["class"]],
    n.cohorts = sum(is_pooled), n = sum(rows$n[is_pooled]),
    !!!meta_analyse((signs * rows$estimate)[is_pooled], rows$error[is_pooled]^2),
    note = paste(rows$cohort[!is_pooled], why[!is_pooled], collapse = "; ")
  )
}

# Counting one member's other allele reverses the product's coefficient. NA if that is not known.
relative_sign <- function(first, row) {
  if (identical(row$cohort, first$cohort)) {
    return(1)
  }
  slots <- which(!is.na(first$snp))
  theirs <- match(first$snp[slots], row$snp)
  relation <- compare_alleles(
    first$effect[slots], first$other[slots], row$effect[theirs], row$other[theirs]
  )
  is_swapped <- ifelse(
    is_strand_ambiguous(first$effect[slots], first$other[slots]),
    is_swapped_by_frequency(first$frequency[slots], row$frequency[theirs]), relation == "swapped"
  )
  is_one_sided <- is.na(first$effect[slots]) != is.na(row$effect[theirs])
  if (any(relation == "mismatched" | is_one_sided)) NA_real_ else (-1)^sum(is_swapped)
}

meta_analyse <- function(estimates, variances) {
  k <- length(estimates)
  mean_at <- function(tau2) {
    weights <- 1 / (variances + tau2)
    estimate <- if (k > 0) sum(weights * estimates) / sum(weights) else NA_real_
    error <- if (k > 0) 1 / sqrt(sum(weights)) else NA_real_
    list(
      estimate = estimate, error = error, p = 2 * stats::pnorm(-abs(estimate / error)),
      q = sum(weights * (estimates - estimate)^2)
    )
  }
  deviance <- function(tau2) {
    fit <- mean_at(tau2)
    sum(log(variances + tau2)) - 2 * log(fit$error) + fit$q
  }
  tau2 <- 0
  if (k > 1 && stats::var(estimates) > 0) {
    most <- 2 * k * stats::var(estimates)
    best <- stats::optimize(deviance, c(0, most), tol = 1e-10 * most)
    if (best$objective < deviance(0)) tau2 <- best$minimum
  }
  fixed <- mean_at(0)
  random <- mean_at(tau2)
  # Higgins and Thompson's variance within a typical cohort.
  typical <- (k - 1) * sum(1 / variances) / (sum(1 / variances)^2 - sum(1 / variances^2))
  spread <- list(
    tau2 = tau2, q = fixed$q,
    p.heterogeneity = stats::pchisq(fixed$q, max(k - 1, 1), lower.tail = FALSE),
    i2 = tau2 / (tau2 + typical)
  )
  c(
    list(
      estimate = fixed$estimate, std.error = fixed$error, p.value = fixed$p,
      estimate.random = random$estimate, std.error.random = random$error, p.random = random$p
    ),
    if (k > 1) spread else lapply(spread, \(value) NA_real_)
  )
}
