# An outcome is a data frame with a row for each sample. Its class is its family, which owns all
# that differs between kinds of outcome, so nothing else asks which it has. The core has a `Family`
# for each.

# `labels` starts with the outcome's `name`. `needs` says what `can_fit()` asks for.
new_outcome <- function(columns, family, labels, needs) {
  vctrs::new_data_frame(
    columns, labels = labels, needs = needs, class = c(paste0(family, "_outcome"), "outcome")
  )
}

# Completes an outcome once the samples of its `model` are settled.
settle_outcome <- function(y, model, analysis) UseMethod("settle_outcome")

#' @export
settle_outcome.default <- function(y, model, analysis) y

# The outcomes that the core tests in its place, of which the best counts. Several have names.
core_outcomes <- function(y) UseMethod("core_outcomes")

#' @export
core_outcomes.default <- function(y) list(y)

# Whether a set's table gives its exact tests, when there are no covariates.
is_tabular <- function(y) UseMethod("is_tabular")

#' @export
is_tabular.default <- function(y) TRUE

# Whether the samples vary enough for a model.
can_fit <- function(y) UseMethod("can_fit")

# The regression on an intercept and `design`: its `deviance` and `rank`, the `estimates` and
# `errors` of the columns (NA where aliased), and each sample's `predictor`, `residual` and
# `variance`. If it estimates a `dispersion`, that has `df`.
fit_outcome <- function(y, design) UseMethod("fit_outcome")

# A function that draws an outcome from such a `fit`, within each of `blocks`.
null_sampler <- function(y, fit, blocks) UseMethod("null_sampler")

# A column for each other scale on which effects may simply add, for a linear model.
other_scales <- function(y, design) UseMethod("other_scales")

#' @export
other_scales.default <- function(y, design) NULL

# Groups of like outcome, which resamples keep in proportion, and which missing calls must not tell
# apart.
outcome_groups <- function(y) UseMethod("outcome_groups")

# The classes that one patient may have a sample in each of.
outcome_classes <- function(y) UseMethod("outcome_classes")

#' @export
outcome_classes.default <- function(y) logical(nrow(y))

# The samples that stand for the population, in which LD and Hardy-Weinberg proportions are judged.
is_baseline <- function(y) UseMethod("is_baseline")

#' @export
is_baseline.default <- function(y) !logical(nrow(y))

# Columns that show an `estimate` of `fit_outcome()` on the family's usual scale, with an interval.
effect_columns <- function(y, estimate, error, df = Inf) UseMethod("effect_columns")

# The `estimates` and `errors` of `columns`, which have a row for each of `cells`, beside the
# `covariates` of `cell_covariates()`. They are as from `fit_outcome()`, and so are the `residual`,
# `variance`, and any `dispersion` and `df`.
fit_cells <- function(y, cells, columns, covariates) UseMethod("fit_cells")

#' @export
fit_cells.default <- function(y, cells, columns, covariates) {
  fit <- fit_outcome(y, cbind(design_by_sample(covariates), columns[cells$cell, , drop = FALSE]))
  fit[c("estimates", "errors")] <- lapply(fit[c("estimates", "errors")], utils::tail, ncol(columns))
  fit
}

# A model's covariates, with the `slopes` that start their fits. They serve any of its samples.
cell_covariates <- function(model) {
  covariates <- profiles_of(model$terms)
  design <- design_by_sample(covariates)
  slopes <- if (can_fit(model$y)) fit_outcome(model$y, design)$estimates else numeric(ncol(design))
  c(covariates, list(slopes = replace(slopes, is.na(slopes), 0)))
}

# A row for each of `cells`, which come from `find_cells()`, with its effect given the `covariates`.
describe_cells <- function(y, cells, covariates) UseMethod("describe_cells")

# The arguments `y` and `family` of glmnet.
lasso_response <- function(y) UseMethod("lasso_response")

# What a result keeps: the `family`, its `labels`, `counts` for glance() and a line of `text`.
summarise_outcome <- function(y) UseMethod("summarise_outcome")

# Each cell's `estimate` and `error` against the `reference`. That is the cell of zeros, or the
# commonest if the `support` of that one is under five samples.
contrast_cells <- function(y, cells, covariates, support) {
  is_first <- all(cells$levels[1, ] == 0) && support[[1]] >= 5
  reference <- if (is_first) 1 else which.max(tabulate(cells$cell) * (support > 0))
  others <- setdiff(seq_along(support), reference)
  fit <- fit_cells(y, cells, diag(length(support))[, others, drop = FALSE], covariates)
  by_cell <- function(values, at_reference) {
    replace(rep(at_reference, length(support)), others, values)
  }
  list(
    estimate = by_cell(fit$estimates, 0), error = by_cell(fit$errors, NA_real_),
    reference = seq_along(support) == reference
  )
}

# A cell without events, or of one class, has an unbounded estimate, and no Wald interval.
with_unbounded <- function(effects, is_unbounded, is_above) {
  cells <- is_unbounded & !effects$reference
  effects$estimate[cells] <- ifelse(is_above[cells], Inf, -Inf)
  effects$error[cells] <- NA
  effects
}
