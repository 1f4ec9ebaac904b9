# Finding related samples from their calls.

# KING's lower bounds for a duplicate and for a first-degree relative.
duplicate_kinship <- 2^-1.5
close_kinship <- 2^-2.5

# Inbred families pass the bound for duplicates without being any, but not this.
identical_kinship <- 0.47

# Some SNPs among the samples at `rows`, with the `variances` of their calls.
new_markers <- function(genotypes, rows, columns, host) {
  counts <- count_levels(genotypes$packed, nrow(genotypes), sort(rows), columns, host)
  mating <- find_mating(counts[, true_levels(counts), drop = FALSE])
  n <- pmax(counts[, 1] + counts[, 2] + counts[, 3], 1)
  means <- (counts[, 2] + 2 * counts[, 3]) / n
  markers <- list(
    packed = genotypes$packed, n_rows = nrow(genotypes), rows = rows, columns = columns,
    variances = (counts[, 2] + 4 * counts[, 3]) / n - means^2, means = means, mating = mating,
    is_inbred = identical(mating, "inbred lines")
  )
  subset_markers(markers, seq_along(columns))
}

subset_markers <- function(markers, kept) {
  by_snp <- c("columns", "variances", "means")
  markers[by_snp] <- lapply(markers[by_snp], `[`, kept)
  markers$variance <- mean(markers$variances)
  markers
}

# In the order of the genome.
autosomal_columns <- function(genotypes) {
  sites <- snp_sites(genotypes$snps)
  along <- order(sites$chrom, sites$pos, method = "radix")
  along[!chromosomes_of(genotypes)[along] %in% c("X", "Y", "MT")]
}

# Enough autosomal SNPs to tell relatives by, which vary as much as at a frequency of 5%.
common_markers <- function(genotypes, rows, host) {
  markers <- new_markers(genotypes, rows, thinned(autosomal_columns(genotypes), 20000), host)
  subset_markers(markers, which(markers$variances >= 0.095))
}

# The SNP that varies most in each of `n` stretches.
best_markers <- function(markers, n) {
  stretch <- ceiling(seq_along(markers$columns) * min(1, n / length(markers$columns)) - 1e-9)
  best_first <- order(stretch, -markers$variances)
  subset_markers(markers, best_first[!duplicated(stretch[best_first])])
}

# Pairs of places among the markers' rows. A screen looks at every pair on so few SNPs that its bar,
# half of `least`, is over three standard errors from both `least` and zero.
kinship_pairs <- function(markers, least, host, may_screen = TRUE) {
  n_screened <- 64 * ceiling((4 / least)^2 / 64 - 1e-9)
  screen <- if (may_screen && least > 0 && 3 * n_screened <= length(markers$columns)) {
    best_markers(markers, n_screened)
  }
  among <- function(places) {
    held <- hold_markers(markers, places)
    few <- if (!is.null(screen)) {
      kept <- list(columns = held$columns[match(screen$columns, markers$columns)])
      utils::modifyList(held, c(kept, screen["variance"]))
    }
    pairs <- list2DF(in_core(find_relatives_cpp(held, few, least, host)))
    replace(pairs, c("first", "second"), list(places[pairs$first], places[pairs$second]))
  }
  places <- seq_along(markers$rows)
  if (length(places) <= samples_in_memory(markers)) {
    return(among(places))
  }
  groups <- in_runs_of(places, samples_in_memory(markers) / 2)
  pairs <- utils::combn(groups, 2, \(two) among(unlist(two)), simplify = FALSE)
  pairs <- vctrs::vec_rbind(!!!pairs)
  vctrs::vec_sort(pairs[!duplicated(vctrs::vec_group_id(pairs[c("first", "second")])), ])
}

# The core holds six bits for each call that it compares.
samples_in_memory <- function(markers) {
  if (!is_stored(markers$packed)) {
    return(Inf)
  }
  max(256, memory_of(markers$packed) / length(markers$columns))
}

# The markers among the samples at some `places`, in memory.
hold_markers <- function(markers, places) {
  markers$rows <- markers$rows[places]
  if (is_stored(markers$packed)) {
    rows <- sort(markers$rows)
    markers$packed <- subset_stored(markers$packed, rows)
    markers[c("n_rows", "rows")] <- list(length(rows), match(markers$rows, rows))
    free_spent_blocks(markers$packed)
  }
  with_calls_held(markers)
}

# For each of the markers' rows, its `heterozygous` and its `missing` calls.
count_marker_calls <- function(markers, host) {
  counts <- over_blocks(markers$packed, markers$columns, host, function(packed, columns, host) {
    count_by_sample_cpp(replace(markers, c("packed", "columns"), list(packed, columns)), host)
  })
  Reduce(\(sums, more) Map(`+`, sums, more), counts)
}

