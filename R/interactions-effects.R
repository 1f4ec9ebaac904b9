#' Effect sizes and replication for given sets of SNPs
#'
#' For each set, gives the outcome and the effect at each of its genotype combinations, and the
#' additive-by-additive interaction with its standard error.
#'
#' # Replication
#'
#' Give a second cohort as `x`. SNPs are found by name, and their alleles are aligned with those of
#' the search, on either strand, so that estimates keep their direction. An A/T or C/G SNP reads the
#' same from either strand, so it is aligned by its frequency, if that is under 0.4 or over 0.6 in
#' both cohorts. Otherwise its sets are tested, but their `estimate` is `NA`. Where `hits` has no
#' frequencies, its alleles are taken as written. `note` tells of all this, and of sets that cannot
#' be tested.
#'
#' A message says if the cohort shares many samples with the search: from about 15% of 300, or 8% of
#' 1000. That is told from sums over their calls or IDs, which the result keeps.
#'
#' In a new cohort, `p.adjusted` and `fdr` correct for the rows tested, by Holm's and by Benjamini
#' and Hochberg's method. In samples that were searched, or that have neither the IDs nor the SNPs
#' to tell, they still correct for the whole search. In the cohort that was searched, the estimates
#' of the best rows are biased away from zero.
#'
#' A table that was read from a file has lost those sums, and the search's strong SNPs. It counts as
#' new to `x` only if it holds a search's own rows, and `x` gives them other p-values and other
#' frequencies or `n`. A partial overlap then goes unnoticed. The size of the search is taken from
#' the table's `p.adjusted` over its `p.value`.
#'
#' @param x The genotypes, in any form that [find_interactions()] takes.
#' @param hits A result of [find_interactions()], or a data frame with SNP names in the columns
#'   `snp1`, `snp2`, ... Columns `effect.allele1`, `other.allele1`, ... and `frequency1`, ... there
#'   set the alleles to align with.
#' @param outcome,case,covariates,strata,sex As in [find_interactions()]. Column names default to
#'   those of the search; values must be given again. `character()` drops the search's covariates or
#'   strata.
#' @param family,transform,safeguards,related As in [find_interactions()]. By default those of the
#'   search.
#' @inheritParams find_interactions
#' @returns A tibble with a row for each row of `hits`, and `NA` where a set cannot be tested:
#' * `snp1`, ..., `effect.allele1`, ..., `other.allele1`, ...: the members, and which allele is
#'   counted. `frequency1`, ...: that allele's frequency in `x`.
#' * `class`: with several classes, the one that the row compares with the rest. It is that of
#'   `hits`, or else the one that stands out. The p-values do not allow for that choice.
#' * `contrast`: the cases' and the controls' labels, such as `"1 vs 0"`, or a trait's scale.
#' * `n`: the samples used.
#' * `estimate`, `std.error`, `p.additive`: the coefficient of the product of the allele counts,
#'   beside all lower-order products and the covariates, with its Wald test. It is a log odds ratio,
#'   a log hazard ratio, or in a trait's units after `transform`. It is `NA`, with a note, where
#'   some genotypes separate the outcomes. Among relatives, its error allows for kinship.
#' * `odds.ratio` or `hazard.ratio`, `conf.low`, `conf.high`: the same as a ratio, with a 95%
#'   interval. A trait has the interval of `estimate`.
#' * `statistic`, `df`, `p.value`: the interaction test, adjusted for the search's strong SNPs.
#'   `p.joint`, `p.conditional`: the other tests.
#' * `note`: see above.
#' * `cells`: [a list][list_columns] of tibbles, with a row for each genotype that occurs:
#'   `genotype1`, ... (copies of the effect allele), `cases`, `controls`, `risk` (the share of
#'   cases), and the adjusted `odds.ratio`, `conf.low` and `conf.high` against the `reference` row.
#'   That is the one without effect alleles, or the commonest if that has under five of either
#'   class. Survival has `n`, `events` and `hazard.ratio` instead. A trait has `n`, its `mean` as
#'   measured with an interval, and the adjusted difference from the reference as `estimate` and
#'   `std.error`.
#'
#' The other columns of `hits` stay, and positions are added from `x` if it lacks them. `p.adjusted`
#' and the like now describe this test, and the search's are kept as `search.p.value`,
#' `search.p.adjusted` and `search.fdr`. A pooled effect is kept as `pooled.estimate` and so on.
#' @family follow-ups
#' @examples
#' hits <- find_interactions(sim_snps[1:300, ], "status", top = 2)
#' replication <- test_interactions(sim_snps[301:600, ], hits)
#' replication[c("snp1", "snp2", "estimate", "std.error", "p.value")]
#' replication$cells[[1]]
#' @export
test_interactions <- function(x, hits, outcome = NULL, case = NULL, covariates = NULL,
                              strata = NULL, sex = NULL, threads = NULL, family = NULL,
                              transform = NULL, safeguards = NULL, related = NULL) {
  host <- new_host("Testing", threads)
  arguments <- list(outcome = outcome, covariates = covariates, strata = strata, sex = sex)
  choices <- list(
    case = case, family = family, transform = transform, safeguards = safeguards, related = related
  )
  prepared <- prepare_follow_up(x, hits, arguments, choices, allow_absent = TRUE, threads)
  check_follow_up_model(hits, prepared, arguments, host, names_case = TRUE)
  tested <- list(
    text = paste("Tested on", describe_follow_up(prepared$model)),
    shares_samples = inform_of_shared_samples(
      prepared$genotypes, prepared$model$rows, prepared$record
    ),
    cohorts = analysed_fingerprint(prepared$genotypes, prepared$model)
  )
  aligned <- align_members(hits, prepared, host)
  is_testable <- rowSums(!aligned$is_testable) == 0
  class <- classes_to_test(hits, prepared, is_testable, host)
  lacks_class <- logical(nrow(hits))
  lacks_class[which(!class %in% c(NA, names(core_outcomes(prepared$model$y))))] <- TRUE
  testable <- which(is_testable & !lacks_class)
  if (length(testable) < nrow(hits)) {
    inform(
      "{nrow(hits) - length(testable)} of {count_of(nrow(hits), 'set')} cannot be tested. See the
       column {.field note}."
    )
  }

  by_class <- split(testable, class[testable] %||% 1)
  report <- vctrs::vec_rbind(!!!lapply(unname(by_class[lengths(by_class) > 0]), function(rows) {
    test_in_class(rows, class[rows[[1]]], prepared, aligned, host)
  }))
  testable <- unlist(by_class, use.names = FALSE)
  effects <- report$effects

  explained_by <- hits[["explained.by"]] %||% rep(NA, nrow(hits))
  row <- match(seq_len(nrow(hits)), testable)
  spread <- function(values) as.numeric(values)[row]
  estimate <- spread(lapply(effects, `[[`, "estimate"))
  estimate[rowSums(aligned$lacks_direction) > 0] <- NA
  error <- spread(lapply(effects, `[[`, "error"))
  df <- spread(lapply(effects, `[[`, "df"))
  log_p <- spread(report$interaction$log_p)
  table <- tibble(
    !!!matrix_columns(prepared$members, "snp"),
    !!!matrix_columns(aligned$effect, "effect.allele"),
    !!!matrix_columns(aligned$other, "other.allele"),
    !!!matrix_columns(aligned$frequency, "frequency"),
    class = class,
    contrast = contrast_of(prepared$model$y),
    n = as.integer(spread(report$n)),
    estimate = estimate,
    std.error = error,
    p.additive = 2 * stats::pt(-abs(estimate / error), replace(df, df < 1, NA)),
    !!!effect_columns(prepared$model$y, estimate, error, df),
    statistic = spread(report$interaction$statistic),
    df = as.integer(spread(report$interaction$df)),
    p.value = exp(log_p),
    p.joint = exp(spread(report$joint$log_p)),
    p.conditional = exp(spread(report$conditional$log_p)),
    p.interaction = if ("p.interaction" %in% names(hits)) exp(log_p),
    df.residual = if ("df.residual" %in% names(hits)) spread(report$interaction$residual_df),
    note = join_notes(cbind(
      aligned$note, ifelse(lacks_class, "no sample is of its class", ""),
      ifelse(is.na(explained_by), "", paste("in the search, explained by", explained_by)),
      ifelse(spread(lapply(effects, `[[`, "is_separated")) %in% 1, separation_note, "")
    )),
    cells = list_column(lapply(effects, `[[`, "cells")[row])
  )
  if (is.null(prepared$record)) {
    tested$shares_samples <- may_be_searched(hits, prepared, aligned, table$n, host)
  }
  earlier <- c(with_earlier_results(hits), member_sites(prepared$sets, prepared$genotypes$snps))
  kept <- earlier[setdiff(names(earlier), c(names(table), tested_columns))]
  as_effects(sites_first(with_columns(table, kept)), log_p, names(hits), prepared$record, tested)
}

