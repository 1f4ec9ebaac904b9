# Permutations of two classes, many at a time.

# The core counts a pair under this many binary outcomes at once.
outcomes_per_scan <- 1024

# With covariates, that count only approximates the test, so this many pairs are refitted.
refits_per_outcome <- 24

# The least log p-value of any pair, for each `outcome_of(unit)`. With covariates, a table of each
# `unit`'s best pairs instead, with their `rough` and their exact `log_p`.
scan_binary_outcomes <- function(permutations, study, outcome_of, test, shard, host) {
  is_adjusted <- nrow(study$design) > 0
  scan <- list(
    test = test, shard = shard, n_kept = if (is_adjusted) refits_per_outcome else 1,
    risks = if (is_adjusted) fitted_risks(study) else numeric()
  )
  # One class keeps the samples in the fewest blocks.
  one_class <- study
  one_class$y$value <- FALSE
  one_class$design <- study$design[0, , drop = FALSE]
  pack <- \(unit) pack_cases_cpp(study$rows[outcome_of(unit)$value], study$n_rows)
  refit <- function(best, unit) {
    study$y <- outcome_of(unit)
    exact <- if (nrow(best$sets) > 0) test_study(study, best$sets, test, without_progress(host))
    vctrs::data_frame(unit = unit, rough = best$log_p, log_p = exact[[test]]$log_p %||% numeric())
  }
  batches <- split(seq_len(permutations), (seq_len(permutations) - 1) %/% outcomes_per_scan)
  vctrs::list_unchop(lapply(seq_along(batches), function(i) {
    outcomes <- matrix(unlist(lapply(batches[[i]], pack)), ncol = length(batches[[i]]))
    best <- in_core(scan_outcomes_cpp(
      one_class, outcomes, scan, with_share_of_progress(host, i, length(batches))
    ))
    if (is_adjusted) {
      vctrs::vec_rbind(!!!Map(refit, best, batches[[i]]))
    } else {
      vapply(best, \(found) min(found$log_p, 0), 1)
    }
  }))
}

# What one search would have found, from the `nulls` of its blocks or shards. Only the pairs that it
# would have refitted count, so that no split changes a p-value.
merge_nulls <- function(nulls, permutations) {
  if (!any(vapply(nulls, is.data.frame, NA))) {
    return(do.call(pmin, c(list(rep(Inf, permutations)), nulls)))
  }
  pairs <- vctrs::vec_rbind(!!!Filter(is.data.frame, nulls))
  pairs <- vctrs::vec_slice(pairs, order(pairs$unit, pairs$rough, pairs$log_p))
  vctrs::vec_slice(pairs, sequence(rle(pairs$unit)$lengths) <= refits_per_outcome)
}

least_of_nulls <- function(nulls, permutations) {
  null <- merge_nulls(nulls, permutations)
  if (!is.data.frame(null)) {
    return(null)
  }
  unname(vapply(split(null$log_p, factor(null$unit, seq_len(permutations))), min, 1, 0))
}

fitted_risks <- function(study) {
  stats::plogis(fit_outcome(study$y, design_by_sample(study))$predictor)
}
