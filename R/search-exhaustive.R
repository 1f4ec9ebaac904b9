#' The exhaustive search and its random control
#'
#' `search_exhaustive()` tests every set, so its best rows are the true best. `search_random()`
#' tests sets drawn uniformly: a colony or a swarm is only useful where it beats this control at
#' the same number of evaluations.
#'
#' @param evaluations The number of sets to draw. By default, as many as [search_ieaco()] makes.
#' @returns A search, for the `method` of [find_interactions()] or [rank_genes()].
#' @family searches
#' @examples
#' find_interactions(sim_snps, "status", method = search_exhaustive(), top = 3)
#'
#' set.seed(1)
#' glance(find_interactions(sim_snps, "status", method = search_random(evaluations = 2000)))
#' @export
search_exhaustive <- function() {
  new_search("exhaustive", "exhaustive")
}

#' @rdname search_exhaustive
#' @export
search_random <- function(evaluations = NULL) {
  check_number(evaluations, 1, max_evaluations, whole = TRUE, allow_null = TRUE)
  new_search("random", "random", evaluations = evaluations)
}

#' @export
complete_search.exhaustive_search <- function(search, study, call) {
  if (study$n_sets > max_exhaustive_sets) {
    abort(
      c(
        "The {format_count(study$n_sets)} sets of {study$order} are too many to test them all.",
        i = "The limit is {format_count(max_exhaustive_sets)}. Use {.code method = \"sweep\"}, or
             fewer SNPs."
      ),
      call
    )
  }
  search
}

#' @export
search_seconds.exhaustive_search <- function(search, study) {
  if (study$n_digits > 1 && study$order > 2) {
    return(study$n_sets * scattered_seconds(study))
  }
  # A pair of wide features has up to seven times the cells.
  study$n_digits^2 * scan_seconds(scan_of(study), study[["top"]] %||% 1)
}

#' @export
complete_search.random_search <- function(search, study, call) {
  search$evaluations <- search$evaluations %||% colony_evaluations(length(study$names))
  search
}

#' @export
search_seconds.random_search <- function(search, study) {
  search$evaluations * scattered_seconds(study)
}

#' @export
with_budget.random_search <- function(search, evaluations, n_snps) {
  utils::modifyList(search, list(evaluations = evaluations))
}
