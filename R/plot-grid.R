# The outcome in each combination of the levels of one to four features, as a grid of tiles.

# A cell with fewer samples than this says too little to be coloured.
least_coloured <- 10

grid_key <- sprintf("Bars show sample sizes. White cells have under %d.", least_coloured)

# `members` is a named list of factors. Cells of under `least_shown` samples give no number.
plot_cell_grid <- function(y, members, least_shown = 1) {
  slots <- paste0("member", seq_along(members))
  levels <- tibble(!!!rlang::set_names(members, slots))
  cells <- expand.grid(lapply(levels, \(values) in_order(levels(values))))
  cell <- factor(vctrs::vec_match(levels, cells), seq_len(nrow(cells)))
  cells$n <- tabulate(cell, nrow(cells))
  summary <- summarise_grid(y, \(values) c(tapply(values, cell, sum, default = 0)), cells$n)
  cells$value <- replace(summary$value, cells$n < max(least_coloured, least_shown), NA)
  cells$label <- replace(summary$label, cells$n < least_shown, paste("n <", least_shown))
  cells$label[cells$n == 0] <- "none"
  cells$x <- as.integer(cells$member1)
  cells$y <- if (length(members) > 1) as.integer(cells$member2) else 1
  cells$share <- ifelse(cells$n < least_shown, 0, cells$n / max(cells$n))
  for (i in seq_along(members)[-(1:2)]) {
    cells[[slots[[i]]]] <- named_levels(cells[[slots[[i]]]], names(members)[[i]])
  }
  axis <- \(scale, i) scale(
    names(members)[i], seq_len(nlevels(members[[i]])), labels = levels(members[[i]]),
    expand = c(0, 0.02)
  )
  ggplot(cells, aes(.data$x, .data$y)) +
    ggplot2::geom_tile(
      aes(fill = .data$value), width = 0.95, height = 0.95, colour = "grey80", linewidth = 0.3
    ) +
    ggplot2::geom_text(
      aes(label = .data$label), colour = ifelse(is.na(cells$value), "grey45", "black"),
      size = if (length(members) > 2) 2.7 else 3.5, lineheight = 0.95
    ) +
    ggplot2::geom_rect(
      aes(
        xmin = .data$x - 0.42, xmax = .data$x - 0.42 + 0.84 * .data$share, ymin = .data$y - 0.42,
        ymax = .data$y - 0.36
      ),
      fill = "grey25"
    ) +
    ggplot2::scale_fill_gradient2(
      summary$name, low = palette[["sky"]], mid = "#F0F0F0", high = palette[["orange"]],
      midpoint = summary$middle, na.value = "white",
      guide = if (all(is.na(cells$value))) "none" else "colourbar"
    ) +
    axis(ggplot2::scale_x_continuous, 1) +
    (if (length(members) > 1) axis(ggplot2::scale_y_continuous, 2) else no_vertical_axis()) +
    switch(length(members), NULL, NULL,
      ggplot2::facet_wrap("member3", nrow = 1), ggplot2::facet_grid(member4 ~ member3)
    ) +
    ggplot2::coord_fixed(if (length(members) == 3) 1.1 else 0.85) +
    labs(caption = grid_key, subtitle = if (length(members) == 1) sub("\n", " ", summary$name)) +
    plot_theme(
      panel.grid = ggplot2::element_blank(),
      legend.key.width = if (length(members) == 3) ggplot2::unit(2.5, "lines"),
      legend.position = c("none", "right", "bottom", "right")[[length(members)]]
    )
}

no_vertical_axis <- function() ggplot2::scale_y_continuous(NULL, NULL, expand = c(0, 0.02))

# Each cell's `value` and `label`, with the `name` and the `middle` of the values' scale. `sum_of()`
# adds up a vector within each cell, which has `n` samples.
summarise_grid <- function(y, sum_of, n) UseMethod("summarise_grid")

#' @export
summarise_grid.binary_outcome <- function(y, sum_of, n) {
  cases <- sum_of(y$value)
  list(
    value = 100 * cases / n, label = sprintf("%.0f%%\n%d of %d", 100 * cases / n, cases, n),
    name = "Cases (%)", middle = 100 * mean(y$value)
  )
}

#' @export
summarise_grid.quantitative_outcome <- function(y, sum_of, n) {
  means <- sum_of(y$scales$measured) / n
  list(
    value = means, label = sprintf("%s\nn = %d", signif(means, 3), n),
    name = paste("Mean of", attr(y, "labels")$name, sep = "\n"), middle = mean(y$scales$measured)
  )
}

#' @export
summarise_grid.survival_outcome <- function(y, sum_of, n) {
  events <- sum_of(y$event)
  ratio <- events / sum_of(y$event - fit_outcome(y, matrix(0, nrow(y), 0))$residual)
  list(
    value = ratio, label = sprintf("%.2f\n%d of %d", ratio, events, n),
    name = "Events over\nexpected", middle = 1
  )
}

# The `shown_class`, or else the one whose share departs most from what its size would give.
#' @export
summarise_grid.classes_outcome <- function(y, sum_of, n) {
  classes <- core_outcomes(y)
  departure <- function(class) {
    share <- mean(class$value)
    sum((sum_of(class$value) - n * share)^2 / n, na.rm = TRUE) / (share * (1 - share) + 1e-9)
  }
  name <- attr(y, "shown_class") %||% names(which.max(vapply(classes, departure, 1)))
  utils::modifyList(summarise_grid(classes[[name]], sum_of, n), list(name = paste(name, "(%)")))
}

named_levels <- function(calls, snp) factor(calls, levels(calls), paste(snp, levels(calls)))