# What gives an estimate its sign or its unit, where the user has a choice.
contrast_of <- function(y) {
  labels <- attr(y, "labels")
  switch(summarise_outcome(y)$family,
    binary = paste(labels$case, "vs", labels$control),
    quantitative = if (labels$transform == "rank") "normal scores" else "as measured"
  )
}

# The tests and `effects` of some `rows`. The interaction test allows for the strong SNPs.
test_in_class <- function(rows, class, prepared, aligned, host) {
  genotypes <- prepared$genotypes
  test <- function(model, tests) {
    sets <- prepared$sets[rows, , drop = FALSE]
    test_sets(genotypes, model_of_class(model, class), sets, tests, host)
  }
  strong <- if (has_safeguards(prepared$model)) {
    match(prepared$record$data$strong, genotypes$snps$snp)
  }
  guarded <- with_strong_snps(prepared$model, genotypes, setdiff(strong, c(NA, prepared$left_out)))
  report <- test(prepared$model, setdiff(kind_tests, "interaction"))
  report$interaction <- test(guarded, "interaction")$interaction

  model <- model_of_class(prepared$model, class)
  mixed <- if (!is.null(attr(model, "kinship"))) {
    as_mixed_samples(core_samples(model, nrow(genotypes)))$mixed
  }
  covariates <- cell_covariates(model)
  model$terms <- model$terms[0]
  report$effects <- lapply(cli::cli_progress_along(rows, "Estimating effects"), function(i) {
    data <- complete_calls(genotypes, model, prepared$sets[rows[i], ])
    swapped <- aligned$is_swapped[rows[i], !is.na(prepared$members[rows[i], ])]
    data$calls[, swapped] <- 2L - data$calls[, swapped]
    estimate_effects(data, covariates, mixed)
  })
  report
}

