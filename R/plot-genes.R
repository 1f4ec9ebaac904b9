#' Plot gene rankings
#'
#' * `plot_gene_layers()` shows what each layer gives the best genes. That is the sum of its
#'   features' scores, or for the default method and `"univariate"`, -log10 of its best p-value
#'   before the correction for the gene's number of features.
#' * `plot_volcano()` shows each gene's `estimate` against its p-value, and names the best. Layers
#'   differ in their units, so each has a panel, of the genes whose best feature it holds.
#' * `plot_overlap()` counts the genes that each two rankings share among their best. On the
#'   diagonal are those that no other ranking has.
#' * `plot_enrichment()` shows the best gene sets.
#'
#' @param x A result of [rank_genes()]; for `plot_enrichment()`, of [enrich_genes()].
#' @param rankings A named list of results of [rank_genes()], or of genes from best to worst.
#' @param top The number of rows to use; for `plot_volcano()`, to name.
#' @returns A ggplot.
#' @family plots
#' @examples
#' set.seed(1)
#' genes <- rank_genes(sim_omics, sim_stage)
#' plot_gene_layers(genes, top = 10)
#' plot_volcano(genes)
#'
#' swarm <- rank_genes(sim_omics, sim_stage, method = "pso")
#' plot_overlap(list(default = genes, pso = swarm), top = 10)
#'
#' sets <- list(early = sprintf("GENE%03d", 1:15), late = sprintf("GENE%03d", 16:120))
#' plot_enrichment(enrich_genes(genes, sets))
#' @export
plot_gene_layers <- function(x, top = 20) {
  check_number(top, 1, 1000, whole = TRUE)
  check_columns(x, "gene", "rank_genes")
  record <- search_record(x)
  genes <- utils::head(x$gene, top)
  scores <- record$findings$feature_scores
  scores <- scores[scores$gene %in% genes, ]
  if (NROW(scores) == 0) {
    return(empty_plot("No scores to show"))
  }
  has_p <- is_tested(record$settings$search)
  cells <- vctrs::vec_split(scores$score, scores[c("gene", "layer")])
  cells <- tibble(cells$key, score = abs(vapply(cells$val, if (has_p) max else sum, 1)))
  cells$gene <- factor(cells$gene, rev(genes))
  cells$layer <- factor(cells$layer, names(record$data$layer_sizes))
  cells$label <- formatC(cells$score, digits = as.integer(has_p), format = "f", big.mark = ",")
  ggplot(cells, aes(.data$layer, .data$gene, fill = .data$score)) +
    ggplot2::geom_tile(width = 1, height = 1, colour = "white") +
    ggplot2::geom_text(aes(label = .data$label), size = 3) +
    ggplot2::scale_x_discrete(NULL, drop = FALSE, position = "top") +
    fill_scale(
      name = if (has_p) "-log10 p" else "Score", labels = format_count, limits = c(0, NA)
    ) +
    labs(y = NULL) +
    plot_theme(panel.grid = ggplot2::element_blank())
}

#' @rdname plot_gene_layers
#' @export
plot_volcano <- function(x, top = 10) {
  check_number(top, 0, 1000, whole = TRUE)
  record <- search_record(x)
  if (inherits(x, "swarmomics_tested_genes") && all(c("p.value", "partner") %in% names(x))) {
    x$score <- -log10(pmax(x$p.value, .Machine$double.xmin))
    x$evidence <- ifelse(is.na(x$partner), "own effect", "interaction")
  }
  if (!all(c("gene", "score", "p.adjusted", "estimate", "evidence") %in% names(x))) {
    abort("{.arg x} must have estimates. Rank again, by {.val auto} or {.val univariate}.")
  }
  # A mutation whose few carriers have no event has no finite hazard ratio.
  is_unbounded <- record$data$outcome$family == "survival" & x$p.adjusted == 1 &
    (x[["std.error"]] %||% 0) > unbounded_error
  genes <- tidy(x)[!is.na(x$estimate) & !is.na(x$score) & !is_unbounded %in% TRUE, ]
  if (nrow(genes) == 0) {
    return(empty_plot("No estimates to show"))
  }
  scores <- record$findings$feature_scores
  scores <- scores[order(-scores$score), ]
  layers <- scores$layer[match(genes$gene, scores$gene)]
  genes$layer <- factor(layers, names(record$data$layer_sizes))
  genes$verdict <- ifelse(genes$p.adjusted <= significance_level, genes$evidence, "no")
  colours <- c(`own effect` = "blue", interaction = "red", no = "grey")
  ggplot(genes, aes(.data$estimate, .data$score)) +
    ggplot2::geom_point(aes(colour = .data$verdict), size = 1, alpha = 0.7) +
    ggplot2::geom_text(
      aes(label = .data$gene), utils::head(genes, top), size = 3, vjust = -0.6, check_overlap = TRUE
    ) +
    ggplot2::facet_wrap(~layer, scales = "free_x") +
    ggplot2::scale_x_continuous(
      expand = ggplot2::expansion(0.2), n.breaks = 4,
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::coord_cartesian(clip = "off") +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.02, 0.08))) +
    ggplot2::scale_colour_manual(
      "Significant", values = rlang::set_names(palette[colours], names(colours))
    ) +
    labs(x = "Estimate", y = "-log10 p") +
    plot_theme()
}

