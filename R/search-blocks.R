# Searching calls that stay in their file. Each block is searched like a study of its own.

# What `search_cpp()` gives, wherever the calls are.
search_calls <- function(study, search, rankings, seed, shard, host) {
  if (is_stored(study$packed) && search$name == "listed") {
    search_listed(study, search$sets, rankings, host)
  } else if (is_stored(study$packed) && is_exhaustive(search)) {
    search_blocks(study, rankings, shard, host)
  } else {
    search_cpp(with_reader(study), search, rankings, seed, shard, host)
  }
}

# The search of some `leads` and `partners`, whose sets come back as places in the whole study.
search_block <- function(study, block, search, rankings, host) {
  places <- places_of_block(block)
  if (!is.null(search[["sets"]])) search$sets[] <- match(search$sets, places)
  shard <- block[["shard"]] %||% c(1, 1)
  found <- search_cpp(study_of_block(study, block), search, rankings, 0, shard, host)
  for (i in seq_along(rankings)) found$rankings[[i]]$sets[] <- places[found$rankings[[i]]$sets]
  found
}

study_of_block <- function(study, block) {
  places <- places_of_block(block)
  study$columns <- study$columns[places]
  study$leads <- which(places %in% block$leads)
  study$partners <- which(places %in% unlist(block$partners))
  if (!is.null(study$spacing)) study$spacing$positions <- study$spacing$positions[places]
  with_reader(study)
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
  reports <- search_listed(study, matrix(0L, 0, study$order), with_cuts(0), host)$rankings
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

# What `scan(study, shard, host)` gives on each block, as a list.
scan_each_block <- function(study, shard, host, scan) {
  if (!is_stored(study$packed)) {
    return(list(scan(study = study, shard = shard, host = host)))
  }
  blocks <- plan_blocks(study, shard, host)
  lapply(seq_along(blocks), function(i) {
    scan(
      study = study_of_block(study, blocks[[i]]), shard = c(1, 1),
      host = with_share_of_progress(host, i, length(blocks))
    )
  })
}
