#' @rdname plot_genotype_risk
#' @export
plot_genome_map <- function(hits, top = 1000) {
  check_number(top, 1, max_top, whole = TRUE)
  pairs <- placed_pairs(best_to_draw(hits, top))
  if (nrow(pairs) == 0) {
    return(empty_plot("No sets to show"))
  }
  genome <- lay_out_genome(c(pairs$chrom_a, pairs$chrom_b), c(pairs$pos_a, pairs$pos_b))
  along <- matrix(genome$along, ncol = 2)
  pairs$first <- pmin(along[, 1], along[, 2])
  pairs$second <- pmax(along[, 1], along[, 2])
  mirrored <- replace(pairs, c("first", "second"), pairs[c("second", "first")])
  points <- function(rows) {
    ggplot2::geom_point(
      aes(colour = .data$kind, size = .data$neg.log10.p), rows, stroke = 0,
      alpha = ifelse(rows$kind == "none", min(0.7, 10 / sqrt(nrow(rows))), 0.85)
    )
  }
  ggplot(pairs, aes(.data$first, .data$second)) +
    points(pairs) +
    points(mirrored) +
    ggplot2::geom_abline(colour = "grey75", linewidth = 0.3) +
    name_best_pairs(pairs) +
    do.call(ggplot2::scale_x_continuous, genome$axis) +
    do.call(ggplot2::scale_y_continuous, genome$axis) +
    ggplot2::coord_cartesian(clip = "off") +
    kind_scale() +
    ggplot2::scale_size("-log10 p", range = c(1.2, 4.5), labels = format_count) +
    plot_theme(
      axis.text = ggplot2::element_text(size = 7),
      panel.border = ggplot2::element_rect(fill = NA, colour = "grey75")
    ) +
    if (!is.null(genome$axis$minor_breaks)) {
      ggplot2::theme(
        panel.grid.major = ggplot2::element_blank(), panel.grid.minor = ggplot2::element_line()
      )
    }
}

# A row for each two members that have positions, weakest first so that the best are drawn on top.
placed_pairs <- function(hits, call = caller_env()) {
  order <- ncol(member_names(hits[0, ], call))
  fields <- c("snp", "chrom", "pos")
  if (!all(outer(fields, seq_len(order), paste0) %in% names(hits))) {
    abort("{.arg hits} has no positions, as its genotypes had none.", call)
  }
  is_named <- hits$kind %in% c("interaction", "joint effect") &
    (hits[["p.adjusted"]] %||% 0) <= significance_level
  is_named <- is_named %in% TRUE
  pairs <- lapply(utils::combn(order, 2, simplify = FALSE), function(slots) {
    columns <- .subset(hits, c(outer(fields, slots, paste0)))
    names(columns) <- c(outer(fields, c("_a", "_b"), paste0))
    tibble(!!!columns, kind = hits$kind, neg.log10.p = hits$neg.log10.p, is_named = is_named)
  })
  pairs <- vctrs::vec_rbind(!!!pairs)
  pairs <- pairs[vctrs::vec_detect_complete(pairs), ]
  pairs[order(pairs$neg.log10.p), ]
}

# Each site's place `along` the chromosomes, in Mb, and the arguments of an `axis` for them.
lay_out_genome <- function(chrom, pos) {
  names <- unique(chrom)
  names <- names[order(parse_numbers(plain_chrom(names)), names)]
  pos <- pmax(as.numeric(pos), 0) / 1e6
  if (length(names) == 1) {
    return(list(along = pos, axis = list(name = paste0("Chromosome ", names, " (Mb)"))))
  }
  lengths <- c(tapply(pos, factor(chrom, names), max))
  # Each has room for its name, and a margin at both ends.
  margin <- 0.008 * max(sum(lengths), 1e-6)
  starts <- unname(c(0, cumsum(lengths + 2 * margin)))
  list(
    along = starts[match(chrom, names)] + margin + pos,
    axis = list(
      name = "Chromosome", breaks = starts[-1] - diff(starts) / 2, labels = names,
      minor_breaks = starts, limits = range(starts), expand = c(0, 0),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    )
  )
}

name_best_pairs <- function(pairs, n = 5) {
  best <- utils::head(pairs[rev(which(pairs$is_named)), ], n)
  best$label <- sprintf("%s x %s", shortened(best$snp_a, 20), shortened(best$snp_b, 20))
  ggplot2::geom_text(
    aes(label = .data$label), best, size = 2.8, hjust = "inward", vjust = -1.3,
    check_overlap = TRUE
  )
}
