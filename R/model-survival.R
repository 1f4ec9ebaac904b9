# The survival family: right-censored times, under Cox models. Each `stratum` has its own baseline
# hazard.

# `table` has one `Surv` column, or the times and then the events.
as_survival_outcome <- function(table, case, call) {
  name <- names(table)[[1]]
  if (inherits(table[[1]], "Surv")) {
    if (!identical(attr(table[[1]], "type"), "right")) {
      abort("{.arg outcome} must be right-censored, as from {.code Surv(time, event)}.", call)
    }
    table <- list(unclass(table[[1]])[, 1], unclass(table[[1]])[, 2])
  } else if (ncol(table) != 2) {
    abort(
      "A survival {.arg outcome} must be a {.fn Surv}, or two columns: times and then events.", call
    )
  }
  time <- as_covariate(table[[1]], name, call)
  time <- if (is.factor(time)) as_quantitative_outcome(time, name, call)$value else time
  if (any(time < 0, na.rm = TRUE)) {
    abort("{.field {name}} has a negative time, in row {which(time < 0)[1]}.", call)
  }
  events <- as_classes(with_missing_as_na(table[[2]], "events"))
  new_outcome(
    list(time = with_ties(time), event = events == choose_event(levels(events), case, call)),
    "survival", list(name = name), "an event while others are at risk"
  )
}

# Times that differ only by rounding, as differences of dates do, are tied.
with_ties <- function(time) {
  distinct <- sort(unique(time))
  firsts <- distinct[diff(c(-Inf, distinct)) > 1e-10 * distinct]
  firsts[findInterval(time, firsts)]
}

choose_event <- function(found, case, call) {
  if (length(found) > 2) {
    abort(
      c(
        "Events must have two values, but have {length(found)}: {.val {some(found)}}.",
        i = "Give the times first, and then the events."
      ),
      call
    )
  }
  if (length(found) == 2 || !is.null(case)) {
    return(choose_case(found, case, call))
  }
  is_event <- length(found) == 1 && found != "0" && label_evidence(found) >= 0
  if (is_event) found else ""
}

#' @export
settle_outcome.survival_outcome <- function(y, model, analysis) {
  y$stratum <- as.integer(model$strata %||% integer(nrow(y)))
  y
}

#' @export
is_tabular.survival_outcome <- function(y) FALSE

#' @export
can_fit.survival_outcome <- function(y) any(y$event) && min(y$time[y$event]) < max(y$time)

#' @export
outcome_groups.survival_outcome <- function(y) y$event

# Only the order of the times matters, and glmnet refuses a time of zero.
#' @export
lasso_response.survival_outcome <- function(y) {
  list(y = cbind(time = rank(y$time), status = y$event), family = "cox")
}

#' @export
summarise_outcome.survival_outcome <- function(y) {
  list(
    family = "survival", labels = attr(y, "labels"),
    counts = list(n = nrow(y), n.events = sum(y$event)),
    text = sprintf(
      "%s followed for survival, with %s", count_of(nrow(y), "sample"),
      count_of(sum(y$event), "event")
    )
  )
}

#' @export
fit_outcome.survival_outcome <- function(y, design) {
  design <- cbind(1, design)
  decomposition <- qr(design)
  basis <- cbind(1, orthonormal_basis(design, decomposition))
  fit <- fit_cox_cpp(y, t(basis[, -1, drop = FALSE]))
  # What the baseline hazards absorb has no information.
  information <- eigen(matrix(fit$information, ncol(basis)), symmetric = TRUE)
  is_known <- information$values > 1e-11 * (sum(y$event) + 100)
  to_design <- unname(qr.coef(decomposition, basis)[-1, , drop = FALSE])
  loadings <- to_design %*% information$vectors[, is_known, drop = FALSE]
  predictor <- drop(basis %*% fit$coefficients)
  list(
    # Columns that put the times in order have no best fit, and head for a perfect one.
    deviance = if (diff(range(predictor)) > 200) 0 else fit$deviance, rank = sum(is_known),
    estimates = drop(to_design %*% fit$coefficients),
    errors = sqrt(drop(loadings^2 %*% (1 / information$values[is_known]))),
    predictor = predictor, residual = y$event - fit$expected,
    variance = fit$expected
  )
}

# Keeps each block's times. In their order, an event goes to a sample that is left, by its hazard,
# and a censoring to any (Abrahamowicz's permutational algorithm).
#' @export
null_sampler.survival_outcome <- function(y, fit, blocks) {
  times <- vctrs::vec_slice(y, order(blocks, y$time, !y$event))
  function() {
    n <- length(blocks)
    queues <- cbind(
      order(blocks, stats::runif(n)), order(blocks, log(stats::rexp(n)) - fit$predictor)
    )
    heads <- c(1, 1)
    slots <- integer(n)
    for (slot in seq_len(n)) {
      queue <- 1 + times$event[[slot]]
      while (slots[[queues[heads[[queue]], queue]]] > 0) heads[[queue]] <- heads[[queue]] + 1
      slots[[queues[heads[[queue]], queue]]] <- slot
    }
    vctrs::vec_slice(times, slots)
  }
}

#' @export
effect_columns.survival_outcome <- function(y, estimate, error, df = Inf) {
  lapply(c(list(hazard.ratio = estimate), interval_of(estimate, error)), exp)
}

#' @export
describe_cells.survival_outcome <- function(y, cells, covariates) {
  events <- sum_by_cell(y$event, cells)
  effects <- with_unbounded(contrast_cells(y, cells, covariates, events), events == 0, events > 0)
  tibble(
    n = tabulate(cells$cell), events = events,
    !!!effect_columns(y, effects$estimate, effects$error), reference = effects$reference
  )
}
