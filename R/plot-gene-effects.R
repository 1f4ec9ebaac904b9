#' Plot the data behind genes
#'
#' * `plot_gene()` shows each of a gene's features against the outcome: by class, against a trait,
#'   or as Kaplan and Meier's curves for the feature's levels. For two genes it shows the two
#'   features that interact most, with the samples coloured by outcome.
#' * `plot_gene_heatmap()` shows the best feature of each of the best genes, standardised, with the
#'   samples in order of outcome.
#'
#' Both show the samples that a ranking would use, without adjusting for covariates.
#'
#' @param x Anything that [as_omics()] takes.
#' @param gene The name of a gene, or the names of two.
#' @param result A result of [rank_genes()] or [clump_genes()].
#' @param outcome,case,family As in [rank_genes()]. For `plot_gene_heatmap()`, by default the
#'   ranking's, if its outcome was a column of the sample information.
#' @param top The number of genes to show.
#' @inheritParams rank_genes
#' @returns A ggplot.
#' @family plots
#' @examples
#' plot_gene(sim_omics, "GENE001", sim_stage)
#' plot_gene(sim_omics, c("GENE010", "GENE011"), sim_stage)
#' plot_gene_heatmap(sim_omics, rank_genes(sim_omics, sim_stage), sim_stage, top = 10)
#' @export
plot_gene <- function(x, gene, outcome = NULL, case = NULL, family = NULL, genes = NULL) {
  call <- current_env()
  if (!is.character(gene) || !length(gene) %in% 1:2 || anyNA(gene)) {
    abort("{.arg gene} must be the names of one or two genes, not {describe_value(gene)}.")
  }
  study <- open_plotted_study(x, genes, NULL, outcome, case, family, call)
  features <- study$omics$features
  found <- features$gene[match_genes(gene, features$gene)]
  if (anyNA(found)) {
    abort("{.arg x} has no gene {.val {gene[is.na(found)]}}.")
  }
  if (length(gene) == 2) {
    return(plot_gene_pair(study, found, call))
  }
  values <- sample_table(study, which(features$gene == found))
  if (all(is.na(values$value))) {
    abort("{.val {found}} has no value in any sample with an outcome.")
  }
  plot_against(study$model$y, values[!is.na(values$value), ]) +
    labs(title = found) +
    plot_theme()
}

#' @rdname plot_gene
#' @export
plot_gene_heatmap <- function(x, result, outcome = NULL, top = 30, case = NULL, family = NULL,
                              genes = NULL) {
  call <- current_env()
  check_columns(result, c("gene", "rank", "best.feature"), "rank_genes")
  check_number(top, 1, 1000, whole = TRUE)
  best <- utils::head(result[!is.na(result$rank), ], top)
  if (nrow(best) == 0) {
    return(empty_plot("No genes to show"))
  }
  study <- open_plotted_study(x, genes, optional_record(result), outcome, case, family, call)
  cells <- sample_table(study, locate_features(best$best.feature, study$omics, call))
  shown <- shown_outcome(study$model$y)
  cells$score <- stats::ave(cells$value, cells$feature, FUN = \(values) c(scale(values)))
  cells$score <- pmin(pmax(cells$score, -heatmap_limit), heatmap_limit)
  cells$place <- rank(shown$values, ties.method = "first")[cells$sample]
  cells$feature <- in_order(as.character(cells$feature), from_top = TRUE)
  has_classes <- is.factor(shown$values)
  cells$class <- shown$values[cells$sample]
  ggplot(cells, aes(.data$place, .data$feature, fill = .data$score)) +
    ggplot2::geom_tile(width = 1, height = 1) +
    (if (has_classes) ggplot2::facet_grid(~class, scales = "free_x", space = "free_x")) +
    ggplot2::scale_x_continuous(breaks = NULL, expand = c(0, 0)) +
    ggplot2::scale_fill_gradient2(
      "SDs from\nthe mean", low = palette[["blue"]], high = palette[["red"]], na.value = "grey80",
      limits = c(-1, 1) * heatmap_limit
    ) +
    labs(x = paste(if (has_classes) "Samples by" else "Samples by rising", shown$name), y = NULL) +
    plot_theme(panel.grid = ggplot2::element_blank())
}

# In standard deviations. An outlier would otherwise leave the other samples pale.
heatmap_limit <- 3

# Calls are jittered this far, as they would hide one another.
call_spread <- 0.15

# A trait is shown as it was measured.
open_plotted_study <- function(x, genes, record, outcome, case, family, call) {
  choices <- list(case = case, family = family, transform = "none")
  reopen_ranking(x, genes, record, list(outcome = outcome), choices, call)
}

