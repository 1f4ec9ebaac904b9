# What the core searches. `names` has one element for each column of `packed`; `leads` and
# `partners` are positions among those columns.
new_study <- function(packed, n_rows, names, model, order, leads = seq_along(names),
                      partners = leads, noun = "SNP", call = caller_env()) {
  check_data_size(length(model$rows), length(names), call)
  columns <- which(tabulate(c(leads, partners), length(names)) > 0)
  study <- c(core_samples(model, n_rows), list(
    packed = packed,
    n_digits = 1L,
    order = as.integer(order),
    columns = columns,
    names = names[columns],
    leads = which(is_among(columns, leads)),
    partners = which(is_among(columns, partners)),
    n_sets = count_sets(order, leads, partners)
  ))
  if (study$n_sets == 0) {
    abort(
      "Sets of {order} need more than the {count_of(length(columns), noun)} that can be searched.",
      call
    )
  }
  study
}

# As `%in%` for positions, without hashing a genome's worth of them.
is_among <- function(places, others) tabulate(others, max(places, 1))[places] > 0

# The study under the model that is adjusted for strong SNPs. It remembers the `plain` one.
guard_study <- function(study, guard) {
  if (length(guard$strong) == 0) {
    return(study)
  }
  samples <- core_samples(guard$adjusted, study$n_rows)
  c(replace(study, names(samples), samples), list(plain = study))
}

# The study without the sets whose members lie closer than `least` on one chromosome. They still
# count towards `n_sets`, unless it is of all pairs.
with_spacing <- function(study, snps, least, call = caller_env()) {
  if (least == 0) {
    return(study)
  }
  sites <- lapply(snp_sites(snps), `[`, study$columns)
  if (all(is.na(sites$pos))) {
    abort("{.arg min_distance} needs the SNPs' positions. Give a {.arg map} when reading.", call)
  }
  least <- min(least, max(sites$pos, na.rm = TRUE) + 1)
  room <- max(sites$pos, na.rm = TRUE) + least
  positions <- sites$pos + room * vctrs::vec_group_id(sites$chrom)
  if (study$order == 2 && identical(study$leads, study$partners)) {
    along <- sort(positions)
    n_close <- sum(
      findInterval(along + least, along, left.open = TRUE) - as.numeric(seq_along(along))
    )
    study$n_sets <- study$n_sets - n_close
    if (study$n_sets == 0) abort("No two SNPs are {.arg min_distance} apart.", call)
  }
  c(study, list(spacing = list(positions = as.numeric(positions), least = least)))
}

# The sets that hold one of `leads`, with the rest from `partners`.
count_sets <- function(order, leads, partners) {
  n_partners <- length(partners)
  n_both <- sum(leads %in% partners)
  among_partners <- choose(n_partners, order) - choose(n_partners - n_both, order)
  among_partners + (length(leads) - n_both) * choose(n_partners, order - 1)
}

# `reported` are the tests that each kept set gets. Interactions that reach `scale_limit` are tested
# on other scales too.
new_ranking <- function(test, capacity, log_p_limit = 0, reported = test, per_feature = FALSE,
                        scale_limit = -Inf) {
  list(
    test = test, capacity = as.integer(capacity), log_p_limit = log_p_limit, reported = reported,
    per_feature = per_feature, scale_limit = scale_limit
  )
}

# Runs a search whose parameters are complete. The exhaustive search leaves R's random numbers
# alone.
run_search <- function(study, search, rankings, host,
                       seed = if (is_exhaustive(search)) 0 else draw_seed(),
                       shard = c(1, 1)) {
  force(seed)
  searches <- for_core_outcomes(study, host, function(study, host) {
    search_calls(study, search, rankings, seed, shard, host)
  })
  found <- merge_classes(searches, study, rankings, host)
  found$rankings <- Map(with_scale_check, found$rankings, rankings, list(study), list(host))
  if (!is.null(found$pheromone)) {
    names(found$pheromone) <- study$names
  }
  found
}
