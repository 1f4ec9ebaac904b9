#' Summarise a result
#'
#' `tidy()` gives a result's rows as a plain tibble. `glance()` describes the search in one row.
#'
#' @param x A result of [find_interactions()] or [rank_genes()].
#' @param ... Must be empty.
#' @returns A tibble. That of `glance()` has:
#' * `method`, `test`, `order`: the settings.
#' * `family`, `n`, `n.cases`, `n.controls`, `n.events`, `n.features`: the data searched. A count is
#'   `NA` where the family has no such thing.
#' * `n.significant`: the rows kept with `p.adjusted` at most 0.05.
#' * `evaluations`: the sets scored, repeats included.
#' * `distinct.sets`, `possible.sets`, `coverage`: the different sets among those, all that there
#'   are, and the ratio of the two. Beyond three million, a stochastic search's distinct sets are an
#'   estimate, good to about 0.1%. A sweep's are always an estimate, and its evaluations include its
#'   seeds.
#' * `seconds`, `threads`, `kernel`: the time of the whole call, and what it ran on.
#' * `version`: that of swarmomics.
#' @examples
#' hits <- find_interactions(sim_snps, "status", top = 3)
#' tidy(hits)
#' glance(hits)
#' @export
glance.swarmomics_result <- function(x, ...) {
  check_dots_empty(...)
  record <- search_record(x)
  run <- record$run
  tibble(
    method = record$settings$search$name,
    test = record$settings$test %||% NA_character_,
    order = as.integer(record$settings$order),
    family = record$data$outcome$family,
    !!!utils::modifyList(no_counts, record$data$outcome$counts),
    n.features = record$data$n_features,
    n.significant = as.integer(record$findings$n_significant %||% NA),
    evaluations = run$evaluations,
    distinct.sets = run$distinct_sets,
    possible.sets = record$data$n_sets,
    coverage = run$distinct_sets / record$data$n_sets,
    !!!run[c("seconds", "threads", "kernel")],
    version = record$software[["swarmomics"]] %||% NA_character_
  )
}

no_counts <- lapply(c(n = NA, n.cases = NA, n.controls = NA, n.events = NA), as.integer)

#' @rdname glance.swarmomics_result
#' @export
tidy.swarmomics_result <- function(x, ...) {
  check_dots_empty(...)
  tibble::new_tibble(c(x), nrow = nrow(x))
}

#' Look inside a colony or a swarm
#'
#' @inheritParams glance.swarmomics_result
#' @returns
#' `iteration_trace()` gives a tibble with a row for each `iteration`. For a colony or a sweep:
#' * `entropy`: of the pheromone before the ants draw, in bits.
#' * `feedback`: `"positive"` or `"negative"`.
#' * `iteration.score`, `best.score`: the highest chi-square in this iteration, and so far. A sweep
#'   takes off the degrees of freedom, and epiACO has its own score.
#'
#' For a swarm:
#' * `inertia`: `NA` on a complete network.
#' * `n.global`, `n.fully.informed`, `n.best.neighbour`, `n.group`: the particles that moved by each
#'   rule.
#' * `best.score`, `mean.score`: the highest and the mean fitness of the personal bests.
#'
#' `swarm_network()` gives the final network of DSFPSO, SF-PSO or SIPSO, as a tibble with a row for
#' each link: `from` (the particle that joined), `to` and `iteration`.
#' @examples
#' set.seed(1)
#' iteration_trace(find_interactions(sim_snps, "status", method = "ieaco"))
#'
#' genes <- rank_genes(sim_omics, sim_stage, method = "dsfpso", particles = 100)
#' iteration_trace(genes)
#' swarm_network(genes)
#' @export
iteration_trace <- function(x) part_of_run(x, "trace", "iterations to trace")

#' @rdname iteration_trace
#' @export
swarm_network <- function(x) part_of_run(x, "network", "network")

part_of_run <- function(x, part, words, call = caller_env()) {
  record <- search_record(x, call)
  record$run[[part]] %||% abort("Method {.val {record$settings$search$name}} has no {words}.", call)
}

# A line of text for each fact about the model.
describe_model <- function(record, listed = \(names) cli::format_inline("{some(names)}")) {
  data <- record$data
  is_slope <- data$is_slope
  n_strong <- length(data$strong)
  c(
    data$outcome$text,
    if (length(data$adjusted_for) > 0) paste("Adjusted for", listed(data$adjusted_for)),
    if (n_strong > 0) {
      sprintf("Adjusted for %s: %s", count_of(n_strong, "strong SNP"), listed(data$strong))
    },
    data$relatives,
    if (isFALSE(data$analysis$safeguards)) "Without safeguards",
    if (any(is_slope)) paste("As slopes:", listed(names(which(is_slope)))),
    if (!all(is_slope)) paste("As categories:", listed(names(which(!is_slope))))
  )
}

cat_model <- function(record) for (line in describe_model(record)) cat_line("{line}")

cat_search <- function(record) {
  cat_model(record)
  coverage <- format(100 * record$run$distinct_sets / record$data$n_sets, digits = 2)
  cat_line(
    "Method {record$settings$search$name}: {count_of(record$run$evaluations, 'evaluation')},
     covering {coverage}% of the sets"
  )
}

describe_significant <- function(record, noun) {
  n <- record$settings$permutations
  correction <- if (n > 0) count_of(n, "permutation") else "Bonferroni's correction"
  count <- count_of(record$findings$n_significant, noun)
  bound <- if (isTRUE(record$findings$is_cut_off)) "more than " else ""
  sprintf("Significant at %s after %s: %s%s", significance_level, correction, bound, count)
}

cat_significant <- function(record, noun) cat_line("{describe_significant(record, noun)}")