# With several classes, each row's own, or else the one that stands out. Otherwise NULL.
classes_to_test <- function(hits, prepared, is_testable, host) {
  if (is.null(names(core_outcomes(prepared$model$y)))) {
    return(NULL)
  }
  class <- as_text(hits[["class"]] %||% rep(NA, nrow(hits)))
  rows <- which(is.na(class) & is_testable)
  if (length(rows) > 0) {
    sets <- prepared$sets[rows, , drop = FALSE]
    report <- test_sets(prepared$genotypes, prepared$model, sets, "interaction", host)
    class[rows] <- report$interaction$class
  }
  class
}

# `data` is from complete_calls(). With a `mixed` model, the error allows for kinship.
estimate_effects <- function(data, covariates, mixed) {
  calls <- data$calls
  model <- data$model
  if (!can_fit(model$y)) {
    return(list(estimate = NA, error = NA, df = NA, is_separated = FALSE, cells = NULL))
  }
  is_complete <- rowSums(data$is_missing) == 0
  covariates$profiles <- covariates$profiles[is_complete]
  cells <- find_cells(calls)
  products <- matrix(1, nrow(cells$levels))
  for (i in seq_len(ncol(calls))) products <- cbind(products, products * cells$levels[, i])
  fit <- fit_cells(model$y, cells, products[, -1, drop = FALSE], covariates)
  estimate <- utils::tail(fit$estimates, 1)
  error <- utils::tail(fit$errors, 1)
  is_separated <- is.null(fit$dispersion) && !is.na(estimate) && !isTRUE(error < unbounded_error)
  if (!is.null(mixed)) {
    columns <- cbind(design_by_sample(covariates), products[cells$cell, , drop = FALSE])
    own_part <- qr.resid(qr(columns[, -ncol(columns)]), columns[, ncol(columns)])
    error <- error * sqrt(design_effect(mixed, replace(0 * is_complete, is_complete, own_part)))
  }
  list(
    estimate = if (is_separated) NA else estimate, error = if (is_separated) NA else error,
    df = fit[["df"]] %||% Inf, is_separated = is_separated,
    cells = tibble(
      !!!matrix_columns(cells$levels, "genotype"), describe_cells(model$y, cells, covariates)
    )
  )
}