# A row for each sample of the model and each of `features`, with its `value`, its `level` and
# whether it `is_call`.
sample_table <- function(study, features) {
  omics <- study$omics[study$model$rows, features]
  omics$rules <- omics$rules %||% list()
  columns <- match(features, sort(unique(features)))
  levels <- as.matrix(omics)[, columns]
  omics$rules <- NULL
  values <- as.matrix(omics)[, columns, drop = FALSE]
  tibble(
    sample = rep(seq_len(nrow(omics)), length(features)),
    feature = in_order(rep(colnames(omics)[columns], each = nrow(omics))),
    value = c(values), level = c(levels),
    is_call = rep(unname(are_calls(values)), each = nrow(omics))
  )
}

plot_gene_pair <- function(study, pair, call) {
  host <- without_progress(new_host(""))
  best <- test_wanted_genes(as_wanted_genes(rbind(pair), call), study, host, call)
  if (is.na(best$p.value)) {
    abort("{.val {pair}} have no two different features to compare.", call)
  }
  names <- c(best$best.feature, best$partner.feature)
  values <- matrix(sample_table(study, locate_features(names, study$omics, call))$value, ncol = 2)
  shown <- shown_outcome(study$model$y)
  points <- tibble(x = values[, 1], y = values[, 2], outcome = shown$values)
  spread <- call_spread * are_calls(values)
  ggplot(points[stats::complete.cases(values), ], aes(.data$x, .data$y, colour = .data$outcome)) +
    ggplot2::geom_point(position = ggplot2::position_jitter(spread[[1]], spread[[2]], seed = 1)) +
    outcome_colours(shown$values) +
    labs(x = names[[1]], y = names[[2]], colour = shown$name) +
    plot_theme()
}

outcome_colours <- function(values) {
  if (is.factor(values) && nlevels(values) <= length(palette)) {
    ggplot2::scale_colour_manual(values = unname(palette), limits = levels(values))
  } else if (is.factor(values)) {
    ggplot2::scale_colour_viridis_d(limits = levels(values))
  } else {
    ggplot2::scale_colour_viridis_c()
  }
}

# The outcome as one factor or number for each sample, and its `name`.
shown_outcome <- function(y) UseMethod("shown_outcome")

#' @export
shown_outcome.default <- function(y) list(values = y$value, name = attr(y, "labels")$name)

#' @export
shown_outcome.binary_outcome <- function(y) {
  labels <- attr(y, "labels")
  list(values = factor(y$value, c(FALSE, TRUE), c(labels$control, labels$case)), name = labels$name)
}

#' @export
shown_outcome.survival_outcome <- function(y) {
  list(values = fit_outcome(y, matrix(0, nrow(y), 0))$residual, name = "events less expected")
}

# A panel for each feature of a sample_table().
plot_against <- function(y, values) UseMethod("plot_against")

#' @export
plot_against.default <- function(y, values) {
  shown <- shown_outcome(y)
  values$class <- shown$values[values$sample]
  points <- function(rows, spread) {
    ggplot2::geom_point(
      aes(colour = .data$class), rows, position = ggplot2::position_jitter(0.25, spread, seed = 1),
      alpha = 0.6, show.legend = FALSE
    )
  }
  ggplot(values, aes(.data$class, .data$value)) +
    ggplot2::geom_boxplot(data = values[!values$is_call, ], outlier.shape = NA, colour = "grey50") +
    points(values[!values$is_call, ], 0) +
    points(values[values$is_call, ], call_spread) +
    ggplot2::scale_x_discrete(limits = levels(values$class)) +
    outcome_colours(values$class) +
    ggplot2::facet_wrap(~feature, scales = "free_y") +
    labs(x = shown$name, y = NULL)
}

#' @export
plot_against.quantitative_outcome <- function(y, values) {
  values$trait <- y$value[values$sample]
  ggplot(values, aes(.data$value, .data$trait)) +
    ggplot2::geom_point(colour = palette[["blue"]], alpha = 0.6) +
    ggplot2::facet_wrap(~feature, scales = "free_x") +
    labs(x = NULL, y = attr(y, "labels")$name)
}

#' @export
plot_against.survival_outcome <- function(y, values) {
  groups <- vctrs::vec_split(values$sample, values[c("feature", "level")])
  curves <- lapply(groups$val, \(samples) kaplan_meier(vctrs::vec_slice(y, samples)))
  steps <- vctrs::vec_cbind(
    vctrs::vec_rep_each(groups$key, vapply(curves, nrow, 1L)), vctrs::vec_rbind(!!!curves)
  )
  steps$level <- factor(steps$level)
  ggplot(steps, aes(.data$time, .data$share, colour = .data$level)) +
    ggplot2::geom_step() +
    outcome_colours(steps$level) +
    ggplot2::facet_wrap(~feature) +
    ggplot2::ylim(0, 1) +
    labs(x = "Time", y = "Share without an event", colour = "Level, from\nthe lowest")
}