# For each of `groups` of places, the mean squared differences between its samples' calls.
sample_distances <- function(markers, groups, host) {
  batches <- split(groups, cumsum(lengths(groups)) %/% samples_in_memory(markers))
  do.call(c, lapply(unname(batches), function(batch) {
    places <- unlist(batch)
    held <- hold_markers(markers, places)
    in_core(sample_distances_cpp(held, utils::relist(seq_along(places), batch), host))
  }))
}

# Kinship among some pairs, on each half of the genome. What the halves share is `structure`, and
# where they differ is `noise`, which is how linkage shows.
spread_of_kinship <- function(markers, host) {
  markers$rows <- thinned(markers$rows, 120)
  is_first <- seq_along(markers$columns) <= length(markers$columns) / 2
  halves <- lapply(list(is_first, !is_first), function(half) {
    pairs <- kinship_pairs(subset_markers(markers, half), -Inf, host)
    n <- length(markers$rows)
    replace(rep(NA, n^2), pairs$first + n * (pairs$second - 1), pairs$kinship)
  })
  both <- (halves[[1]] + halves[[2]]) / 2
  is_known <- is.finite(both)
  if (sum(is_known) < 3) {
    return(list(centre = 0, noise = Inf, structure = 0, reach = Inf, is_linked = FALSE))
  }
  noise <- stats::mad((halves[[1]] - halves[[2]])[is_known] / 2, 0)
  centre <- max(0, stats::median(both[is_known]))
  list(
    centre = centre, noise = noise,
    structure = sqrt(max(0, stats::mad(both[is_known])^2 - noise^2)),
    reach = stats::quantile(both[is_known], 0.9, names = FALSE) - centre,
    # Independent SNPs give about 0.7.
    is_linked = noise * sqrt(length(markers$columns)) > 1.1
  )
}

# The `pairs` of close relatives among the samples at `rows`, with the `markers` and their `spread`.
# Chance would make a pair for every hundredth sample, but one that `is_sure` in every hundredth
# study. `pairs` is NULL if the SNPs are too few, or too closely linked, to tell even duplicates.
survey_relatives <- function(genotypes, rows, host, least = close_kinship) {
  markers <- common_markers(genotypes, rows, host)
  if (length(markers$columns) < 50 || length(rows) < 3) {
    return(list())
  }
  best <- best_markers(markers, 4096)
  spread <- spread_of_kinship(best, host)
  z <- stats::qnorm(0.01 * c(1, length(rows)) / choose(length(rows), 2), lower.tail = FALSE)
  survey <- list(markers = markers, spread = spread)
  if (spread$centre + z[[1]] * spread$noise > identical_kinship || spread$reach > 0.2) {
    return(survey)
  }
  # On one chromosome, strangers may share a long haplotype.
  survey$is_partial <- spread$is_linked && count_chromosomes(genotypes, markers) == 1
  if (survey$is_partial) least <- identical_kinship
  pairs <- kinship_pairs(best, max(least, spread$centre + z[[2]] * spread$noise), host)
  errors <- spread$noise * sqrt(length(best$columns) / pairs$n_snps)
  pairs$is_sure <- pairs$kinship >= spread$centre + z[[1]] * errors
  c(survey, list(pairs = pairs[pairs$kinship >= spread$centre + z[[2]] * errors, ]))
}

count_chromosomes <- function(genotypes, markers) {
  length(setdiff(genotypes$snps[["chrom"]][markers$columns], c("0", NA)))
}

# Places to leave out so that no pair is left whole. Samples with few relatives are kept first, then
# those with few `missing` calls, and then the earlier.
break_pairs <- function(pairs, missing) {
  ends <- c(pairs$first, pairs$second)
  relatives <- split(c(pairs$second, pairs$first), ends)
  places <- as.integer(names(relatives))
  is_out <- logical(length(missing))
  for (i in order(lengths(relatives), missing[places])) {
    if (!is_out[[places[[i]]]]) is_out[relatives[[i]]] <- TRUE
  }
  which(is_out)
}

# For each of `n` places, the least one that a chain of pairs links it to.
family_of <- function(pairs, n) {
  family <- seq_len(n)
  repeat {
    ends <- cbind(family[pairs$first], family[pairs$second])
    if (all(ends[, 1] == ends[, 2])) return(family)
    lower <- pmin(ends[, 1], ends[, 2])
    last_wins <- order(-lower)
    family[pmax(ends[, 1], ends[, 2])[last_wins]] <- lower[last_wins]
    while (any(family[family] != family)) family <- family[family]
  }
}

# Rows in the order of their IDs, so that no choice among samples depends on how they were stored.
rows_by_id <- function(genotypes, rows = seq_len(nrow(genotypes))) {
  rows[order((genotypes$ids %||% character(nrow(genotypes)))[rows], method = "radix")]
}
