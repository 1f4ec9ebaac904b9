#' One row for each region or group of genes that vary together
#'
#' A lost chromosome arm puts hundreds of genes at the top of a ranking, all for one reason. Going
#' down the ranking, each gene joins the first lead whose best feature is correlated with its own,
#' or else becomes a lead.
#'
#' The correlation is that of the features' ranks. Some of it must remain beside the outcome and the
#' covariates, at a level that is significant among all the genes, so that genes are not joined by
#' chance, or just because both differ between the classes. A lead is its group's best gene, which
#' need not be the cause.
#'
#' @param x The data that was ranked: anything that [as_omics()] takes.
#' @param result A result of [rank_genes()] or [test_genes()], or some of its rows.
#' @param r2 A number: the least squared correlation with a lead. By default 0.25 for measurements,
#'   which are noisy, and 0.5 for calls, as separate regions are often lost together.
#' @param outcome,covariates,subject As in [rank_genes()]. By default the ranking's, if those were
#'   columns of the sample information. Without an outcome, the ranking's rough summary of its
#'   genes' correlations stands in, with a message. That joins only closely correlated genes.
#' @inheritParams rank_genes
#' @returns The rows of the leads, best first, with two more columns:
#' * `n.clumped`: the size of the group.
#' * `clumped`: its genes from the lead down, as a [list column][list_columns].
#'
#' Genes that could not be tested are left out.
#' @examples
#' genes <- rank_genes(sim_omics, sim_stage)
#' clump_genes(sim_omics, genes, outcome = sim_stage)
#' @export
clump_genes <- function(x, result, r2 = NULL, outcome = NULL, covariates = NULL, genes = NULL,
                        subject = NULL, threads = NULL) {
  call <- current_env()
  check_columns(result, c("gene", "best.feature"), "rank_genes")
  check_number(r2, 0, 1, allow_null = TRUE)
  host <- new_host("Clumping", threads)
  record <- optional_record(result)
  rank <- result[["rank"]] %||% result[["p.value"]] %||% seq_len(nrow(result))
  result <- result[order(replace(rank, is.na(result$best.feature), NA), na.last = NA), ]
  study <- open_clump_study(x, genes, record, outcome, covariates, subject, call)
  features <- locate_features(result$best.feature, study$omics, call)
  samples <- study$model$rows %||% seq_len(nrow(study$omics))
  prepared <- layers_among(study$omics, samples)
  columns_beside <- \(design) sketch_features(prepared, features, design, without_progress(host))
  if (is.null(r2)) {
    calls_of <- function(part) are_calls(part$values[, part$columns, drop = FALSE])
    r2 <- ifelse(c(by_layer_part(prepared, features, 1, calls_of)) == 1, 0.5, 0.25)
  }
  n <- length(samples)
  plain <- list(outcomes = matrix(0, n), covariates = matrix(0, n, 0), groups = rep(1L, n))
  ways <- list(new_likeness(columns_beside(plain), 1, r2))
  if (!is.null(study$model)) {
    design <- whole_design(study$model)
    ways[[2]] <- new_likeness(columns_beside(design), ncol(design$covariates) + max(design$groups))
  } else if (!is.null(record$findings$sketches)) {
    ways[[2]] <- recorded_likeness(record, result$gene)
  }
  lead <- find_leads_cpp(ways, host)
  # Identical features that match the outcome exactly have nothing left to correlate by.
  first <- match(result[["block"]], result[["block"]], incomparables = NA)
  lead[which(first > 0)] <- lead[first[which(first > 0)]]
  with_clumps(result, split(seq_along(lead), lead), result$gene)
}

# Each column needs `r2`, and what it is unlikely to reach with any unrelated one. `n_terms` have
# been taken out of them.
new_likeness <- function(columns, n_terms, r2 = 0) {
  df <- pmax(1, colSums(columns != 0) - n_terms - 1)
  by_chance <- chance_r2(significance_level / max(1, ncol(columns)), unique(df))
  list(columns = columns, least_r2 = pmax(r2, by_chance[match(df, unique(df))]))
}

chance_r2 <- function(level, df) stats::qbeta(level, 1 / 2, df / 2, lower.tail = FALSE)

# Sketches are too short to pass a correction for every gene, and their bytes round them.
recorded_likeness <- function(record, genes) {
  columns <- t(read_sketches(record, genes))
  least <- min(chance_r2(1e-3, max(1, nrow(columns) - 1)), 0.95)
  list(columns = columns, least_r2 = rep(least, length(genes)))
}

# Clumps are of use without the ranking's `model`, so what it does not remember is done without.
open_clump_study <- function(x, genes, record, outcome, covariates, subject, call) {
  known <- lapply(record$data$arguments, \(value) if (anyNA(value)) character() else value)
  arguments <- list(
    outcome = outcome %||% known$outcome, covariates = covariates %||% known$covariates,
    strata = known$strata, subject = subject
  )
  was_found <- length(known) > 0 && is.null(known$outcome)
  if (length(arguments$outcome) > 0 || was_found) {
    return(reopen_ranking(x, genes, record, arguments, list(), call))
  }
  inform(c(
    "The ranking does not store its outcome, so what genes share beyond it is known only roughly.",
    i = "Give {.arg outcome} for exact clumps."
  ))
  list(omics = import_omics(x, genes, call = call))
}
