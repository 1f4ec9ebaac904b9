# How many of the best sets score the genes, for searches without personal bests.
n_scored_sets <- 1000

#' Rank disease genes from omics data
#'
#' Searches sets of features for those most informative of a two-class outcome, and scores each gene
#' by how high and how often its features stand among them.
#'
#' # Levels
#'
#' Each feature is first sorted into at most three levels, without looking at the outcome. A feature
#' with up to three values keeps them. Copy-number calls from -2 to 2 become loss, neutral and gain.
#' Anything else is cut into thirds, with equal values kept together.
#'
#' # The gene score
#'
#' The sets are a swarm's personal bests, or another search's 1000 best by the joint test. Written
#' out from best to worst, their members form a list of `n` entries. Entry `i` scores
#' `(n / i) * (n - i + 1)`, and a gene scores the sum of its entries. The members of a set, and sets
#' of equal fitness, share their entries' scores evenly.
#'
#' The score measures joint association, so a gene can rank high as the passenger of a strong one.
#' It is not a test: data without any signal still gives a full list.
#'
#' @param x Anything that [as_omics()] takes, or an [omics] object.
#' @param outcome A vector named by sample ID, a data frame of IDs and values, or the name of a
#'   column of a wide table. An unnamed vector needs every layer to have the same samples in the
#'   same order.
#' @param method `"dsfpso"`, `"pso"`, `"ieaco"`, `"aco"`, `"random"` or `"exhaustive"`, or a search
#'   such as [search_dsfpso()]. `"auto"` is `"dsfpso"`.
#' @param order The number of features in a set, from 2 to 6.
#' @param weighting `"reciprocal"` scores entries as above. `"linear"` scores entry `i` as
#'   `n - i + 1`.
#' @param distinct_sets Whether a set that several particles hold counts only once.
#' @param top The number of rows to keep. By default all.
#' @inheritParams find_interactions
#' @inheritParams as_omics
#' @returns A tibble with a row for each gene that the sets hold, best first:
#' * `gene`, `rank`, `score`: equal scores share a rank.
#' * `layers`: those in which the gene scored, separated by commas.
#' * `best.feature`: its feature with the highest score.
#' * `p.value`, `p.adjusted`: `NA`, as the score has no known distribution.
#'
#' [feature_sets()] gives the sets behind the scores.
#' @examples
#' set.seed(1)
#' genes <- rank_genes(sim_omics, sim_stage, method = "dsfpso", particles = 300)
#' genes
#' feature_sets(genes)
#' @export
rank_genes <- function(x, outcome = NULL, method = "auto", order = 2, ..., genes = NULL,
                       case = NULL, weighting = "reciprocal", distinct_sets = FALSE, top = NULL,
                       threads = NULL) {
  started <- Sys.time()
  check_number(order, 2, max_order, whole = TRUE)
  check_number(top, 1, max_top, whole = TRUE, allow_null = TRUE)
  check_choice(weighting, c("reciprocal", "linear"))
  check_flag(distinct_sets)
  search <- as_search(method, list(...), auto = function() "dsfpso")
  host <- new_host("Searching", threads)

  is_column <- rlang::is_string(outcome)
  known_ids <- if (!is_column && !is.null(outcome)) {
    as_identified_table(outcome, "outcome", current_env())$ids
  }
  omics <- import_omics(x, genes, if (is_column) outcome, known_ids)
  if (!is_column && !is.null(outcome) && is.null(known_ids)) {
    check_layers_aligned(omics)
  }
  outcome <- resolve_model(omics, outcome, case)
  layer_sizes <- vapply(omics$rows, \(rows) sum(!is.na(rows[outcome$rows])), 1L)
  binned <- pack_omics(omics, outcome$rows, host)
  outcome$rows <- seq_along(outcome$rows)
  study <- new_study(
    binned$packed, length(outcome$rows), binned$features$feature, outcome, order,
    noun = "feature"
  )
  search <- complete_search(search, study, current_env())

  is_swarm <- search$engine == "swarm"
  found <- run_search(
    study, search, if (!is_swarm) list(new_ranking("joint", n_scored_sets)) else list(), host
  )
  report <- if (is_swarm) found$bests else found$rankings[[1]]
  fitness <- if (is_swarm) found$best_fitness else -report$joint$log_p / log(10)
  kept <- order(-fitness)
  if (distinct_sets) {
    kept <- kept[!duplicated(report$sets[kept, , drop = FALSE])]
  }
  sets <- report$sets[kept, , drop = FALSE]
  ranking <- score_genes(sets, fitness[kept], binned$features, weighting)
  if (nrow(ranking) < (top %||% 0)) {
    inform("The search's sets hold only {count_of(nrow(ranking), 'gene')}, fewer than {.arg top}.")
  }

  about <- describe_search(study, search, outcome, found, host, started)
  about$layer_sizes <- layer_sizes
  about$n_genes <- length(unique(binned$features$gene))
  about$sets <- as_tibble(c(
    member_columns(sets, binned$features$feature, "feature"),
    member_columns(sets, binned$features$gene, "gene"),
    list(n = report$n[kept], information = report$information[kept], fitness = fitness[kept])
  ))
  new_result(utils::head(ranking, top %||% nrow(ranking)), about, "swarmomics_genes")
}

check_layers_aligned <- function(omics, call = caller_env()) {
  if (!all(vapply(omics$rows, identical, NA, seq_len(nrow(omics))))) {
    abort(
      "{.arg outcome} must be named by sample ID, as the layers differ in their samples or their
       order.",
      call
    )
  }
}

#' The feature sets behind a gene ranking
#'
#' @param x A result of [rank_genes()].
#' @returns A tibble with a row for each set, best first. A swarm has one for each particle.
#' * `feature1`, `feature2`, ... and `gene1`, `gene2`, ...: the members.
#' * `n`: the samples that have them all.
#' * `information`: their mutual information with the outcome, in bits.
#' * `fitness`: what the sets are ordered by. For a swarm, see [search_dsfpso()]; for the other
#'   searches, -log10 of the joint test's p-value.
#' @examples
#' set.seed(1)
#' feature_sets(rank_genes(sim_omics, sim_stage, method = "pso", particles = 100))
#' @export
feature_sets <- function(x) {
  search_record(x)[["sets"]] %||% abort("{.arg x} must be a result of {.fn rank_genes}.")
}

#' @export
print.swarmomics_genes <- function(x, ...) {
  about <- search_record(x)
  cat_line(
    "Genes ranked by sets of {about$order} among {count_of(about$n_features, 'feature')} of
     {count_of(about$n_genes, 'gene')}"
  )
  cat_search(about)
  cat_line("Samples by layer: {toString(paste(names(about$layer_sizes), about$layer_sizes))}")
  print_table(x, ...)
  invisible(x)
}