#' @rdname plot_gene_layers
#' @export
plot_overlap <- function(rankings, top = 100) {
  check_number(top, 1, max_top, whole = TRUE)
  genes_of <- \(ranking) if (is.data.frame(ranking)) ranking[["gene"]] else ranking
  best <- if (rlang::is_bare_list(rankings) && rlang::is_dictionaryish(rankings)) {
    lapply(rankings, \(ranking) utils::head(genes_of(ranking), top))
  }
  if (length(best) < 2 || !all(vapply(best, is.character, NA))) {
    abort("{.arg rankings} must be a list of two or more gene rankings, with distinct names.")
  }
  cells <- expand.grid(a = seq_along(best), b = seq_along(best))
  cells <- cells[cells$a <= cells$b, ]
  count <- function(a, b) {
    length(if (a == b) setdiff(best[[a]], unlist(best[-a])) else intersect(best[[a]], best[[b]]))
  }
  cells$genes <- mapply(count, cells$a, cells$b)
  cells$shared <- replace(cells$genes, cells$a == cells$b, NA)
  cells$label <- paste0(cells$genes, ifelse(cells$a == cells$b, " alone", ""))
  cells$a <- in_order(names(best)[cells$a])
  cells$b <- in_order(names(best)[cells$b], from_top = TRUE)
  ggplot(cells, aes(.data$a, .data$b, fill = .data$shared)) +
    ggplot2::geom_tile(width = 1, height = 1, colour = "grey80") +
    ggplot2::geom_text(aes(label = .data$label), size = 3) +
    fill_scale(name = "Shared", limits = c(0, top)) +
    labs(x = NULL, y = NULL, subtitle = paste("Genes among the best", format_count(top))) +
    plot_theme(panel.grid = ggplot2::element_blank())
}

#' @rdname plot_gene_layers
#' @export
plot_enrichment <- function(x, top = 10) {
  check_number(top, 1, 1000, whole = TRUE)
  check_columns(x, c("term", "description", "n.hits", "p.value", "p.adjusted"), "enrich_genes")
  sets <- utils::head(x[x$n.hits > 0, ], top)
  if (nrow(sets) == 0) {
    return(empty_plot("No gene set holds any of the genes"))
  }
  # A GMT file's second field is often a link, or a word for nothing.
  has_words <- !is_missing_word(sets$description) & !grepl("^https?:", sets$description)
  names <- make.unique(ifelse(has_words, sets$description, sets$term), " ")
  sets$name <- in_order(vapply(names, \(name) paste(strwrap(name, 45), collapse = "\n"), ""), TRUE)
  sets$verdict <- ifelse(sets$p.adjusted <= significance_level, "Significant", "Not significant")
  sets$strength <- -log10(pmax(sets$p.value, .Machine$double.xmin))
  colours <- c(Significant = palette[["red"]], `Not significant` = palette[["grey"]])
  ggplot(sets, aes(.data$strength, .data$name)) +
    ggplot2::geom_segment(aes(xend = 0, yend = .data$name), colour = "grey80") +
    ggplot2::geom_point(aes(size = .data$n.hits, colour = .data$verdict)) +
    ggplot2::scale_colour_manual("After correction", values = colours) +
    ggplot2::scale_size_area("Genes", breaks = \(limits) unique(round(pretty(limits, 3)))) +
    labs(x = "-log10 p", y = NULL) +
    plot_theme(panel.grid.major.y = ggplot2::element_blank())
}
