# A search is a method's `name` and parameters. Its class is its engine, and what engines differ in
# is a method of the generics here.

new_search <- function(name, engine, ...) as_engine_class(list(name = name, engine = engine, ...))

as_engine_class <- function(search) {
  shared <- switch(search$engine,
    colony = c("pheromone", "published"), sweep = "pheromone", swarm = "published",
    lasso = "sparse", component = "sparse"
  )
  structure(search, class = paste0(c(search$engine, shared, "swarmomics"), "_search"))
}

is_exhaustive <- function(search) inherits(search, "exhaustive_search")

# Fills in the parameters whose defaults depend on the data, and refuses data that it cannot search.
complete_search <- function(search, study, call) UseMethod("complete_search")

# For a complete search, on one thread.
search_seconds <- function(search, study) UseMethod("search_seconds")

# The search, with parameters that make it spend `evaluations`.
with_budget <- function(search, evaluations, n_snps) UseMethod("with_budget")

#' @export
with_budget.default <- function(search, evaluations, n_snps) search

# What a result keeps of the way to its sets: a `trace`, `pheromone` or a `network`.
describe_steps <- function(search, found) UseMethod("describe_steps")

#' @export
describe_steps.default <- function(search, found) list()

# Whether the method's own last step would report each row of `sets`. NULL if it has no such step.
selected_sets <- function(search, sets, is_significant, candidates) UseMethod("selected_sets")

#' @export
selected_sets.default <- function(search, sets, is_significant, candidates) NULL

# The tests that every row reports, and that `kind` sums up.
kind_tests <- c("interaction", "joint", "conditional")

choose_test <- function(test, order, search, call = caller_env()) {
  check_choice(test, c("auto", kind_tests, "pattern"), call = call)
  if (test == "pattern" && order != 2) {
    abort("The pattern test takes pairs, not {.code order = {order}}.", call)
  }
  if (test != "auto") test else if (inherits(search, "published_search")) "joint" else "interaction"
}

#' @export
print.swarmomics_search <- function(x, ...) {
  cat_line("<search> {x$name}")
  for (name in setdiff(names(x), c("name", "engine"))) {
    value <- if (is.list(x[[name]])) x[[name]]$name else x[[name]]
    cat_line("{name}: {some(value %||% 'from the data', 4)}")
  }
  invisible(x)
}

exact_effort <- function(n_sets) list(effort = list(evaluations = n_sets, distinct_sets = n_sets))
