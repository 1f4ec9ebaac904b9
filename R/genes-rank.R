#' Rank disease genes from omics data
#'
#' Ranks genes by what their features, alone or in sets, say of an outcome of any of the
#' [outcome_families].
#'
#' # The default method
#'
#' Each feature is tested, on the samples that have it, for an effect of its own and for an
#' interaction. These get 80% and 20% of the error rate. A gene's p-value is its best, after Sidak's
#' correction for its number of features. `"univariate"` uses only own effects.
#'
#' ## Own effects
#'
#' The best of three tests counts, after a correction for that choice:
#'
#' * **Values.** A moderated t test, as by limma with `trend = TRUE`, which borrows from the layer's
#'   other variances. Where outliers could meet in a small class, it has fewer degrees of freedom.
#'   It is not used for survival, or for calls such as mutations.
#' * **Ranks.** A number enters the family's model as its standardised rank plus a tenth of its
#'   standardised value, and a category as itself. Below p = 0.05, the smaller of the score and the
#'   likelihood ratio is used. A trait has the F test.
#' * **A curve.** The same test of that number's square, with a tenth of the error rate. It finds a
#'   gene that is gained in some cases and lost in others.
#'
#' In under 30 samples, the moderated test is used alone where it applies. If sequencing depth
#' differs with the outcome, curves, and the effects of genes with under 30 counts, must also hold
#' beside it.
#'
#' ## Interactions
#'
#' The levels of every pair (see [bin_features()]) are scanned with the test of
#' [find_interactions()]. A feature's best p-value is corrected for the number of partners, and
#' counts if it is then under about 0.05. The scan is left out where the samples are too few for any
#' pair to be significant.
#'
#' A pair takes its weakest p-value under two larger models. One has the hidden factors of its
#' layers, such as batches: the leading principal components that go with the outcome, and their
#' squares. If a member has an own effect, the other adds cubic curves for both members, and for the
#' significant feature that both go with most.
#'
#' Hidden factors are not taken out of own effects, as the disease is often one of them. Give known
#' batches as `covariates`.
#'
#' ## Without safeguards
#'
#' `safeguards = FALSE` leaves only the textbook test of ranks and the plain scan, on all samples.
#'
#' # Several samples of a subject
#'
#' Subjects are known from `subject`, or else from TCGA barcodes or a column such as `PATIENT_ID`.
#'
#' * **Pairs.** If the outcome differs within subjects for two thirds of the samples, the
#'   moderated test has a term for each subject, and permutations and resamples keep to subjects. A
#'   trait that is followed over time then has only that test. Fewer pairs of a case and a control
#'   are taken as independent, which is conservative.
#' * **Repeats.** Samples of a subject with the same outcome count once. With `subject`, their
#'   measurements are averaged. Otherwise one of them is used, as [as_omics()] describes.
#'
#' # The paper's gene score
#'
#' The searches make a list of sets: a swarm's personal bests, or else the 1000 visited sets
#' with most mutual information. Written out from best to worst, their members form `n` entries.
#' Entry `i` scores `(n / i) * (n - i + 1)`, and a gene scores the sum of its entries. The members
#' of a set, and sets of equal fitness, share their entries' scores evenly.
#'
#' This measures joint association, so a gene can rank high as the passenger of a strong one. It is
#' not a test: noise gives a full list too, and only `permutations` give p-values.
#'
#' @param x Anything that [as_omics()] takes.
#' @param outcome A vector named by sample ID, a data frame of IDs and values, or the name of a
#'   column of the sample information. An unnamed vector needs every layer to have the same samples
#'   in the same order.
#' @param method `"auto"` or `"univariate"`; `"lasso"`, `"pmd"` or `"spca"` (see [search_lasso()]);
#'   any search for sets that [find_interactions()] takes, such as `"dsfpso"` or `"exhaustive"`; or
#'   an object such as [search_dsfpso()].
#' @param order The number of features in a set, from 2 to 6. The default method takes pairs.
#' @param permutations The number of times to repeat the whole ranking on a shuffled outcome, which
#'   keeps to the strata and follows the covariates.
#' @param resamples The number of times to repeat the whole ranking on 80% of each class, for the
#'   column `stability`.
#' @param stable_top The rank that a gene must reach in a resample.
#' @param weighting For the paper's score: `"reciprocal"` as above, or `"linear"` for `n - i + 1`.
#' @param distinct_sets For the paper's score: whether a set that several particles hold counts
#'   once.
#' @param top The number of rows to keep. By default all.
#' @param subject Which samples are from one subject: a column name or values, given like `outcome`.
#' @param related What is done with several samples of a subject. `"auto"` is described below.
#'   `"model"` always averages repeats and compares within pairs, however few. `"drop"` keeps one
#'   sample of a subject in each class, unpaired. `"ignore"` takes all to be independent.
#' @inheritParams find_interactions
#' @inheritParams as_omics
#' @returns A tibble with a row for each gene, best first. Genes whose features do not vary are left
#'   out, and so are those that a search's sets do not hold. Those that cannot be tested, such as
#'   genes that were measured only in cases, come last, with `NA`.
#' * `gene`, `rank`, `score`: equal scores share a rank. The default's score is -log10 of `p.value`.
#' * `layers`: those that were tested or that scored, separated by commas.
#' * `best.feature`: the feature that counts for most.
#' * `p.value`, `p.adjusted`: the second is family-wise, from `permutations` or by Bonferroni's
#'   correction over the genes, in which a feature that several of them share counts once.
#' * `fdr`: where there are p-values, Benjamini and Hochberg's rate over all genes.
#' * `block`: one number for tied genes whose best features hold identical values, as in a stretch
#'   of copy number; otherwise `NA`. A block prints as one row.
#' * `stability`: with `resamples`, the share in which the gene reached `stable_top`.
#'
#' The default method and `"univariate"` also give:
#' * `evidence`: whether the gene stands on its `"own effect"` or on an `"interaction"`.
#' * `direction`: for an own effect, whether cases have `"higher"` or `"lower"` values, differ
#'   `"both ways"`, or lie `"in between"` the controls. Read for cases the samples with more of a
#'   trait, with a higher hazard, or of the `class`. For an interaction, see [test_genes()].
#' * `class`: with several classes, the one that stands out.
#' * `estimate`, `std.error`, `n`: the best feature's own effect beside the covariates, and its
#'   samples. It is the mean in cases less that in controls (for counts, a log2 fold change), with
#'   a moderated error; or for each unit of the feature, the slope of the trait after `transform`,
#'   or the log hazard ratio. Categories have none.
#' * `partner`, `partner.feature`: for an interaction, with what.
#' * `p.own`, `p.interaction`: the gene's p-value by each kind of test alone.
#'
#' [feature_sets()] gives the sets behind the ranking.
#' @seealso [clump_genes()], [test_genes()], [enrich_genes()], [plot_gene()]
#' @examples
#' rank_genes(sim_omics, sim_stage)
#'
#' # The DSFPSO paper's analysis
#' set.seed(1)
#' genes <- rank_genes(sim_omics, sim_stage, method = "dsfpso", particles = 300)
#' genes
#' feature_sets(genes)
#' @export
rank_genes <- function(x, outcome = NULL, method = "auto", order = 2, ..., genes = NULL,
                       family = "auto", transform = "rank", safeguards = TRUE,
                       case = NULL, covariates = NULL, strata = NULL, permutations = 0,
                       resamples = 0, stable_top = 100, weighting = "reciprocal",
                       distinct_sets = FALSE, top = NULL, threads = NULL, shard = NULL,
                       checkpoint = NULL, BPPARAM = NULL, # nolint: object_name_linter.
                       n_shards = NULL, subject = NULL, related = "auto") {
  started <- Sys.time()
  call <- current_env()
  check_number(order, 2, max_order, whole = TRUE)
  check_permutations(permutations)
  check_number(resamples, 0, max_permutations, whole = TRUE)
  check_number(stable_top, 1, max_top, whole = TRUE)
  check_choice(weighting, c("reciprocal", "linear"))
  check_flag(distinct_sets)
  check_number(top, 1, max_top, whole = TRUE, allow_null = TRUE)
  if (resamples == 0 && !missing(stable_top)) {
    abort("{.arg stable_top} needs {.arg resamples}.")
  }
  analysis <- new_analysis(family, transform, safeguards, related)
  split <- new_split(shard, checkpoint, BPPARAM, n_shards, threads)
  search <- as_search(method, list(...), gene_constructors())
  check_arguments_apply(search, c(
    order = order != 2, distinct_sets = distinct_sets, weighting = weighting != "reciprocal",
    permutations = permutations > 0, covariates = !is.null(covariates), strata = !is.null(strata)
  ))
  settings <- list(
    search = search, order = order, weighting = weighting, distinct_sets = distinct_sets,
    permutations = permutations, resamples = resamples, stable_top = stable_top, top = top
  )
  host <- new_host("Ranking", threads)

  arguments <- list(outcome = outcome, covariates = covariates, strata = strata, subject = subject)
  study <- open_gene_study(x, genes, c(arguments, list(case = case)), analysis, call)
  prepared <- prepare_features(study$omics, study$model, host, call)
  check_features_vary(prepared, study$omics)
  if (is_tested(search) && safeguards) suggest_logs(prepared)
  remembered <- rlang::exec(remember_arguments, study$omics, !!!arguments)
  job <- gene_job(study$omics, study$model, prepared, settings, remembered, call)
  result <- run_job(job, split, host, call)
  with_seconds(result, seconds_since(started))
}

