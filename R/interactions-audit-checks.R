# The audit's separate questions about one set. `calls` has a column for each member.

in_sparse_cell <- function(calls, y) {
  cell <- find_cells(calls)$cell
  rarest <- min(vctrs::vec_count(outcome_groups(y))$count) / length(cell)
  (tabulate(cell) * rarest < 5)[cell]
}

has_uneven_missingness <- function(is_missing, y) {
  groups <- outcome_groups(y)
  apply(is_missing, 2, function(missing) {
    any(missing) && !all(missing) && any(groups != groups[[1]]) &&
      stats::fisher.test(table(missing, groups), conf.int = FALSE)$p.value < 1e-3
  })
}

# Among samples that were chosen for their outcome, a true interaction correlates its members.
member_linkage <- function(calls, y, design) {
  baseline <- which(is_baseline(y))
  correlations <- member_correlations(calls, design, baseline)
  r2 <- max(correlations[upper.tri(correlations)]^2)
  list(r2 = r2, is_linked = r2 >= strong_ld && is_clear_ld(r2, length(baseline)))
}

# One interaction for all strata against one for each. Both let lower-order effects differ.
heterogeneity_log_p <- function(calls, model, design) {
  if (length(unique(model$strata)) < 2) {
    return(NA_real_)
  }
  stratum <- as.integer(model$strata)
  shared <- fit_outcome(
    model$y, cbind(design, lower_order_design(calls, stratum), indicators_of(calls))
  )
  separate <- fit_outcome(model$y, cbind(design, indicators_of(cbind(calls, stratum))))
  ratio <- (shared$deviance - separate$deviance) / (separate$dispersion %||% 1)
  log_p_of(ratio, separate$rank - shared$rank)
}
