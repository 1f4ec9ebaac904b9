# Searching calls that stay in their file. Every pair is in one block, which has `leads` and
# `partners` among the study's places, and is searched like a study of its own.

# Larger blocks are no faster: they need this many SNPs, and this many bytes.
ample_block <- c(snps = 8192, bytes = 2^27)

is_blockwise <- function(search, order) order == 2 && search$name %in% c("auto", "exhaustive")

# Other searches come back to every SNP all the time.
check_search_fits <- function(packed, n_snps, search, order, call) {
  if (!is_blockwise(search, order) && n_snps > snps_in_memory(packed)) {
    abort(
      c(
        "This search holds all {count_of(n_snps, 'SNP')} at once, but {.arg memory} has room for
         {format_count(snps_in_memory(packed))}.",
        i = "Only the exhaustive search of pairs goes block by block. Choose fewer {.arg snps}, prune
             them with {.fn filter_snps}, or raise {.arg memory} to
             {format_count(ceiling(copies_in_search * nrow(packed) * n_snps))} bytes."
      ),
      call
    )
  }
}

# What `search_cpp()` gives, wherever the calls are.
search_calls <- function(study, search, rankings, seed, shard, host) {
  if (is_stored(study$packed) && search$name == "listed") {
    search_listed(study, search$sets, rankings, host)
  } else if (is_stored(study$packed) && is_blockwise(search, study$order)) {
    search_blocks(study, rankings, shard, host)
  } else {
    search_cpp(with_calls_held(study), search, rankings, seed, shard, host)
  }
}

# The search of some `leads` and `partners`, whose sets come back as places in the whole study.
search_block <- function(study, block, search, rankings, host) {
  places <- sort(union(block$leads, block$partners))
  if (!is.null(search[["sets"]])) search$sets[] <- match(search$sets, places)
  found <- search_cpp(study_of_block(study, block), search, rankings, 0, c(1, 1), host)
  for (i in seq_along(rankings)) found$rankings[[i]]$sets[] <- places[found$rankings[[i]]$sets]
  found
}

study_of_block <- function(study, block) {
  places <- sort(union(block$leads, block$partners))
  study$columns <- study$columns[places]
  study$leads <- which(places %in% block$leads)
  study$partners <- which(places %in% block$partners)
  if (!is.null(study$spacing)) study$spacing$positions <- study$spacing$positions[places]
  free_spent_blocks(study$packed)
  with_calls_held(study)
}

search_listed <- function(study, sets, rankings, host) {
  # Without any set, the reports still need their columns.
  members <- union(c(sets), seq_len(study$order))
  search <- new_search("listed", "listed", sets = sets)
  search_block(study, list(leads = members, partners = members), search, rankings, host)
}

# Each block starts from the cut that those before it reached, so it tests no more sets exactly than
# one whole search would.
search_blocks <- function(study, rankings, shard, host) {
  with_cuts <- \(cuts) Map(\(ranking, cut) c(ranking, cut = cut), rankings, cuts)
  cut_of <- \(report) if (nrow(report$sets) < report$capacity) 0 else max(report$ranked_by)
  reports <- search_listed(study, matrix(0L, 0, 2), with_cuts(0), host)$rankings
  n_sets <- 0
  blocks <- plan_blocks(study, shard, host)
  for (i in seq_along(blocks)) {
    found <- search_block(
      study, blocks[[i]], search_exhaustive(), with_cuts(lapply(reports, cut_of)),
      with_share_of_progress(host, i, length(blocks))
    )
    host$show_progress(i / length(blocks))
    n_sets <- n_sets + found$effort$evaluations
    reports <- Map(function(kept, new) {
      if (nrow(new$sets) == 0) kept else c(merge_reports(list(kept, new)), kept["capacity"])
    }, reports, found$rankings)
  }
  if (shard[[2]] == 1 && length(reports) > 0 && is.null(reports[[1]][["n"]])) {
    sets <- vctrs::vec_unique(do.call(rbind, lapply(reports, `[[`, "sets")))
    reports <- search_listed(study, sets, rankings, host)$rankings
  }
  c(exact_effort(n_sets), list(rankings = reports))
}

