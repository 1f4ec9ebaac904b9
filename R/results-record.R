# A result is a tibble whose attribute "about" records its search. Neither a record nor a shard ever
# holds the values of single samples.

# * `settings`: what was asked for: the `search`, its `order`, `test`, `top` and `permutations`.
# * `data`: from describe_data().
# * `run`: from describe_run(), and the `seconds` of the whole call.
# * `findings`: `n_significant`, and what else the verb found beside its rows.
# * `software`: the versions that made it.
new_record <- function(settings, data, run = list(), findings = list(),
                       software = software_versions()) {
  structure(
    list(
      format_version = format_version, settings = settings, data = data, run = run,
      findings = findings, software = software
    ),
    class = "swarmomics_record"
  )
}

# `...` is what only one verb has.
describe_data <- function(model, n_features, n_sets, ...) {
  list(
    outcome = summarise_outcome(model$y), adjusted_for = attr(model, "adjusted_for"),
    analysis = attr(model, "analysis"), is_slope = !vapply(model$terms, is.factor, NA),
    relatives = attr(model, "relatives"), n_features = n_features, n_sets = n_sets, ...
  )
}

describe_run <- function(search, found, n_sets, host) {
  effort <- found$effort
  c(
    list(evaluations = effort$evaluations, distinct_sets = min(effort$distinct_sets, n_sets)),
    host[c("threads", "kernel")], describe_steps(search, found)
  )
}

new_result <- function(table, record, class) {
  tibble::new_tibble(
    table, about = record, nrow = nrow(table), class = c(class, "swarmomics_result")
  )
}

# The `rank` and `strength` (-log10 p) of enough of some tests to draw them all. A table loses its
# ranks when rows are filtered out.
thinned_ranks <- function(strengths) {
  strengths <- sort(strengths, decreasing = TRUE)
  n <- length(strengths)
  ranks <- if (n > 0) sort(unique(c(round(n^seq(0, 1, length.out = 500)), evenly_spaced(n, 101))))
  list(rank = ranks, strength = strengths[ranks])
}

# A shard keeps its own time.
with_seconds <- function(result, seconds) {
  if (inherits(result, "swarmomics_result")) attr(result, "about")$run$seconds <- seconds
  result
}
