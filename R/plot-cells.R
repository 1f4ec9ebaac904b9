# The outcome `y` at each genotype of two `snps`, whose calls are the factors `first` and `second`.
plot_cells <- function(y, first, second, snps) UseMethod("plot_cells")

#' @export
plot_cells.binary_outcome <- function(y, first, second, snps) {
  plot_cell_grid(y, rlang::set_names(list(first, second), snps))
}

#' @export
plot_cells.quantitative_outcome <- function(y, first, second, snps) {
  cells <- find_cells(cbind(as.integer(first), as.integer(second)))
  examples <- match(seq_len(nrow(cells$levels)), cells$cell)
  means <- tibble(first = first[examples], second = second[examples], cell_means(y, cells))
  # The interval of two or three samples would flatten all the others.
  shown <- range(means$mean, unlist(means[means$n > 3, c("conf.low", "conf.high")]))
  beside <- ggplot2::position_dodge(0.35)
  ggplot(means, aes(.data$first, .data$mean, colour = .data$second, group = .data$second)) +
    ggplot2::coord_cartesian(ylim = shown) +
    ggplot2::geom_line(position = beside) +
    ggplot2::geom_linerange(
      aes(ymin = .data$conf.low, ymax = .data$conf.high), position = beside, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = 2.5, position = beside) +
    genotype_colours(snps[[2]]) +
    labs(x = snps[[1]], y = paste("Mean of", attr(y, "labels")$name, "(95% interval)")) +
    plot_theme()
}

#' @export
plot_cells.survival_outcome <- function(y, first, second, snps) {
  cells <- vctrs::vec_split(y, tibble(first, second))
  cells$key$first <- named_levels(cells$key$first, snps[[1]])
  curves <- Map(tibble, vctrs::vec_chop(cells$key), lapply(cells$val, kaplan_meier))
  ggplot(vctrs::vec_rbind(!!!curves), aes(.data$time, .data$share, colour = .data$second)) +
    ggplot2::geom_step() +
    ggplot2::facet_wrap("first") +
    ggplot2::scale_y_continuous("Without an event", limits = 0:1, labels = as_percent) +
    genotype_colours(snps[[2]]) +
    labs(x = "Time") +
    plot_theme()
}

kaplan_meier <- function(y) {
  times <- sort(unique(y$time))
  moment <- match(y$time, times)
  at_risk <- rev(cumsum(rev(tabulate(moment))))
  hazard <- tabulate(moment[y$event], length(times)) / at_risk
  tibble(time = c(0, times), share = cumprod(c(1, 1 - hazard)))
}

#' @export
plot_cells.classes_outcome <- function(y, first, second, snps) {
  samples <- tibble(first, second = named_levels(second, snps[[2]]), class = y$value)
  sizes <- vctrs::vec_count(samples[c("first", "second")])
  colours <- c(unname(palette[names(palette) != "black"]), "#F0E442", "#882255", "#000000")
  ggplot(samples, aes(.data$first, fill = .data$class)) +
    ggplot2::geom_bar(position = "fill") +
    ggplot2::geom_text(
      aes(.data$first, 1.04, label = .data$n), tibble(sizes$key, n = sizes$count), size = 3,
      inherit.aes = FALSE
    ) +
    ggplot2::facet_wrap("second") +
    ggplot2::scale_y_continuous("Samples", labels = as_percent) +
    ggplot2::scale_fill_manual(attr(y, "labels")$name, values = colours) +
    labs(x = snps[[1]]) +
    plot_theme()
}

genotype_colours <- function(snp) {
  ggplot2::scale_colour_manual(snp, values = unname(palette[c("blue", "orange", "red")]))
}

as_percent <- function(shares) paste0(100 * shares, "%")
