# Okabe and Ito's colours, which colour-blind readers can tell apart, less the faint yellow.
palette <- c(
  blue = "#0072B2", red = "#D55E00", green = "#009E73", orange = "#E69F00", purple = "#CC79A7",
  sky = "#56B4E9", black = "#000000", grey = "#999999"
)

kind_colours <- rlang::set_names(
  palette[c("red", "blue", "orange", "grey")], c("interaction", "joint effect", "passenger", "none")
)

kind_scale <- function() {
  ggplot2::scale_colour_manual(
    "Kind", values = kind_colours, breaks = names(kind_colours),
    guide = ggplot2::guide_legend(order = 1, override.aes = list(size = 3, linewidth = 1.2))
  )
}

shortened <- function(names, width) {
  ifelse(nchar(names) > width, paste0(substr(names, 1, width - 3), "..."), names)
}

plot_theme <- function(...) {
  ggplot2::theme_minimal() +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(), plot.title.position = "plot",
      plot.background = ggplot2::element_rect(fill = "white", colour = NA)
    ) +
    ggplot2::theme(...)
}

without_axes <- function() {
  blank <- ggplot2::element_blank()
  plot_theme(axis.text = blank, axis.title = blank, panel.grid = blank)
}

# Light enough throughout for black text.
fill_scale <- function(...) {
  ggplot2::scale_fill_gradient(low = "#F4F8FB", high = palette[["sky"]], na.value = "white", ...)
}

empty_plot <- function(reason) {
  ggplot() + ggplot2::annotate("text", 0, 0, label = reason) + without_axes()
}

# Keeps the order of first appearance, which for a vertical axis is from the top.
in_order <- function(values, from_top = FALSE) {
  levels <- unique(values)
  factor(values, if (from_top) rev(levels) else levels)
}
