#' Plot how a colony or a swarm searched
#'
#' * `plot_entropy()`: the entropy of a colony's pheromone, with a mark on each iteration that used
#'   negative feedback.
#' * `plot_pheromone()`: the pheromone on each locus at the end.
#' * `plot_convergence()`: the best and the mean fitness of a swarm's personal bests.
#' * `plot_swarm_network()`: a swarm's network, with the best linked particles in the middle.
#' * `plot_degrees()`: the share of particles with at least each number of links. A scale-free
#'   network gives a straight line.
#'
#' @param x A result of [find_interactions()] or [rank_genes()].
#' @param labels The number of loci to name.
#' @returns A ggplot.
#' @family plots
#' @examples
#' set.seed(1)
#' colony <- find_interactions(sim_snps, "status", method = "ieaco", iterations = 200)
#' plot_entropy(colony)
#' plot_pheromone(colony)
#'
#' swarm <- rank_genes(sim_omics, sim_stage, method = "dsfpso", particles = 100)
#' plot_convergence(swarm)
#' plot_swarm_network(swarm)
#' plot_degrees(swarm)
#' @export
plot_entropy <- function(x) {
  trace <- record_of(x, "pheromone", "colony")$run$trace
  ggplot(trace, aes(.data$iteration, .data$entropy)) +
    ggplot2::geom_path(colour = palette[["blue"]], data = if (nrow(trace) == 1) trace[c(1, 1), ]) +
    ggplot2::geom_point(
      aes(colour = "Negative feedback"), trace[trace$feedback == "negative", ], size = 1
    ) +
    ggplot2::scale_colour_manual(NULL, values = palette[["red"]], limits = "Negative feedback") +
    labs(x = "Iteration", y = "Entropy of the pheromone (bits)") +
    plot_theme(legend.position = "top")
}

# `kind` is a class of search, and `noun` says what has it.
record_of <- function(x, kind, noun = kind, call = caller_env()) {
  record <- search_record(x, call)
  search <- record$settings$search
  if (!inherits(search, paste0(kind, "_search"))) {
    abort("This plot is of a {noun}, which method {.val {search$name}} is not.", call)
  }
  record
}

#' @rdname plot_entropy
#' @export
plot_pheromone <- function(x, labels = 3) {
  check_number(labels, 0, 100, whole = TRUE)
  pheromone <- record_of(x, "pheromone", "colony")$run$pheromone
  loci <- tibble(place = seq_along(pheromone), name = names(pheromone), level = unname(pheromone))
  named <- utils::head(loci[order(-loci$level), ], labels)
  ggplot(loci, aes(.data$place, .data$level)) +
    ggplot2::geom_segment(aes(xend = .data$place, yend = 0), colour = palette[["blue"]]) +
    ggplot2::geom_text(
      aes(label = .data$name), named, vjust = -0.5, hjust = "inward", size = 3, check_overlap = TRUE
    ) +
    ggplot2::scale_y_continuous(labels = format_count, expand = ggplot2::expansion(c(0.02, 0.1))) +
    labs(x = "Locus, in the order of the data", y = "Pheromone") +
    plot_theme()
}

#' @rdname plot_entropy
#' @export
plot_convergence <- function(x) {
  record <- record_of(x, "swarm")
  trace <- record$run$trace
  if (nrow(trace) < 2) {
    return(empty_plot("Too few steps to show"))
  }
  curves <- tibble(
    step = rep(trace$iteration, 2), fitness = c(trace$best.score, trace$mean.score),
    curve = rep(c("Best", "Mean"), each = nrow(trace))
  )
  growth_end <- setdiff(record$run$network$iteration[nrow(record$run$network)], 0)
  unit <- c(information = "Mutual information (bits)", significance = "-log10 p")
  divide <- if (length(growth_end) > 0) ggplot2::geom_vline(xintercept = growth_end, alpha = 0.4)
  ggplot(curves, aes(.data$step, .data$fitness, colour = .data$curve, linetype = .data$curve)) +
    divide +
    ggplot2::geom_step() +
    ggplot2::scale_colour_manual(values = unname(palette[c("red", "blue")])) +
    labs(
      x = "Step", y = unit[[record$settings$search$fitness]], colour = NULL, linetype = NULL,
      caption = if (length(growth_end) > 0) "At the vertical line the network is complete."
    ) +
    plot_theme(legend.position = "top")
}
