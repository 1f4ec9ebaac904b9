# Where each SNP lies, with NA for the position of one that is not placed.
snp_sites <- function(snps) {
  if (!all(c("chrom", "pos") %in% names(snps))) {
    return(list(chrom = character(nrow(snps)), pos = rep(NA_real_, nrow(snps))))
  }
  is_placed <- !snps$chrom %in% c("0", NA) & snps$pos > 0
  list(chrom = ifelse(is_placed, snps$chrom, ""), pos = ifelse(is_placed, snps$pos, NA_real_))
}

# For each of `columns`, the places among them of itself and of the SNPs linked to it, which are
# within `distance` and among the `window` nearest on each side.
linked_snps <- function(genotypes, columns, r2, distance, host, window = Inf) {
  if (length(columns) == 0 || nrow(genotypes) < 2) {
    return(as.list(seq_along(columns)))
  }
  sites <- lapply(snp_sites(genotypes$snps), `[`, columns)
  along <- order(sites$chrom, sites$pos, method = "radix")
  is_free <- sites$chrom[along] %in% "" & is.na(sites$pos[along]) & is.infinite(window)
  # Where all are compared, the order is free, and a pair costs as much as its first SNP is dense.
  if (any(is_free)) {
    density <- call_density(genotypes$packed, nrow(genotypes), columns[along[is_free]], host)
    along[is_free] <- along[is_free][order(density)]
  }
  window_ends <- seq_along(along)
  for (run in split(seq_along(along), sites$chrom[along])) {
    pos <- sites$pos[along[run]]
    window_ends[run] <- if (anyNA(pos)) max(run) else run[findInterval(pos + distance, pos)]
  }
  window_ends <- pmin(window_ends, seq_along(along) + window)

  pairs <- linked_pairs(genotypes, columns[along], window_ends, r2 * (1 - 1e-12), host)
  from <- c(seq_along(columns), along[pairs[, 1]], along[pairs[, 2]])
  unname(split(c(seq_along(columns), along[pairs[, 2]], along[pairs[, 1]]), from))
}

# Pairs of places among `columns`, in order. Each is compared with those after it, up to the end of
# its window.
linked_pairs <- function(genotypes, columns, window_ends, r2, host) {
  compare <- function(leading, others) {
    places <- c(leading, others)
    free_spent_blocks(genotypes$packed)
    held <- with_calls_held(list(packed = genotypes$packed, columns = columns[places]))
    pairs <- in_core(linked_pairs_cpp(
      held$packed, nrow(genotypes), held$columns, findInterval(window_ends[places], places),
      length(leading), r2, host
    ))
    array(places[pairs], dim(pairs))
  }
  size <- min(snps_in_memory(genotypes$packed) / 3, 16 * snps_per_pass(genotypes$packed))
  blocks <- in_runs_of(seq_along(columns), if (is_stored(genotypes$packed)) size else Inf)
  pairs <- list()
  for (block in blocks) {
    for (later in Filter(\(later) later[[1]] > max(block), blocks)) {
      leading <- block[window_ends[block] >= later[[1]]]
      if (length(leading) == 0) break
      pairs <- c(pairs, list(compare(leading, later[later <= max(window_ends[leading])])))
    }
    pairs <- c(pairs, list(compare(integer(), block)))
  }
  pairs <- do.call(rbind, pairs)
  pairs[order(pairs[, 1], pairs[, 2]), , drop = FALSE]
}

# For each of `columns`, the SNP that is kept in its place, or NA if it is kept itself. Those of
# most `merit` are kept first.
prune_linked <- function(genotypes, columns, merit, r2, distance, host, window = Inf) {
  linked <- linked_snps(genotypes, columns, r2 + 1e-9, distance, host, window)
  instead <- rep(NA_integer_, length(columns))
  for (i in order(-merit)) {
    if (is.na(instead[[i]])) {
      others <- linked[[i]][linked[[i]] != i & is.na(instead[linked[[i]]])]
      instead[others] <- columns[[i]]
    }
  }
  instead
}
