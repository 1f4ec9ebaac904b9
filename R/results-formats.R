# Reading the records that any release has saved.

search_record <- function(x, call = caller_env()) {
  optional_record(x, call) %||% abort(
    "{.arg x} must be a result of {.fn find_interactions} or {.fn rank_genes}, not
     {describe_value(x)}.",
    call
  )
}

optional_record <- function(x, call = caller_env()) {
  about <- attr(x, "about", exact = TRUE)
  if (!is.null(about) && !inherits(x, "swarmomics_power")) as_record(about, call)
}

as_record <- function(about, call = caller_env()) {
  check_format_version(about$format_version, call)
  if (about$format_version == 1) record_from_format_1(about) else about
}

is_of_first_version <- function(record) identical(record$software[["swarmomics"]], "0.1.0")

# Format 1 was one flat list, of a binary outcome.
record_from_format_1 <- function(about) {
  fields <- function(...) about[intersect(c(...), names(about))]
  outcome <- summarise_classes(about$outcome, about$n_cases, about$n_controls)
  new_record(
    c(list(search = as_engine_class(about$search)), fields("order", "test", "top", "permutations")),
    c(list(outcome = outcome, analysis = new_analysis(related = "ignore")), fields(
      "adjusted_for", "n_features", "n_sets", "uses_sex", "cohort", "arguments", "layer_sizes",
      "genes"
    )),
    fields(
      "evaluations", "distinct_sets", "threads", "kernel", "trace", "pheromone", "network",
      "seconds"
    ),
    fields("n_significant", "is_cut_off", "n_conditional", "alleles", "feature_scores", "sets"),
    c(swarmomics = "0.1.0")
  )
}
