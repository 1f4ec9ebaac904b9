# A search for interactions as a job. An exhaustive search is split by its sets, and the others only
# by their permutations.

interaction_job <- function(genotypes, study, model, settings, data, host) {
  search <- settings$search
  permutations <- settings$permutations
  guard <- new_guard(genotypes, model, data)
  study <- guard_study(study, guard)
  inputs <- list(
    study = study, model = model, guard = guard, settings = settings, data = data,
    snps = genotypes$snps[study$columns, ],
    null_fit = if (permutations > 0) {
      n_effects <- n_null_effects[[settings$test]]
      fit_null_model(guard$adjusted %||% model, study, n_effects, without_progress(host))
    }
  )
  new_job(
    "find_interactions", inputs,
    identity = list(
      data_identity(genotypes$packed, model),
      c(study[c("columns", "leads", "partners")], blocks_identity(study)), inputs$snps,
      search, c(settings[names(settings) != "search"], list(data$outcome$labels), choices_of(model))
    ),
    seconds = search_seconds(search, study) *
      (1 + permutations * if (scans_outcomes(study, search)) cost_of_scanned_outcome else 1),
    n_units = if (is_exhaustive(search)) max(2, study$n_sets %/% 1000) else 1 + permutations,
    is_random = !is_exhaustive(search) || permutations > 0
  )
}

data_identity <- function(packed, model, columns = NULL) {
  list(calls_identity(packed, columns), c(list(model$rows), model$y, list(model$terms)))
}

new_guard <- function(genotypes, model, data) {
  if (!is.null(data$strong)) {
    strong <- match(data$strong, genotypes$snps$snp)
    list(
      genotypes = genotypes, model = model, strong = strong,
      adjusted = with_strong_snps(model, genotypes, strong)
    )
  }
}

#' @export
run_part.find_interactions_job <- function(job, shard, host) {
  inputs <- job$inputs
  study <- inputs$study
  settings <- inputs$settings
  search <- settings$search
  own_shard <- if (is_exhaustive(search)) shard else c(1, 1)
  found <- if (own_shard[[1]] == shard[[1]]) search_shard(inputs, own_shard, job$seed, host)
  places <- sort(unique(unlist(lapply(c(found$rankings, found$of_strong), \(x) c(x$sets)))))
  frequency <- allele_frequencies(study$packed, study$n_rows, study$columns[places], host)
  needs_refits <- own_shard[[2]] > 1 && is.null(found$rankings[[1]][["n"]])
  if (!keeps_sketch(shard)) inputs$data["sketch"] <- list(NULL)
  list(
    about = new_record(settings, inputs$data), found = found, places = places,
    snps = with_columns(inputs$snps[places, ], list(frequency = frequency)),
    typical = if (shard[[1]] == 1) typical_log_p(study, settings$test, host),
    null = if (settings$permutations > 0) {
      draw <- outcome_sampler(inputs$model, inputs$null_fit)
      null_log_p(study, search, settings, draw, shard, job$seed, host)
    },
    needs_refits = needs_refits, is_stored = is_stored(study$packed),
    # So that the merge can tell that it was given the same data.
    data = if (needs_refits) {
      fingerprint_cpp(data_identity(study$packed, inputs$model, study$columns[places]))
    }
  )
}

# The cohort's sketch grows with the samples, and the merge reads only the first shard's record.
keeps_sketch <- function(shard) is.null(shard) || shard[[1]] == 1

# Refits are left to the merge where the user's own model needs them. Nobody can foresee strong SNPs
# or relatives, and so know that the merge would need the data.
search_shard <- function(inputs, shard, seed, host) {
  study <- inputs$study
  model <- inputs$model
  rankings <- snp_rankings(inputs$settings, inputs$data)
  found <- run_search(study, inputs$settings$search, rankings, host, seed, shard)
  found$of_strong <- joint_effects_of_strong(study[["plain"]], inputs$guard$strong, shard, host)
  if (shard[[2]] == 1 || (ncol(model$terms) == 0 && is_tabular(model$y))) {
    found$rankings <- finish_reports(
      refit_shortlists(found$rankings, study, rankings, host), study$columns, inputs$guard,
      inputs$settings, study$n_sets, host
    )
  }
  found
}

