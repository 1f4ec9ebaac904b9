# Cutting a search of a file into blocks that fit the memory. A block has `leads` and `partners`
# among the study's places. The partners may be a list of groups, which many blocks then share.

# Larger blocks of pairs are no faster: they need this many SNPs, and this many bytes.
ample_block <- c(snps = 8192, bytes = 2^27)

places_of_block <- function(block) sort(union(block$leads, unlist(block$partners)))

exceeds_memory <- function(study) length(study$columns) > snps_in_memory(study$packed)

# Searches that are not exhaustive come back to every SNP all the time.
check_search_fits <- function(study, search, call) {
  if (!exceeds_memory(study) || (is_exhaustive(search) && study$order == 2)) {
    return(invisible())
  }
  n_snps <- length(study$columns)
  n_blocks <- (length(study$leads) / group_size(study) + 1) *
    choose(ceiling(length(study$partners) / group_size(study)), study$order - 1)
  if (!is_exhaustive(search) || n_blocks > max_blocks) {
    why <- if (is_exhaustive(search)) {
      "Sets of {study$order} would take too many blocks."
    } else {
      "Only an exhaustive search goes block by block."
    }
    abort(
      c(
        "{.arg memory} has room for {format_count(snps_in_memory(study$packed))} of the
         {count_of(n_snps, 'SNP')}.",
        x = why,
        i = "Choose fewer {.arg snps}, prune them with {.fn filter_snps}, or raise {.arg memory} to
             {format_count(ceiling(copies_from_file * nrow(study$packed) * n_snps))} bytes."
      ),
      call
    )
  }
  inform(
    "The SNPs do not fit {.arg memory}. Blocks for sets of {study$order} overlap, so the search
     takes several times as long."
  )
}

# The blocks of one shard.
plan_blocks <- function(study, shard, host) {
  blocks <- if (study$order == 2) pair_blocks(study, shard, host) else set_blocks(study, shard)
  Filter(\(block) count_sets(study$order, block$leads, unlist(block$partners)) > 0, blocks)
}

group_size <- function(study) snps_in_memory(study$packed) %/% study$order

# What decides which sets a shard has, beyond the study.
blocks_identity <- function(study) {
  if (study$order > 2 && exceeds_memory(study)) list(group_size(study))
}

# Above pairs, a group of leads meets each choice of groups of partners from its own on. A set with
# two partners in one group is visited more than once. Reading costs little beside such a scan, so
# each shard takes its share of every block.
set_blocks <- function(study, shard) {
  if (!exceeds_memory(study)) {
    return(list(list(leads = study$leads, partners = study$partners, shard = shard)))
  }
  grouped <- \(places) Filter(length, in_runs_of(places, group_size(study)))
  outer <- grouped(setdiff(study$leads, study$partners))
  both <- grouped(intersect(study$leads, study$partners))
  partners <- c(both, grouped(setdiff(study$partners, study$leads)))
  blocks_of <- function(leads, first) {
    later <- partners[first:length(partners)]
    choices <- utils::combn(later, min(study$order - 1, length(later)), simplify = FALSE)
    lapply(choices, \(groups) list(leads = leads, partners = groups, shard = shard))
  }
  do.call(c, Map(blocks_of, c(outer, both), c(rep(1, length(outer)), seq_along(both))))
}

# Each pair is in one block. Which pairs a shard has does not depend on the memory.
pair_blocks <- function(study, shard, host) {
  ample <- max(ample_block[["snps"]], ample_block[["bytes"]] / nrow(study$packed))
  size <- floor(min(group_size(study), ample))
  regions <- shard_regions(study$leads, study$partners, shard)
  do.call(c, lapply(regions, cut_region, study, size, host))
}

# A shard's equal share of the pairs, in regions that are near square, so that it reads few SNPs.
# Leads go in strips, the strips are laid end to end, and each shard takes a stretch of partners.
shard_regions <- function(leads, partners, shard) {
  lineup <- c(leads[order(is_among(leads, partners))], partners[!is_among(partners, leads)])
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

# A pair costs as much as its lead is dense. So SNPs of like density share a group, and of two
# groups the sparser leads. The densest come first, as they lower the cut soonest.
cut_region <- function(region, study, size, host) {
  places <- places_of_block(region)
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
