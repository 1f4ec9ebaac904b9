#' Test genes for over-representation in gene sets
#'
#' Tests whether each set holds more of the chosen genes than chance would put there. The background
#' is the genes that were measured: against the whole genome, any genes from a cancer panel would
#' look enriched for cancer. Genes that are in no set are left out of the list and of the background
#' alike.
#'
#' # Correlated genes
#'
#' The hypergeometric test takes genes to be independent. Co-expressed genes, and neighbours that
#' share their copy number, rise in a ranking together, so by that test even a ranking of noise is
#' often enriched. A ranking therefore keeps a summary of how its genes vary together, beside the
#' outcome and the covariates. The log of a set's hypergeometric p-value is divided by the factor by
#' which correlation inflates the variance of its count. That is judged on the set and on its hits,
#' and the larger counts.
#'
#' Where the hits' own p-values are too small for chance under any correlation, the only question is
#' whether they gather in the set. Then just near copies (a correlation of 0.9) count as one.
#'
#' A plain list of genes has only the hypergeometric test. So has a ranking that was read from a
#' file, which needs `background` and gives its significant or `top` genes.
#'
#' # Filtered rankings
#'
#' `top` counts the rows that are left. Without `top`, a ranking that was cut down to its better
#' genes, as by `head()` or by `fdr`, is tested whole. One that still reaches into the worst
#' quarter, as after a filter on `direction`, gives its significant genes.
#'
#' @param x A result of [rank_genes()], or a character vector of genes. Symbols match in any letter
#'   case. Entrez and Ensembl IDs work too, and org.Hs.eg.db links them to sets that name their
#'   genes otherwise.
#' @param sets `"GO"` (biological processes), `"GO:MF"`, `"GO:CC"` or `"KEGG"`, which need the
#'   Bioconductor packages org.Hs.eg.db and GO.db; the path of a GMT file; or a named list of genes.
#'   The KEGG pathways in org.Hs.eg.db date from 2011, and have no names there.
#' @param top For a result: how many of its best genes are tested, with those that tie with the
#'   last. By default the significant ones.
#' @param background The genes that `x` was chosen from. For a result, by default those that it
#'   could rank.
#' @param size Two numbers: the least and the most background genes in a set that is tested.
#' @returns A tibble with a row for each set tested, best first:
#' * `term`, `description`: the set.
#' * `n.set`, `n.hits`, `expected`: its genes in the background, those of them in the list, and how
#'   many chance would put there.
#' * `fold`: `n.hits` over `expected`.
#' * `p.value`, `p.adjusted`, `fdr`: the last two by Holm's and by Benjamini and Hochberg's method.
#' * `p.hypergeometric`: the p-value if genes were independent, which most tools report.
#' * `genes`: the hits, as a [list column][list_columns].
#' @examples
#' genes <- rank_genes(sim_omics, sim_stage)
#' sets <- list(early = sprintf("GENE%03d", 1:15), late = sprintf("GENE%03d", 16:120))
#' enrich_genes(genes, sets)
#' @export
enrich_genes <- function(x, sets = "GO", top = NULL, background = NULL, size = c(5, 500)) {
  call <- current_env()
  check_range(size, 0, Inf)
  chosen <- chosen_genes(x, top, call)
  record <- if (is.data.frame(x)) optional_record(x)
  background <- background %||% setdiff(record$data$genes, record$findings$untested)
  if (!is.atomic(background) || length(background) == 0) {
    abort(c(
      "{.arg background} is needed: all the genes that were measured.",
      i = if (is.data.frame(x)) "A table that was read from a file does not remember them."
    ))
  }
  if (is.data.frame(x) && is.null(record)) {
    inform("This table has lost its genes' correlations, so they are taken to be independent.")
  }
  background <- as_text(background)
  background <- background[!duplicated(toupper(background))]
  outside <- chosen[!toupper(chosen) %in% toupper(background)]
  if (length(outside) > 0) {
    abort("{.arg background} lacks {.val {some(outside)}}.")
  }

  members <- as_gene_sets(sets, background, call)
  members$gene <- match_genes(members$gene, background)
  members <- vctrs::vec_unique(members[!is.na(members$gene), ])
  if (nrow(members) == 0) {
    abort(
      "No set holds any of the genes, such as {.val {some(background, 3)}}. Are both named by
       symbol?"
    )
  }
  is_chosen <- toupper(background) %in% toupper(chosen)
  tested <- test_over_representation(members, is_chosen, size)
  log_p <- if (is.null(record)) tested$log_p else calibrate_sets(tested, x, record, background)
  enrichment_table(tested, log_p, background)
}

