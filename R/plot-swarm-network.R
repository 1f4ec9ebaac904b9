#' @rdname plot_entropy
#' @export
plot_swarm_network <- function(x) {
  links <- swarm_network(x)
  degree <- tabulate(c(links$from, links$to))
  # A sunflower's spiral fills a disc evenly.
  place <- rank(-degree, ties.method = "first")
  angle <- place * pi * (3 - sqrt(5))
  nodes <- tibble(x = sqrt(place) * cos(angle), y = sqrt(place) * sin(angle), degree = degree)
  edges <- tibble(nodes[links$from, 1:2], xend = nodes$x[links$to], yend = nodes$y[links$to])
  ggplot(nodes, aes(.data$x, .data$y)) +
    ggplot2::geom_segment(
      aes(xend = .data$xend, yend = .data$yend), edges, linewidth = 0.2,
      alpha = min(0.5, 6 / sqrt(nrow(edges))), colour = "grey40"
    ) +
    ggplot2::geom_point(aes(size = .data$degree), colour = palette[["blue"]]) +
    ggplot2::scale_size_area("Links", max_size = min(6, 50 / sqrt(nrow(nodes)))) +
    ggplot2::coord_equal() +
    without_axes()
}

#' @rdname plot_entropy
#' @export
plot_degrees <- function(x) {
  links <- swarm_network(x)
  degree <- tabulate(c(links$from, links$to))
  seen <- sort(unique(degree))
  share <- vapply(seen, \(least) mean(degree >= least), 1)
  shares <- tibble(degree = seen, share = share)
  ggplot(shares, aes(.data$degree, .data$share)) +
    ggplot2::geom_point(colour = palette[["blue"]]) +
    ggplot2::scale_x_log10("Links") +
    ggplot2::scale_y_log10("Share of particles with as many") +
    plot_theme()
}
