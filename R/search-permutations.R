# Whether the core can count each pair under many outcomes at once.
scans_outcomes <- function(study, search) {
  all(
    is_exhaustive(search), study$order == 2, inherits(study$y, "binary_outcome"), study$safeguards,
    is.null(study$kinship), is.null(study$spacing)
  )
}

# The least log p-value that a shard finds on each outcome that `draw()` gives, or Inf where it does
# not look. See also `merge_nulls()`.
null_log_p <- function(study, search, settings, draw, shard, seed, host) {
  test <- settings$test
  if (scans_outcomes(study, search)) {
    outcome_of <- \(unit) with_unit_seed(seed, unit, draw())
    nulls <- scan_each_block(study, shard, host, function(...) {
      scan_binary_outcomes(settings$permutations, outcome_of = outcome_of, test = test, ...)
    })
    return(merge_nulls(nulls, settings$permutations))
  }
  best_of_one <- function() {
    study$y <- draw()
    found <- run_search(study, search, list(new_ranking(test, 1)), without_progress(host))
    min(found$rankings[[1]][[test]]$log_p, 0)
  }
  # The search itself is the first shard's first unit.
  units <- setdiff(shard_units(shard, settings$permutations + 1) - 1, 0)
  best <- rep(Inf, settings$permutations)
  for (i in seq_along(units)) {
    best[[units[[i]]]] <- with_unit_seed(seed, units[[i]], best_of_one())
    host$show_progress(i / length(units))
  }
  best
}

# Equal tables can differ by rounding, and a tie must count.
count_at_most <- function(observed, null) {
  findInterval(observed + 1e-9 * (1 + abs(observed)), sort(null))
}

# The share of null values at or below each observed one, counting the observed among them.
permutation_p <- function(observed, null) (1 + count_at_most(observed, null)) / (1 + length(null))

bonferroni <- function(log_p, n_tests) pmin(1, exp(log_p + log(n_tests)))

# Benjamini and Hochberg's. The tests that are not among `log_p` count as p = 1.
false_discovery_rate <- function(log_p, n_tests) {
  worst_first <- order(log_p, decreasing = TRUE, na.last = NA)
  rates <- bonferroni(log_p[worst_first], n_tests / rev(seq_along(worst_first)))
  replace(rep(NA_real_, length(log_p)), worst_first, cummin(rates))
}

check_permutations <- function(permutations, call = caller_env()) {
  check_number(permutations, 0, max_permutations, whole = TRUE, call = call)
  least <- 1 / significance_level - 1
  if (permutations > 0 && permutations < least) {
    abort(
      "With {count_of(permutations, 'permutation')} no p-value can reach {significance_level}. Set
       {.arg permutations} to at least {least}, and for a steady result to 999.",
      call
    )
  }
}
