# Outcomes that are drawn under a null hypothesis.

# How many SNPs keep their own effects in the outcomes drawn under each test's null hypothesis. Two
# separate effects already pass the conditional test.
n_null_effects <- c(interaction = 20, conditional = 1, joint = 0, pattern = 0)

# Each feature's log p-value for an effect of its own, by a score test against `fit`.
main_effect_log_p <- function(packed, n_rows, columns, model, fit, host) {
  by_row <- \(values) replace(numeric(n_rows), model$rows, values)
  score_test <- function(fit) {
    sums <- sums_by_level(packed, by_row(fit$residual), by_row(fit$variance), columns, host)
    excess <- sums[[1]]
    variance <- sums[[2]]
    excess <- excess - variance * rep(colSums(excess) / colSums(variance), each = 3)
    score <- colSums(excess^2 / (variance + (fit$least_variance %||% 0)), na.rm = TRUE)
    list(log_p = log_p_of(score, colSums(variance > 0) - 1))
  }
  best_of_classes(lapply(fit$by_class %||% list(fit), score_test))$log_p
}

# A feature as a factor in which a missing call is one more level, so that no sample is lost.
feature_factor <- function(packed, n_rows, column, rows) {
  calls <- unpack_cpp(packed[, column, drop = FALSE], n_rows)[rows]
  found <- sort(vctrs::vec_unique(calls), na.last = TRUE)
  structure(match(calls, found), levels = as.character(found), class = "factor")
}

# The fit of the covariates and the strongest significant main effects, chosen one at a time.
fit_null_model <- function(model, study = NULL, n_effects = 0, host = NULL) {
  design <- design_of(model$terms)
  fit <- fit_outcome(model$y, design)
  for (i in seq_len(n_effects)) {
    log_p <- main_effect_log_p(study$packed, study$n_rows, study$columns, model, fit, host)
    if (min(log_p) > log(significance_level / length(log_p))) break
    strongest <- study$columns[[which.min(log_p)]]
    design <- cbind(
      design, indicators_of(feature_factor(study$packed, study$n_rows, strongest, model$rows))
    )
    fit <- fit_outcome(model$y, design)
  }
  fit
}

outcome_sampler <- function(model, fit) {
  null_sampler(model$y, fit, vctrs::vec_group_id(model$blocks))
}
