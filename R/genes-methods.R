# What the engines differ in when they rank genes. The defaults are those of the searches for sets.

# A list of `genes`, their `feature_scores`, the `sets` behind them, what the search `found` among
# its `n_sets`, and the `search` with its parameters complete.
rank_features <- function(search, prepared, model, settings, host, call) UseMethod("rank_features")

# On one thread.
ranking_seconds <- function(search, prepared, model, order, call) UseMethod("ranking_seconds")

#' @export
ranking_seconds.default <- function(search, prepared, model, order, call) {
  study <- feature_study(prepared, model, order, seq_len(nrow(prepared$features)), call = call)
  search_seconds(complete_search(search, study, call), study)
}

#' @export
ranking_seconds.exhaustive_search <- function(search, prepared, model, order, call) {
  choose(length(prepared$distinct), order) * set_seconds(list(
    n_samples = nrow(model), order = order, test = "joint", costs = scan_costs(model$y),
    n_outcomes = length(core_outcomes(model$y)), is_adjusted = ncol(model$terms) > 0,
    has_missing = FALSE
  ))
}

#' @export
ranking_seconds.own_search <- function(search, prepared, model, order, call) {
  pairs <- if (search$name == "auto") ranking_seconds(search_exhaustive(), prepared, model, order)
  sum(pairs, ranking_seconds.sparse_search(search, prepared, model))
}

#' @export
ranking_seconds.sparse_search <- function(search, prepared, model, order, call) {
  1e-6 * length(prepared$distinct) * nrow(model)
}

# The arguments of rank_genes() that have no meaning for it.
unused_arguments <- function(search) UseMethod("unused_arguments")

#' @export
unused_arguments.default <- function(search) character()

#' @export
unused_arguments.own_search <- function(search) c("order", "distinct_sets", "weighting")

#' @export
unused_arguments.sparse_search <- function(search) c("order", "distinct_sets")

#' @export
unused_arguments.component_search <- function(search) {
  c(NextMethod(), "permutations", "covariates", "strata")
}

# Whether its scores are -log10 p-values.
is_tested <- function(search) inherits(search, "own_search")
