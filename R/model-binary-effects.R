# The binary family's effect sizes.

#' @export
effect_columns.binary_outcome <- function(y, estimate, error, df = Inf) {
  lapply(c(list(odds.ratio = estimate), interval_of(estimate, error)), exp)
}

#' @export
describe_cells.binary_outcome <- function(y, cells, covariates) {
  count <- \(is_counted) tabulate(cells$cell[is_counted], nrow(cells$levels))
  counts <- list(cases = count(y$value), controls = count(!y$value))
  fewest <- do.call(pmin, counts)
  effects <- contrast_cells(y, cells, covariates, fewest)
  effects <- with_unbounded(effects, fewest == 0, counts$cases > 0)
  tibble(
    !!!counts, risk = counts$cases / (counts$cases + counts$controls),
    !!!effect_columns(y, effects$estimate, effects$error),
    reference = effects$reference
  )
}

# Only the covariates need each sample. What the fit knows is then a row for each cell, at its means
# of the covariates, and a row for each covariate's spread within the cells.
#' @export
fit_cells.binary_outcome <- function(y, cells, columns, covariates) {
  terms <- cbind(1, columns)
  decomposition <- qr(terms)
  contrasts <- qr.Q(decomposition, complete = TRUE)[, -seq_len(decomposition$rank), drop = FALSE]
  fit <- fit_cells_cpp(y$value, covariates, cells$cell, contrasts)
  n <- nrow(covariates$design)
  means <- matrix(fit$sums, nrow(columns)) / fit$variances
  information <- matrix(fit$information[seq_len(n^2)], n)
  within <- information - crossprod(means * sqrt(fit$variances))
  spread <- if (n > 0) eigen(within, TRUE) else list(values = numeric(), vectors = within)
  if (any(spread$values < 1e-6 * sum(fit$variances))) {
    return(NextMethod())
  }
  rows <- rbind(cbind(means, terms), cbind(t(spread$vectors), matrix(0, n, ncol(terms))))
  errors <- standard_errors(rows, qr(rows), c(fit$variances, spread$values))
  list(
    estimates = unname(qr.coef(decomposition, fit$terms)[-1]), errors = errors[-seq_len(n + 1)],
    residual = y$value - fit$risks, variance = fit$risks * (1 - fit$risks)
  )
}