# The position of each of `genes` in `table`, which may name its genes in another way.
match_genes <- function(genes, table) {
  distinct <- unique(genes)
  names <- lapply(list(distinct, table), without_version)
  if (differ_in_naming(unlist(names), rep(1:2, lengths(names)))) {
    names <- lapply(names, with_symbols, human_gene_links())
  }
  match(toupper(names[[1]]), toupper(names[[2]]))[match(genes, distinct)]
}

chosen_genes <- function(x, top, call) {
  check_number(top, 1, max_top, whole = TRUE, allow_null = TRUE, call = call)
  if (is.atomic(x) && is.null(top)) {
    return(as_text(x))
  }
  if (!is.data.frame(x) || !all(c("gene", "rank", "p.adjusted") %in% names(x))) {
    abort(
      c(
        "{.arg x} must be a result of {.fn rank_genes}, with its {.field gene}, {.field rank} and
         {.field p.adjusted}.",
        i = if (is.atomic(x)) "Give a vector of genes without {.arg top}."
      ),
      call
    )
  }
  is_chosen <- if (!is.null(top)) {
    rank(x$rank, na.last = "keep", ties.method = "min") <= top
  } else if (is_cut_to_best(x)) {
    inform("Testing all {count_of(nrow(x), 'gene')} of the filtered ranking.")
    !is.na(x$rank)
  } else {
    x$p.adjusted <= significance_level
  }
  if (!any(is_chosen, na.rm = TRUE)) {
    abort("No gene is significant. Set {.arg top} to test the best ones anyway.", call)
  }
  as_text(x$gene[which(is_chosen)])
}

is_cut_to_best <- function(ranking) {
  record <- optional_record(ranking)
  n_ranked <- length(record$data$genes) - length(record$findings$untested)
  nrow(ranking) > 0 && isTRUE(nrow(ranking) < record$findings$n_rows) &&
    max(ranking$rank, 0, na.rm = TRUE) <= 0.75 * n_ranked
}

# A row for each set of the right `size`, with its `members` and `hits` as positions in the
# background.
test_over_representation <- function(members, is_chosen, size) {
  annotated <- unique(members$gene)
  n_chosen <- sum(is_chosen[annotated])
  term <- factor(members$term, unique(members$term))
  sets <- members[!duplicated(term), c("term", "description")]
  sets$members <- unname(split(members$gene, term))
  sets <- sets[lengths(sets$members) >= size[[1]] & lengths(sets$members) <= size[[2]], ]
  sets$hits <- lapply(sets$members, \(genes) genes[is_chosen[genes]])
  n_set <- lengths(sets$members)
  sets$expected <- n_set * n_chosen / length(annotated)
  sets$log_p <- stats::phyper(
    lengths(sets$hits) - 1, n_set, length(annotated) - n_set, n_chosen, lower.tail = FALSE,
    log.p = TRUE
  )
  sets
}

enrichment_table <- function(tested, log_p, background) {
  n_hits <- lengths(tested$hits)
  sets <- tibble(
    tested[c("term", "description")],
    n.set = lengths(tested$members), n.hits = n_hits, expected = tested$expected,
    fold = ifelse(n_hits > 0, n_hits / tested$expected, 0),
    p.value = exp(log_p),
    p.adjusted = stats::p.adjust(exp(log_p), "holm"), fdr = stats::p.adjust(exp(log_p), "BH"),
    p.hypergeometric = exp(tested$log_p),
    genes = list_column(lapply(tested$hits, \(hits) background[hits]))
  )
  sets <- sets[order(log_p, tested$log_p, sets$term, method = "radix"), ]
  tibble::new_tibble(sets, class = "swarmomics_enrichment")
}