#' @export
reopen_data.find_interactions_parts <- function(parts, x, arguments, call) {
  if (!parts[[1]]$needs_refits) {
    return(NextMethod())
  }
  if (is.null(x)) {
    abort("The merge refits the best sets, so it needs the data. Give {.arg x} again.", call)
  }
  was_stored <- isTRUE(parts[[1]][["is_stored"]])
  refuse <- \() abort(
    c(
      "The genotypes, outcome or covariates are not those that were searched.",
      i = if (was_stored) "The shards read from a file, so give that file, unchanged."
    ),
    call
  )
  if (was_stored && rlang::is_string(x)) {
    request <- new_request(call = call, most_loaded = 0)
    x <- import_genotypes(x, call = call, request = request)$genotypes
  }
  data <- reopen_search(x, as_record(parts[[1]]$about), arguments, call = call)
  if (!all(as_record(parts[[1]]$about)$data$strong %in% data$genotypes$snps$snp)) refuse()
  for (part in parts) {
    columns <- match(part$snps$snp, data$genotypes$snps$snp)
    if (anyNA(columns)) refuse()
    identity <- data_identity(data$genotypes$packed, data$model, columns)
    if (fingerprint_cpp(identity) != part$data) refuse()
  }
  data
}

# `data` is a list of `genotypes` and their `model`.
#' @export
merge_parts.find_interactions_parts <- function(parts, host, data) {
  gather <- function(name) Filter(Negate(is.null), lapply(parts, `[[`, name))
  record <- as_record(parts[[1]]$about)
  settings <- record$settings
  places <- as.integer(unlist(gather("places")))
  snps <- vctrs::vec_rbind(!!!gather("snps"))[match(sort(unique(places)), places), ]
  places <- sort(unique(places))
  renumber <- \(sets) array(match(sets, places), dim(sets))
  renumbered <- \(reports) lapply(reports, \(x) replace(x, "sets", list(renumber(x$sets))))

  found <- merge_searches(gather("found"))
  found$rankings <- renumbered(found$rankings)
  if (parts[[1]]$needs_refits) {
    found$rankings <- finish_shortlists(found$rankings, snps$snp, data, record, host)
  }
  found$rankings[[1]] <- trim_report(found$rankings[[1]], settings, record$data$n_sets)
  of_strong <- renumbered(do.call(c, lapply(gather("found"), `[[`, "of_strong")))
  if (length(of_strong) > 0) {
    found$rankings[[2]] <- merge_reports(c(found$rankings[2], of_strong), max_joint_effects)
  }
  null <- if (settings$permutations > 0) least_of_nulls(gather("null"), settings$permutations)
  hits <- interaction_table(found$rankings[[1]], record, snps, null)
  hits$selected <- selected_sets(
    settings$search, found$rankings[[1]]$sets, hits$p.adjusted <= significance_level,
    renumber(found$candidates)
  )
  record$run <- describe_run(settings$search, found, record$data$n_sets, host)
  record$findings <- describe_hits(hits, record, found, snps)
  is_whole <- nrow(hits) == record$data$n_sets
  record$findings$typical_log_p <- if (is_whole) {
    quantiles_of(-log(10) * hits$neg.log10.p[hits$df > 0])
  } else {
    unlist(gather("typical"))
  }
  if (record$findings$is_cut_off) {
    inform(
      "More than {count_of(settings$top, 'set')} {cli::qty(settings$top)}{?is/are} significant.
       Raise {.arg top} to see the rest."
    )
  }
  new_result(with_fdr(best_rows(hits, settings$top), record), record, "swarmomics_interactions")
}

# What one exhaustive search would have found.
merge_searches <- function(found) {
  if (length(found) == 1) {
    return(found[[1]])
  }
  n_sets <- sum(vapply(found, \(each) each$effort$evaluations, 1))
  rankings <- lapply(seq_along(found[[1]]$rankings), function(i) {
    merge_reports(lapply(found, \(each) each$rankings[[i]]))
  })
  c(exact_effort(n_sets), list(rankings = rankings))
}

# Visiting the merged shortlists again leaves the core where one whole search would have left it.
finish_shortlists <- function(shortlists, names, data, record, host) {
  genotypes <- data$genotypes
  columns <- match(names, genotypes$snps$snp)
  packed <- genotypes$packed
  packed <- if (is_stored(packed)) {
    subset_stored(packed, columns = columns)
  } else {
    packed[, columns, drop = FALSE]
  }
  study <- new_study(packed, nrow(genotypes), names, data$model, record$settings$order)
  guard <- new_guard(genotypes, data$model, record$data)
  rankings <- snp_rankings(record$settings, record$data)
  reports <- refit_shortlists(shortlists, guard_study(study, guard), rankings, host)
  finish_reports(reports, columns, guard, record$settings, record$data$n_sets, host)
}
