# The network of the best sets. Each connected part is drawn as two columns of names with lines
# between them, so that no name hides another or lies on a line.

#' @rdname plot_genotype_risk
#' @export
plot_interaction_network <- function(hits, top = 20) {
  check_number(top, 1, 1000, whole = TRUE)
  hits <- best_to_draw(hits, top)
  if (nrow(hits) == 0) {
    return(empty_plot("No sets to show"))
  }
  network <- network_of(hits, current_env())
  nodes <- place_in_columns(network$nodes, network$edges)
  edges <- network$edges[order(network$edges$neg.log10.p), ]
  # From the top down on the left and upwards on the right, an arc bends away from the names.
  is_turned <- (nodes$y[edges$from] < nodes$y[edges$to]) != nodes$is_right[edges$from]
  edges[is_turned, c("from", "to")] <- edges[is_turned, c("to", "from")]
  edges <- tibble(
    edges, nodes[edges$from, c("x", "y")], xend = nodes$x[edges$to], yend = nodes$y[edges$to]
  )
  is_arc <- edges$x == edges$xend
  lines <- aes(
    xend = .data$xend, yend = .data$yend, colour = .data$kind, linewidth = .data$neg.log10.p
  )
  n_rows <- 1 - min(nodes$y)
  width <- max(nodes$right) - min(nodes$left)
  scale <- min(1, 30 / n_rows, 64 / width)
  ggplot(nodes, aes(.data$x, .data$y)) +
    ggplot2::geom_segment(lines, edges[!is_arc, ], alpha = 0.85) +
    (if (any(is_arc)) ggplot2::geom_curve(lines, edges[is_arc, ], curvature = -0.3, alpha = 0.85)) +
    ggplot2::geom_point(aes(shape = .data$is_set), size = 2 * scale, show.legend = FALSE) +
    ggplot2::geom_text(
      aes(.data$x + 2 * .data$is_right - 1, label = .data$label, hjust = 1 - .data$is_right),
      size = 3 * scale
    ) +
    ggplot2::scale_shape_manual(values = c(`FALSE` = 16, `TRUE` = 15)) +
    kind_scale() +
    ggplot2::scale_linewidth("-log10 p", range = c(0.4, 1.8) * scale, labels = format_count) +
    ggplot2::coord_cartesian(
      c(min(nodes$left), max(nodes$right)) + c(-1, 1) * max(0, 40 - width) / 2,
      c(1 - n_rows, 0) + c(-1, 1) * max(0, 8 - n_rows) / 2, clip = "off"
    ) +
    without_axes()
}

# A pair is a line between its SNPs. A larger set is a node, with a line to each member.
network_of <- function(hits, call) {
  members <- member_names(hits, call)
  genes <- unlist(lapply(paste0("gene", seq_len(ncol(members))), function(name) {
    as_text(hits[[name]] %||% rep(NA, nrow(hits)))
  }))
  snps <- setdiff(t(members), NA)
  gene <- genes[match(snps, members)]
  sets <- array(match(members, snps), dim(members))
  large <- which(rowSums(!is.na(sets)) > 2)
  pairs <- setdiff(seq_len(nrow(sets)), large)
  edges <- tibble(
    row = c(pairs, rep(large, ncol(sets))),
    from = c(sets[pairs, 1], rep(length(snps) + seq_along(large), ncol(sets))),
    to = c(sets[pairs, 2], sets[large, ])
  )
  edges <- edges[!is.na(edges$to), ]
  labels <- c(ifelse(is.na(gene), snps, sprintf("%s (%s)", snps, gene)), sprintf("Set %d", large))
  list(
    nodes = tibble(label = shortened(labels, 32), is_set = seq_along(labels) > length(snps)),
    edges = tibble(edges, kind = hits$kind[edges$row], neg.log10.p = hits$neg.log10.p[edges$row])
  )
}

# Adds `x` in characters, `y` in rows, `is_right`, and the `left` and `right` of the node's block.
place_in_columns <- function(nodes, edges) {
  neighbours <- neighbours_of(edges$from, edges$to, nrow(nodes))
  roots <- order(!nodes$is_set, -lengths(neighbours))
  walk <- walk_network(neighbours, roots)
  nodes$is_right <- walk$depth %% 2 == 1
  best_first <- unique(walk$root[edges$from[order(edges$row)]])
  parts <- split(walk$order, factor(walk$root[walk$order], best_first))
  heights <- vapply(parts, \(part) max(tabulate(1 + nodes$is_right[part])) + 0.5, 1)

  # Parts fill blocks of about equal height, side by side. A row takes about 3.5 characters' room.
  reach <- max(nchar(nodes$label, "width")) + 2
  gap <- 8
  n_blocks <- max(1, round(sqrt(3.5 * sum(heights) / (2 * reach + gap))))
  block <- (cumsum(heights) - heights / 2) %/% max(heights, sum(heights) / n_blocks)
  block <- match(block, unique(block))
  # One tall block spreads out, so that its lines can be told apart.
  if (max(block) == 1) gap <- max(gap, min(sum(heights), 60 - 2 * reach))
  tops <- stats::ave(heights, block, FUN = cumsum) - heights
  nodes[c("x", "y")] <- 0
  for (i in seq_along(parts)) {
    part <- parts[[i]]
    nodes$x[part] <- (block[[i]] - 1) * (2 * reach + gap) + gap * nodes$is_right[part]
    nodes$y[part] <- -tops[[i]] - rows_in_part(part, nodes$is_right, neighbours, heights[[i]] - 0.5)
  }
  start <- nodes$x - gap * nodes$is_right
  tibble(nodes, left = start - reach, right = start + gap + reach)
}

# Each side in turn is sorted by where its neighbours are, which leaves few crossings.
rows_in_part <- function(part, is_right, neighbours, height) {
  row <- replace(numeric(length(is_right)), part, seq_along(part))
  for (side in rep(split(part, is_right[part]), 3)) {
    pull <- vapply(neighbours[side], \(near) mean(row[near]), 1)
    row[side[order(pull, row[side])]] <- (seq_along(side) - 0.5) * height / length(side) - 0.5
  }
  row[part]
}

neighbours_of <- function(from, to, n) unname(split(c(to, from), factor(c(from, to), seq_len(n))))

# Breadth first, from each of `roots` that is not yet reached. Gives each node's `root`, `depth` and
# `parent`, and the `order` of the visits. The best linked go first, so they become the parents.
walk_network <- function(neighbours, roots) {
  root <- depth <- parent <- rep(NA_integer_, length(neighbours))
  visited <- integer()
  for (start in roots) {
    front <- if (is.na(root[[start]])) start
    step <- 0L
    while (length(front) > 0) {
      front <- front[order(-lengths(neighbours[front]))]
      root[front] <- start
      depth[front] <- step
      visited <- c(visited, front)
      reached <- unlist(neighbours[front])
      is_new <- is.na(root[reached]) & !duplicated(reached)
      parent[reached[is_new]] <- rep(front, lengths(neighbours[front]))[is_new]
      front <- reached[is_new]
      step <- step + 1L
    }
  }
  list(root = root, depth = depth, parent = parent, order = visited)
}
