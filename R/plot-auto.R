#' Plot a result
#'
#' Draws a result's usual plot, or another `type` of it. Each is a `plot_*()` function too.
#'
#' @param object A result of [find_interactions()], [scan_snps()], [rank_genes()], [enrich_genes()]
#'   or [power_study()].
#' @param type For interactions, `"network"`, `"genome"` or `"qq"`; for single SNPs, `"manhattan"`
#'   or `"qq"`; for genes, `"layers"`, `"volcano"` or `"qq"`. After a colony, also `"entropy"` or
#'   `"pheromone"`; after a swarm, `"convergence"`, `"swarm"` or `"degrees"`.
#' @param ... Passed to that plot's function.
#' @returns A ggplot.
#' @seealso [plot_interaction_network()], [plot_entropy()], [plot_gene_layers()], [plot_power()]
#' @examples
#' set.seed(1)
#' hits <- find_interactions(sim_snps, "status", method = "ieaco")
#' autoplot(hits, top = 10)
#' autoplot(hits, "entropy")
#' @export
autoplot.swarmomics_interactions <- function(object, type = "network", ...) {
  plot_of_type(
    type, list(network = plot_interaction_network, genome = plot_genome_map, qq = plot_qq)
  )(object, ...)
}

#' @rdname autoplot.swarmomics_interactions
#' @export
autoplot.swarmomics_genes <- function(object, type = "layers", ...) {
  own <- list(layers = plot_gene_layers, volcano = plot_volcano, qq = plot_qq)
  plot_of_type(type, own)(object, ...)
}

#' @rdname autoplot.swarmomics_interactions
#' @export
autoplot.swarmomics_snps <- function(object, type = "manhattan", ...) {
  plot_of_type(type, list(manhattan = plot_manhattan, qq = plot_qq))(object, ...)
}

#' @rdname autoplot.swarmomics_interactions
#' @export
autoplot.swarmomics_enrichment <- function(object, ...) plot_enrichment(object, ...)

#' @rdname autoplot.swarmomics_interactions
#' @export
autoplot.swarmomics_power <- function(object, ...) plot_power(object, ...)

plot_of_type <- function(type, own, call = caller_env()) {
  plots <- c(own, list(
    entropy = plot_entropy, pheromone = plot_pheromone, convergence = plot_convergence,
    swarm = plot_swarm_network, degrees = plot_degrees
  ))
  check_choice(type, names(plots), call = call)
  plots[[type]]
}
