# A gene ranking as a job, which is split by its permutations and resamples.

# A resample keeps this share of each class. Drawing with replacement would repeat samples, which
# inflates every test of interaction.
resampled_share <- 0.8

gene_job <- function(omics, model, prepared, settings, arguments, call) {
  search <- settings$search
  n_repeats <- settings$permutations + settings$resamples
  seconds <- ranking_seconds(search, prepared, model, settings$order, call)
  # A permutation of own effects costs a twentieth of a ranking.
  n_spared <- if (search$name == "univariate") 0.95 * settings$permutations else 0
  new_job(
    "rank_genes",
    inputs = list(
      omics = omics, model = model, prepared = prepared, settings = settings, arguments = arguments
    ),
    identity = list(
      unclass(omics)[c("layers", "rows", "features", "rules", "depths", "n_repeats")], model,
      c(settings, choices_of(model))
    ),
    seconds = (1 + n_repeats - n_spared) * (0.05 + seconds),
    # Each shard repeats the ranking itself, so it should hold several more.
    n_units = if (n_repeats == 0) 1 else max(2, n_repeats %/% 5),
    is_random = n_repeats > 0 || !(is_tested(search) || is_exhaustive(search))
  )
}

#' @export
run_part.rank_genes_job <- function(job, shard, host) {
  inputs <- job$inputs
  settings <- inputs$settings
  seed <- job$seed
  call <- quote(rank_genes())
  rank <- function(model, features = inputs$prepared, on = without_progress(host)) {
    rank_features(settings$search, features, model, settings, on, call)
  }
  ranked <- with_unit_seed(seed, 0, rank(inputs$model, on = host))
  genes <- sort_genes(ranked$genes)
  units <- shard_units(shard, settings$permutations + settings$resamples)
  for_units <- function(own_units, run) {
    for (unit in own_units) {
      with_unit_seed(seed, unit, run(unit))
      host$show_progress(match(unit, units) / length(units))
    }
  }
  is_permutation <- units <= settings$permutations
  for_permutations <- function(run) for_units(units[is_permutation], run)
  part <- tally_permutations(ranked, genes, inputs, for_permutations, rank, host)
  part$n_in_top <- numeric(nrow(genes))
  for_units(units[!is_permutation], function(unit) {
    model <- draw_resample(inputs$model)
    again <- rank(model, prepare_features(inputs$omics, model, without_progress(host), call))$genes
    at_top <- again$gene[which(again$rank <= settings$stable_top)]
    part$n_in_top <<- part$n_in_top + genes$gene %in% at_top
  })
  if (shard[[1]] == 1) {
    report_untested(inputs$prepared$features, ranked$is_untested)
    part$genes <- with_pair_directions(genes, inputs$prepared, inputs$model)
    part$settings <- settings
    part$about <- describe_ranking(ranked, inputs, host)
  }
  part
}

describe_ranking <- function(ranked, inputs, host) {
  prepared <- inputs$prepared
  features <- prepared$features
  is_present <- lapply(prepared$layer_rows, Negate(is.na))
  scores <- tibble(features[c("gene", "layer")], score = ranked$feature_scores)
  new_record(
    replace(inputs$settings, "search", list(ranked$search)),
    describe_data(
      inputs$model, nrow(features), ranked$n_sets, genes = unique(features$gene),
      layer_sizes = vapply(is_present, sum, 1L),
      layer_classes = lapply(is_present, count_classes, y = inputs$model$y),
      n_subjects = if (!is.null(inputs$model[["subject"]])) max(inputs$model$subject),
      arguments = inputs$arguments
    ),
    describe_run(ranked$search, ranked$found, ranked$n_sets, host),
    list(
      feature_scores = scores[!is.na(scores$score), ],
      sets = describe_sets(ranked[["sets"]], features),
      lacks_pairs = isTRUE(ranked$lacks_pairs),
      untested = ranked$genes$gene[is.na(ranked$genes$score)],
      probes = if (!is_tested(ranked$search)) probe_ranking(ranked$genes, inputs, host),
      sketches = sketch_genes(ranked$genes, prepared, inputs$model, without_progress(host))
    )
  )
}

# A search's rows have no estimates, so a report tells its data by those of the best features.
probe_ranking <- function(genes, inputs, host) {
  features <- utils::head(genes$best.feature[order(genes$rank, genes$gene, method = "radix")], 20)
  estimates <- estimates_by_name(features, inputs$prepared, inputs$model, without_progress(host))
  tibble(best.feature = features, estimate = estimates)
}

# Samples that are compared within subjects are drawn by subject.
draw_resample <- function(model) {
  draw <- function(samples) {
    samples[sample.int(length(samples), ceiling(resampled_share * length(samples)))]
  }
  if (!is.null(model[["subject"]])) {
    return(subset_model(model, model$subject %in% draw(unique(model$subject))))
  }
  groups <- split(seq_len(nrow(model)), outcome_groups(model$y))
  subset_model(model, sort(unlist(lapply(groups, draw), use.names = FALSE)))
}

#' @export
merge_parts.rank_genes_parts <- function(parts, host, data) {
  combine <- function(name, with) Reduce(with, lapply(parts, `[[`, name))
  genes <- parts[[1]]$genes
  settings <- parts[[1]]$settings
  record <- as_record(parts[[1]]$about)
  has_own_test <- is_tested(record$settings$search)
  if (settings$permutations > 0) {
    genes$p.adjusted <- permutation_p(-genes$score, -combine("best", pmax))
    if (!has_own_test) {
      n_null_scores <- settings$permutations * parts[[1]]$n_alike
      genes$p.value <- (1 + combine("n_as_high", `+`)) / (1 + n_null_scores)
      n_genes <- length(record$data$genes)
      fdr <- false_discovery_rate(log(genes$p.value), n_genes)
      genes <- tibble::add_column(genes, fdr = fdr, .after = "p.adjusted")
    }
  }
  if (settings$resamples > 0) {
    genes$stability <- combine("n_in_top", `+`) / settings$resamples
  }
  record$findings$n_significant <- if (settings$permutations > 0 || has_own_test) {
    sum(genes$p.adjusted <= significance_level, na.rm = TRUE)
  } else {
    NA
  }
  if (has_own_test) record$findings$ranks <- thinned_ranks(genes$score)
  genes <- keep_top_genes(genes, settings$top)
  record$findings$n_rows <- nrow(genes)
  new_result(genes, record, "swarmomics_genes")
}

keep_top_genes <- function(genes, top) {
  if (is.null(top)) {
    return(genes)
  }
  if (nrow(genes) < top) {
    inform("Only {count_of(nrow(genes), 'gene')} could be ranked, fewer than {.arg top}.")
  } else if (isTRUE(genes$p.adjusted[top + 1] <= significance_level)) {
    inform("More genes are significant. Raise {.arg top} to see the rest.")
  }
  utils::head(genes, top)
}
