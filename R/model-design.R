# The pieces of regressions that every family shares.

indicators_of <- function(values) {
  groups <- vctrs::vec_group_id(if (is.factor(values)) as.integer(values) else values)
  indicators <- matrix(0, length(groups), attr(groups, "n"))
  indicators[seq_along(groups) + length(groups) * (groups - 1)] <- 1
  indicators
}

# An orthonormal basis for the terms, without the intercept. It has the same fits as the terms,
# however large or collinear they are.
design_of <- function(terms) {
  as_columns <- function(term) if (is.factor(term)) indicators_of(term) else term - term[[1]]
  orthonormal_basis(do.call(cbind, c(list(rep(1, nrow(terms))), lapply(terms, as_columns))))
}

# Samples with the same terms share one of the `profiles`, which is a column of `design`.
profiles_of <- function(terms) {
  # One measurement mostly tells all the samples apart, which is far quicker to see.
  is_distinct <- \(term) is.double(term) && anyDuplicated(term[seq_len(nrow(terms))]) == 0
  if (!is.null(Find(is_distinct, terms))) {
    return(list(profiles = seq_len(nrow(terms)), design = t(design_of(terms))))
  }
  profiles <- vctrs::vec_group_id(terms)
  list(profiles = profiles, design = t(design_of(terms)[!duplicated(profiles), , drop = FALSE]))
}

design_by_sample <- function(covariates) t(covariates$design)[covariates$profiles, , drop = FALSE]

# `columns` start with the intercept, which the basis leaves out.
orthonormal_basis <- function(columns, decomposition = qr(columns)) {
  kept <- seq_len(decomposition$rank)
  inverse <- backsolve(qr.R(decomposition), diag(length(kept)), length(kept))
  # Multiplying, unlike qr.Q(), keeps equal rows exactly equal.
  independent <- columns[, decomposition$pivot[kept], drop = FALSE]
  sqrt(nrow(columns)) * independent %*% inverse[, -1, drop = FALSE]
}

# Combinations of some columns that are orthonormal, from the columns' `products`. Those that keep
# under the `least` share of their columns' `squares` are aliased, and left out.
whitening <- function(products, squares = diag(products), least = 1e-11) {
  scales <- ifelse(squares > 0, 1 / sqrt(squares), 0)
  found <- eigen(products * tcrossprod(scales), symmetric = TRUE)
  kept <- found$values > least
  scales * sweep(found$vectors[, kept, drop = FALSE], 2, sqrt(found$values[kept]), `/`)
}

# The standard error of each coefficient that `decomposition` keeps, or else NA.
standard_errors <- function(columns, decomposition, weights) {
  kept <- decomposition$pivot[seq_len(decomposition$rank)]
  weighted <- qr(columns[, kept, drop = FALSE] * sqrt(weights), tol = 1e-13)
  known <- kept[weighted$pivot[seq_len(weighted$rank)]]
  replace(rep(NA_real_, ncol(columns)), known, sqrt(diag(chol2inv(weighted$qr, weighted$rank))))
}

# Indicators for every term but the highest, separately within each of `within`.
lower_order_design <- function(calls, within = NULL) {
  without <- function(member) indicators_of(cbind(calls[, -member, drop = FALSE], within))
  do.call(cbind, lapply(seq_len(ncol(calls)), without))
}

log_p_of <- function(statistic, df) {
  ifelse(df > 0, stats::pchisq(statistic, pmax(df, 0), lower.tail = FALSE, log.p = TRUE), 0)
}

# The `levels` of the combinations in `calls` that occur, in order, and each sample's `cell`.
find_cells <- function(calls) {
  base <- max(calls, 0) + 1
  code <- drop(calls %*% base^(ncol(calls) - seq_len(ncol(calls)))) + 1
  occurs <- tabulate(code) > 0
  list(levels = calls[match(which(occurs), code), , drop = FALSE], cell = cumsum(occurs)[code])
}

sum_by_cell <- function(values, cells) unname(rowsum(+values, cells$cell)[, 1])

interval_of <- function(estimate, error, df = Inf) {
  margin <- stats::qt(0.975, replace(df, df < 1, NA)) * error
  list(conf.low = estimate - margin, conf.high = estimate + margin)
}

# log(1 - (1 - p)^n), without underflow.
sidak <- function(log_p, n) {
  ifelse(log_p < -40, log_p + log(n), log(-expm1(n * log1p(-exp(log_p)))))
}

# Where some genotypes have only one outcome, a log ratio heads for infinity, and its standard error
# passes this on the way. One sample on each side of a ratio would give about 2.
unbounded_error <- 30

separation_note <- "no finite estimate: some genotypes separate the outcomes"