check_arguments_apply <- function(search, is_given, call = caller_env()) {
  unused <- intersect(names(which(is_given)), unused_arguments(search))
  if (length(unused) > 0) {
    abort(
      "Method {.val {search$name}} does not take {.arg {unused}}. Choose a search, such as
       {.val dsfpso}.",
      call
    )
  }
}

check_features_vary <- function(prepared, omics, call = caller_env()) {
  n_constant <- ncol(omics) - nrow(prepared$features)
  if (n_constant == ncol(omics)) {
    abort("No feature varies among the samples that have an outcome.", call)
  }
  if (n_constant > 0) {
    inform("Left out {count_of(n_constant, 'feature')} with the same value in every sample.")
  }
}

# A small study rests on the test of values, which has little power for amounts such as TPM.
suggest_logs <- function(prepared) {
  is_unlogged <- function(values, rows) {
    if (sum(!is.na(rows)) >= least_samples_for_ranks || length(values) == 0) {
      return(FALSE)
    }
    spread <- stats::quantile(values, c(0, 0.5, 1), na.rm = TRUE, names = FALSE)
    isTRUE(spread[[1]] >= 0 && spread[[3]] > 100 * max(1, spread[[2]]))
  }
  layers <- names(which(mapply(is_unlogged, prepared$layers, prepared$layer_rows)))
  if (length(layers) > 0) {
    inform(
      "Layer{?s} {.val {layers}} {?does/do} not look logged. In so few samples, logs find far more."
    )
  }
}
