#' The sweep: a colony for sets of three to six
#'
#' For sets too many to test them all. Each ant of an IEACO colony draws all but one locus, and the
#' exhaustive search's kernel tries every last locus at once, at a small fraction of an ant's usual
#' cost for each set.
#'
#' The sweep first scans all pairs, and extends the best `seeds` one locus at a time. In every
#' iteration it also exchanges each member of its 50 best sets for every other locus. No ant repeats
#' work: one that would takes random loci instead. The joint test steers all of this, and `test`
#' ranks what is visited.
#'
#' It finds sets that have some signal in fewer of their members. A set with none is found only as
#' often as the share of sets covered, which [glance()][glance.swarmomics_result] reports.
#'
#' @param evaluations The number of sets to test, seeds included. By default 200 million, plus twice
#'   the number of pairs. Seeding takes at most half, and is skipped if the pairs alone need more.
#' @param seeds The most sets of each lower order to extend, if `evaluations` allows.
#' @param colony The colony, from [search_ieaco()] or [search_aco()]. `evaluations` takes the place
#'   of its `iterations`.
#' @inherit search_exhaustive return
#' @family searches
#' @examples
#' set.seed(1)
#' find_interactions(sim_snps, "status", 3, search_sweep(1e5), test = "joint", top = 3)
#' @export
search_sweep <- function(evaluations = NULL, seeds = 1e5, colony = search_ieaco(ants = 200)) {
  check_number(evaluations, 1, max_evaluations, whole = TRUE, allow_null = TRUE)
  check_number(seeds, 0, max_agents, whole = TRUE)
  is_colony <- inherits(colony, "swarmomics_search") && colony$name %in% c("ieaco", "aco")
  if (!is_colony || !is.null(colony$iterations)) {
    abort(
      "{.arg colony} must come from {.fn search_ieaco} or {.fn search_aco}, without
       {.arg iterations}."
    )
  }
  new_search("sweep", "sweep", evaluations = evaluations, seeds = seeds, colony = colony)
}

#' @export
complete_search.sweep_search <- function(search, study, call) {
  if (study$order == 2 || study$n_digits > 1) {
    abort(
      c(
        "The sweep takes sets of 3 to 6, of features with up to three levels.",
        i = if (study$order == 2) "For pairs, use {.code method = \"exhaustive\"}."
      ),
      call
    )
  }
  search$evaluations <- search$evaluations %||% (
    2e8 + 2 * count_sets(2, study$leads, study$partners)
  )
  search$colony <- complete_colony(search$colony, study, call)
  search
}

#' @export
search_seconds.sweep_search <- function(search, study) {
  search$evaluations * set_seconds(scan_of(study))
}

#' @export
with_budget.sweep_search <- with_budget.random_search
