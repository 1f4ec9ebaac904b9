#' @rdname plot_entropy
#' @export
plot_swarm_network <- function(x) {
  links <- swarm_network(x)
  degree <- tabulate(c(links$from, links$to))
  tree <- walk_network(neighbours_of(links$from, links$to, length(degree)), order(-degree))
  nodes <- tibble(grow_outwards(tree), degree = degree)
  edges <- tibble(nodes[links$from, 1:2], xend = nodes$x[links$to], yend = nodes$y[links$to])
  is_branch <- (tree$parent[links$from] == links$to | tree$parent[links$to] == links$from) %in% TRUE
  scale <- min(1, 12 / sqrt(nrow(nodes)))
  ggplot(nodes[order(degree), ], aes(.data$x, .data$y)) +
    ggplot2::geom_segment(
      aes(xend = .data$xend, yend = .data$yend), edges, linewidth = 0.25, colour = "grey30",
      alpha = ifelse(is_branch, 0.3 + 0.4 * scale, 0.2 * scale^2)
    ) +
    ggplot2::geom_point(aes(size = .data$degree, colour = .data$degree)) +
    ggplot2::scale_radius("Links", range = c(1.2 * scale^1.5, 5.5 * scale^0.6)) +
    ggplot2::scale_colour_gradient(
      "Links", low = palette[["blue"]], high = palette[["red"]], guide = "legend"
    ) +
    ggplot2::coord_equal() +
    labs(caption = "Dark links are each particle's shortest way to the best linked one.") +
    without_axes()
}

# `x` and `y` for the nodes of a walk_network(). Each has a wedge that holds all that it leads to,
# so the tree's branches do not cross. Leaves stay near their parents, which shows the hubs.
grow_outwards <- function(tree) {
  parent <- replace(tree$parent, is.na(tree$parent), tree$order[[1]])
  others <- tree$order[-1]
  size <- rep(1, length(parent))
  for (node in rev(others)) size[parent[[node]]] <- size[parent[[node]]] + size[[node]]
  first <- taken <- radius <- numeric(length(parent))
  # The golden ratio spreads large and small branches evenly, and varies their lengths.
  spread <- (seq_along(parent) * (sqrt(5) - 1) / 2) %% 1
  for (node in others[order(tree$depth[others], spread[others])]) {
    above <- parent[[node]]
    first[[node]] <- first[[above]] + 0.5 + taken[[above]]
    taken[[above]] <- taken[[above]] + size[[node]]
    branch <- (if (size[[node]] > 1) 0.8 else 0.4) + 0.5 * (node * sqrt(2)) %% 1
    radius[[node]] <- radius[[above]] + branch
  }
  angle <- 2 * pi * (first + size / 2) / length(parent)
  tibble(x = radius * cos(angle), y = radius * sin(angle))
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