# The least of what `scan(study, shard, host)` gives on each block, and of `least`.
least_over_blocks <- function(study, shard, host, least, scan) {
  if (!is_stored(study$packed)) {
    return(scan(study = study, shard = shard, host = host))
  }
  blocks <- plan_blocks(study, shard, host)
  for (i in seq_along(blocks)) {
    least <- pmin(least, scan(
      study = study_of_block(study, blocks[[i]]), shard = c(1, 1),
      host = with_share_of_progress(host, i, length(blocks))
    ))
  }
  least
}

# The blocks of one shard. Which pairs it has does not depend on the memory; only their blocks do.
plan_blocks <- function(study, shard, host) {
  ample <- max(ample_block[["snps"]], ample_block[["bytes"]] / nrow(study$packed))
  size <- floor(min(snps_in_memory(study$packed) / 2, ample))
  regions <- shard_regions(study$leads, study$partners, shard)
  blocks <- do.call(c, lapply(regions, cut_region, study, size, host))
  Filter(\(block) count_sets(2, block$leads, block$partners) > 0, blocks)
}

# A shard's equal share of the pairs, in regions that are near square, so that it reads few SNPs.
# Leads go in strips, the strips are laid end to end, and each shard takes a stretch of partners.
shard_regions <- function(leads, partners, shard) {
  leads <- c(setdiff(leads, partners), intersect(leads, partners))
  lineup <- union(leads, partners)
  n_outer <- length(lineup) - length(partners)
  # A lead meets the partners that come after it.
  before <- cumsum(c(0, length(lineup) - pmax(seq_along(leads), n_outer)))
  share <- before[[length(before)]] / shard[[2]]
  number_of <- \(n_before) pmin(floor(n_before / share) + 1, shard[[2]])
  height <- max(sqrt(share), share / length(partners))
  regions <- lapply(in_runs_of(seq_along(leads), ceiling(height)), function(strip) {
    ends <- before[range(strip) + 0:1]
    if (number_of(ends[[1]]) > shard[[1]] || number_of(ends[[2]]) < shard[[1]]) {
      return(NULL)
    }
    places <- which(seq_along(lineup) > max(strip[[1]], n_outer))
    n_pairs <- as.numeric(pmin(places - 1, max(strip)) - strip[[1]] + 1)
    own <- places[number_of(ends[[1]] + cumsum(n_pairs) - n_pairs) == shard[[1]]]
    if (length(own) > 0) list(leads = lineup[strip[strip <= max(own)]], partners = lineup[own])
  })
  Filter(Negate(is.null), regions)
}

# A pair costs as much as its lead is dense. So SNPs of like density share a group, and of two groups
# the sparser leads. The densest come first, as they lower the cut soonest.
cut_region <- function(region, study, size, host) {
  places <- sort(union(region$leads, region$partners))
  if (length(places) <= 2 * size) {
    return(list(region))
  }
  density <- call_density(study$packed, study$n_rows, study$columns[places], host)
  role <- (places %in% region$leads) + 2 * (places %in% region$partners)
  by_role <- split(order(-density), role[order(-density)])
  groups <- do.call(c, lapply(unname(by_role), in_runs_of, size))
  groups <- groups[order(-vapply(groups, \(group) mean(density[group]), 1))]
  roles <- vapply(groups, \(group) role[[group[[1]]]], 1)
  groups <- lapply(groups, \(group) places[group])
  do.call(c, lapply(seq_along(groups), function(i) {
    denser <- which(seq_along(groups) <= i & bitwOr(roles, roles[[i]]) == 3)
    lapply(groups[denser], \(partners) list(leads = groups[[i]], partners = partners))
  }))
}
