# The quantitative family: a measured trait, under linear models. `value` is what is analysed, and
# `scales` holds the trait as it was measured, and its log if it has one. Whole numbers that are
# not negative are a `count` too.

as_quantitative_outcome <- function(values, name, call) {
  numbers <- if (is.numeric(values)) values else parse_numbers(as_text(values))
  stray <- which(is.na(numbers) & !is.na(values))
  if (length(stray) > 0) {
    abort("A quantitative outcome takes numbers, but has {.val {as_text(values[stray[1]])}}.", call)
  }
  new_outcome(list(value = numbers), "quantitative", list(name = name), "different values")
}

#' @export
settle_outcome.quantitative_outcome <- function(y, model, analysis) {
  y$scales <- vctrs::data_frame(measured = y$value)
  if (all(y$value >= 0) && any(y$value > 0)) {
    # Zeros are taken to be below a limit of detection.
    y$scales$log <- log(pmax(y$value, min(y$value[y$value > 0]) / 2))
    if (all(y$value == round(y$value))) y$count <- y$value
  }
  if (analysis$transform == "rank") {
    y$value <- normal_scores_of(y$value)
  }
  attr(y, "labels")$transform <- analysis$transform
  y
}

normal_scores_of <- function(values) stats::qnorm((rank(values) - 0.5) / length(values))

#' @export
other_scales.quantitative_outcome <- function(y, design) {
  apply(signif(qr.resid(qr(cbind(1, design)), as.matrix(y$scales)), 10), 2, normal_scores_of)
}

#' @export
can_fit.quantitative_outcome <- function(y) nrow(y) > 2 && any(y$value != y$value[[1]])

#' @export
outcome_groups.quantitative_outcome <- function(y) y$value > mean(y$value, na.rm = TRUE)

#' @export
lasso_response.quantitative_outcome <- function(y) list(y = y$value, family = "gaussian")

#' @export
summarise_outcome.quantitative_outcome <- function(y) {
  labels <- attr(y, "labels")
  scale <- if (labels$transform == "rank") "as normal scores of its ranks" else "as measured"
  list(
    family = "quantitative", labels = labels, counts = list(n = nrow(y)),
    text = sprintf("%s with the trait %s, %s", count_of(nrow(y), "sample"), labels$name, scale)
  )
}

#' @export
fit_outcome.quantitative_outcome <- function(y, design) {
  design <- cbind(1, design)
  decomposition <- qr(design)
  centred <- y$value - mean(y$value)
  residual <- qr.resid(decomposition, centred)
  df <- nrow(y) - decomposition$rank
  dispersion <- sum(residual^2) / df
  list(
    deviance = sum(residual^2), rank = decomposition$rank, dispersion = dispersion, df = df,
    estimates = unname(qr.coef(decomposition, centred)[-1]),
    errors = standard_errors(design, decomposition, 1)[-1] * sqrt(dispersion),
    predictor = y$value - residual, residual = residual, variance = rep(dispersion, nrow(y))
  )
}

# Shuffles the residuals (Freedman and Lane).
#' @export
null_sampler.quantitative_outcome <- function(y, fit, blocks) {
  residuals <- fit$residual[order(blocks)]
  function() {
    shuffled <- order(blocks, stats::runif(length(blocks)))
    y$value[shuffled] <- fit$predictor[shuffled] + residuals
    y$scales <- vctrs::data_frame(measured = y$value)
    y$count <- NULL
    y
  }
}

#' @export
effect_columns.quantitative_outcome <- function(y, estimate, error, df = Inf) {
  interval_of(estimate, error, df)
}

# Of the trait as it was measured.
cell_means <- function(y, cells) {
  n <- tabulate(cells$cell)
  mean <- sum_by_cell(y$scales$measured, cells) / n
  variance <- sum_by_cell((y$scales$measured - mean[cells$cell])^2, cells) / (n - 1)
  tibble(n = n, mean = mean, !!!interval_of(mean, sqrt(variance / n), n - 1))
}

#' @export
describe_cells.quantitative_outcome <- function(y, cells, covariates) {
  means <- cell_means(y, cells)
  effects <- contrast_cells(y, cells, covariates, means$n)
  tibble(
    means, estimate = effects$estimate, std.error = effects$error, reference = effects$reference
  )
}
