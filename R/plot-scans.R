#' Plot p-values against chance, and along the genome
#'
#' `plot_qq()` shows each p-value against the one that chance would give at its rank. Its inflation
#' factor is the median chi-square over that of chance, which is near 1 when the model fits. Many
#' true effects raise it too, as do ancestry and relatives that are not allowed for. Sparse tables
#' lower it, and so do the corrections for several classes and for unequal variances.
#'
#' A search keeps only its best sets. The rest of its curve, and its inflation, come from up to
#' 10,000 sets that it drew at random for this. The best are drawn too if the search was exhaustive.
#'
#' `plot_manhattan()`, which is `autoplot()` for a scan of single SNPs, shows them by position. The
#' line is Bonferroni's limit.
#'
#' @param x A result of [scan_snps()], or for `plot_qq()` of [find_interactions()] or
#'   [rank_genes()]. Those two show their whole search, whichever rows are left.
#' @param labels How many of the significant peaks to name.
#' @returns A ggplot. That of `plot_qq()` has the attribute `"inflation"`.
#' @examples
#' plot_qq(find_interactions(sim_snps, "status"))
#'
#' scan <- scan_snps(system.file("extdata", "sim.bed", package = "swarmomics"))
#' plot_qq(scan)
#' plot_manhattan(scan)
#' @export
plot_qq <- function(x) {
  record <- search_record(x)
  if (!has_qq(x)) {
    abort(
      "{.arg x} must come from {.fn scan_snps}, {.fn find_interactions} or a tested
       {.fn rank_genes}, in version 0.2.0 or later."
    )
  }
  is_scan <- inherits(x, "swarmomics_snps")
  ranks <- record$findings[["ranks"]]
  if (is_scan) ranks <- all_ranks(x[["neg.log10.p"]])
  is_whole <- is.null(record$findings$typical_log_p)
  curve <- if (is_whole) ranks else all_ranks(-record$findings$typical_log_p / log(10))
  n <- max(curve$rank, 0)
  if (n == 0) {
    return(structure(empty_plot("Nothing could be tested"), inflation = NA_real_))
  }
  points <- qq_points(curve, n)
  if (!is_whole && is_exhaustive(record$settings$search) && length(ranks$rank) > 0) {
    tail <- qq_points(ranks, record$data$n_sets)
    # The best few of the random sets would only add noise.
    points <- rbind(tail, points[-(1:3), ][points$expected[-(1:3)] < min(tail$expected), ])
  }
  middle <- if (n > 1) stats::approx(curve$rank, curve$strength, (n + 1) / 2)$y else curve$strength
  median_log_p <- -log(10) * middle
  inflation <- stats::qchisq(
    median_log_p, 1, lower.tail = FALSE, log.p = TRUE
  ) / stats::qchisq(0.5, 1)
  plot <- ggplot(points[is_visible(points$expected, points$observed), ]) +
    ggplot2::geom_abline(colour = palette[["grey"]]) +
    ggplot2::geom_point(aes(.data$expected, .data$observed), colour = palette[["blue"]], size = 1) +
    ggplot2::labs(
      x = "Expected -log10 p", y = "Observed -log10 p",
      subtitle = sprintf("Inflation factor %.2f", inflation)
    ) +
    plot_theme()
  structure(plot, inflation = inflation)
}

has_qq <- function(x) {
  findings <- search_record(x)$findings
  kept <- if (inherits(x, "swarmomics_genes")) "ranks" else "typical_log_p"
  inherits(x, "swarmomics_snps") || !is.null(findings[[kept]])
}

all_ranks <- function(strengths) {
  strengths <- sort(strengths, decreasing = TRUE)
  list(rank = seq_along(strengths), strength = strengths)
}

qq_points <- function(ranks, n) {
  tibble(expected = -log10((ranks$rank - 0.5) / n), observed = ranks$strength)
}

# A million points hide one another, so one is kept in each cell of a fine grid.
is_visible <- function(x, y) {
  cell <- \(values) round(1500 * (values - min(values)) / max(diff(range(values)), 1e-9))
  !duplicated(cell(x) * 2000 + cell(y))
}

#' @rdname plot_qq
#' @export
plot_manhattan <- function(x, labels = 5) {
  if (!inherits(x, "swarmomics_snps") || !all(c("snp", "neg.log10.p") %in% names(x))) {
    abort("{.arg x} must be a result of {.fn scan_snps}.")
  }
  check_number(labels, 0, Inf, whole = TRUE)
  limit <- log10(search_record(x)$data$n_sets / significance_level)
  snps <- tidy(x)[!is.na(x$neg.log10.p), ]
  if (nrow(snps) == 0) {
    return(empty_plot("Nothing could be tested"))
  }
  snps <- along_genome(snps[order(-snps$neg.log10.p), ])
  middles <- tapply(snps$x, snps$chrom, \(x) mean(range(x)))
  is_peak <- !duplicated(round(12 * snps$x / max(snps$x)))
  peaks <- utils::head(snps[is_peak & snps$neg.log10.p >= limit, ], labels)
  ggplot(snps[is_visible(snps$x, snps$neg.log10.p), ], aes(.data$x, .data$neg.log10.p)) +
    ggplot2::geom_point(aes(colour = as.integer(.data$chrom) %% 2 == 0), size = 0.9) +
    ggplot2::geom_hline(yintercept = limit, colour = palette[["red"]], linetype = "dashed") +
    ggplot2::geom_text(
      aes(label = .data$snp), peaks, size = 3, vjust = -0.7, check_overlap = TRUE
    ) +
    ggplot2::scale_colour_manual(values = unname(palette[c("blue", "sky")]), guide = "none") +
    ggplot2::scale_x_continuous(
      breaks = unname(middles), labels = names(middles),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(c(0.01, 0.08))) +
    ggplot2::labs(x = if (any(names(middles) != "")) "Chromosome" else "SNP", y = "-log10 p") +
    plot_theme(panel.grid.major.x = ggplot2::element_blank())
}

# Adds `x`, on one line. SNPs without positions are spread evenly, in the order of their names.
along_genome <- function(snps) {
  chrom <- bare_chrom(snps[["chrom"]] %||% character(nrow(snps)))
  chrom[is.na(chrom)] <- ""
  names <- unique(chrom)
  snps$chrom <- factor(chrom, names[order(names == "", parse_numbers(names), names)])
  pos <- snps[["pos"]] %||% rep(NA, nrow(snps))
  is_placed <- stats::ave(!is.na(pos) & pos > 0, snps$chrom, FUN = all)
  gap <- if (any(is_placed)) max(1, diff(range(pos[is_placed])) / sum(is_placed)) else 1
  by_name <- order(order(nchar(snps$snp), snps$snp, method = "radix"))
  pos <- ifelse(is_placed, pos, gap * stats::ave(by_name, snps$chrom, FUN = rank))
  pos <- pos - stats::ave(pos, snps$chrom, FUN = min) + 1
  widths <- tapply(pos, snps$chrom, max)
  snps$x <- pos + unname(c(0, cumsum(widths + 0.005 * sum(widths))))[snps$chrom]
  snps
}
