# Permutations of two classes, many at a time.

# The core counts a pair under this many binary outcomes at once.
outcomes_per_scan <- 1024

# With covariates, that count only approximates the test, so this many pairs are refitted.
refits_per_outcome <- 24

# The least log p-value of any pair, for each `outcome_of(unit)`.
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
  least_log_p <- function(best, unit) {
    if (!is_adjusted || length(best$log_p) == 0) {
      return(min(best$log_p, 0))
    }
    study$y <- outcome_of(unit)
    min(test_study(study, best$sets, test, without_progress(host))[[test]]$log_p)
  }
  batches <- split(seq_len(permutations), (seq_len(permutations) - 1) %/% outcomes_per_scan)
  unlist(lapply(seq_along(batches), function(i) {
    outcomes <- matrix(unlist(lapply(batches[[i]], pack)), ncol = length(batches[[i]]))
    best <- in_core(scan_outcomes_cpp(
      one_class, outcomes, scan, with_share_of_progress(host, i, length(batches))
    ))
    Map(least_log_p, best, batches[[i]])
  }))
}

fitted_risks <- function(study) {
  stats::plogis(fit_outcome(study$y, design_by_sample(study))$predictor)
}
