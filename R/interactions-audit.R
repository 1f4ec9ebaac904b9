#' Check hits for the usual causes of false interactions
#'
#' Examines each hit's interaction test, and says in plain words what casts doubt on it. An
#' explanation counts when it removes more than half of the evidence, measured as -log p.
#'
#' * **Sparse cells**: the evidence goes when genotype combinations that expect fewer than five
#'   cases or five controls are left out.
#' * **Missingness**: a member's calls are missing more often in one class (Fisher's p < 0.001).
#' * **LD**: among controls, and after the covariates, two members have a squared correlation of at
#'   least 0.1 (p < 0.001). Together they may tag one variant that was not genotyped.
#' * **A nearby main effect**: the evidence goes when the nearby SNP that best predicts the outcome
#'   joins the model.
#' * **Strata**: the interaction differs between strata (likelihood ratio p < 0.01).
#' * **Scale**: the evidence goes when effects add on the scale of risk instead of log odds. That is
#'   tried for the sample's own share of cases, and for populations in which cases are rarer.
#'
#' For a trait, the classes above are its upper and lower parts, and for survival, events and
#' censored times. [outcome_families] gives their other scales.
#'
#' A flag is a reason to look closer, and its absence is no proof.
#'
#' @inheritParams test_interactions
#' @param hits A result of [find_interactions()], or a data frame with SNP names in the columns
#'   `snp1`, `snp2`, ... Each row takes several model fits, so keep the rows that matter.
#' @param distance How near to a member a SNP must be, in base pairs, to be tried as the main
#'   effect. Where positions are not known, every SNP is tried.
#' @returns `hits` with more columns:
#' * `flags`: the doubts in words, or `""` if there is none.
#' * `flag.sparse`, `flag.missing`, `flag.ld`, `flag.nearby`, `flag.strata`, `flag.scale`: each as
#'   `TRUE` or `FALSE`. Those that explain evidence are `FALSE` where the interaction has p > 0.05.
#' * `r2`: the highest squared correlation between two members.
#' * `nearby.snp`, `p.given.nearby`: the best nearby SNP, and the interaction's p-value beside it.
#' * `p.strata`: for a difference between strata.
#' * `p.risk.scale`: for an interaction on the scale of risk, or the outcome's weakest other one.
#' @family follow-ups
#' @examples
#' hits <- find_interactions(sim_snps, "status", top = 3)
#' audit_interactions(sim_snps, hits)[c("snp1", "snp2", "p.value", "flags")]
#' @export
audit_interactions <- function(x, hits, outcome = NULL, case = NULL, covariates = NULL,
                               strata = NULL, sex = NULL, distance = 1e6, threads = NULL,
                               family = NULL, transform = NULL, safeguards = NULL,
                               related = NULL) {
  check_number(distance, 0, Inf)
  host <- without_progress(new_host("", threads))
  arguments <- list(outcome = outcome, covariates = covariates, strata = strata, sex = sex)
  choices <- list(
    case = case, family = family, transform = transform, safeguards = safeguards, related = related
  )
  prepared <- prepare_follow_up(x, hits, arguments, choices, threads = threads)
  check_follow_up_model(hits, prepared, arguments, host)
  prepared$sites <- ordered_sites(prepared$genotypes$snps)
  tested <- test_for_audit(prepared, host)
  prepared$covariates <- cell_covariates(model_of_class(prepared$model, NULL))
  prepared$design <- design_by_sample(prepared$covariates)
  findings <- lapply(cli::cli_progress_along(seq_len(nrow(hits)), "Auditing"), function(i) {
    audit_set(setdiff(prepared$sets[i, ], NA), tested[i, ], prepared, distance, host)
  })
  with_columns(
    hits, Map(\(name, type) vapply(findings, `[[`, type, name), names(no_findings), no_findings)
  )
}

no_findings <- list(
  flags = "", flag.sparse = FALSE, flag.missing = FALSE, flag.ld = FALSE, flag.nearby = FALSE,
  flag.strata = FALSE, flag.scale = FALSE, r2 = NA_real_, nearby.snp = NA_character_,
  p.given.nearby = NA_real_, p.strata = NA_real_, p.risk.scale = NA_real_
)

# Each set's `class`, if there are several, and its interaction's `log_p` in that class and
# `scale_log_p`. Sets are tested together, as they share the fit of the covariates.
test_for_audit <- function(prepared, host) {
  genotypes <- prepared$genotypes
  sets <- prepared$sets
  model <- prepared$model
  test <- function(model, rows) {
    test_sets(genotypes, model, sets[rows, , drop = FALSE], "interaction", host)$interaction
  }
  rows <- seq_len(nrow(sets))
  tested <- tibble(log_p = numeric(length(rows)), scale_log_p = 0)
  if (length(core_outcomes(model$y)) > 1) tested$class <- test(model, rows)$class
  for (some in split(rows, tested[["class"]] %||% rep(1, nrow(sets)))) {
    unrelated <- subset_model(model_of_class(model, tested[["class"]][some[[1]]]), TRUE)
    if (can_fit(unrelated$y)) tested$log_p[some] <- test(unrelated, some)$log_p
  }
  for (some in split(rows, rowSums(!is.na(sets)))) {
    members <- study_of_sets(genotypes, model, sets[some, , drop = FALSE])
    tested$scale_log_p[some] <- other_scale_log_p(members$study, members$sets, host)
  }
  tested
}

audit_set <- function(set, tested, prepared, distance, host) {
  genotypes <- prepared$genotypes
  prepared$model <- model_of_class(prepared$model, tested[["class"]])
  data <- complete_calls(genotypes, prepared$model, set)
  model <- data$model
  if (!can_fit(model$y)) {
    return(
      utils::modifyList(
        no_findings, list(flags = "too few samples have complete calls", flag.missing = TRUE)
      )
    )
  }
  is_complete <- rowSums(data$is_missing) == 0
  design <- prepared$design[is_complete, , drop = FALSE]
  evidence <- function(model) {
    if (!can_fit(model$y)) return(0)
    test_sets(genotypes, model, rbind(set), "interaction", host)$interaction$log_p
  }
  log_p <- tested$log_p
  has_evidence <- log_p <= log(significance_level)
  explains <- function(other_log_p) has_evidence && isTRUE(other_log_p > log_p / 2)

  near <- setdiff(unlist(lapply(set, near_columns, prepared$sites, distance, Inf)), set)
  nearby <- if (length(near) > 0) {
    cells <- find_cells(data$calls)
    lower <- orthonormal_basis(cbind(1, lower_order_design(cells$levels)))
    covariates <- prepared$covariates
    covariates$profiles <- covariates$profiles[is_complete]
    fit <- fit_cells(model$y, cells, lower, covariates)
    best_nearby_snp(near, genotypes, model, cbind(design, lower[cells$cell, ]), fit, host)
  }
  nearby_log_p <- NA_real_
  if (!is.null(nearby)) nearby_log_p <- evidence(with_terms(model, list(nearby$columns)))
  uneven <- genotypes$snps$snp[set][has_uneven_missingness(data$is_missing, prepared$model$y)]
  linkage <- member_linkage(data$calls, model$y, design)
  strata_log_p <- heterogeneity_log_p(data$calls, model, design)
  scale_log_p <- tested$scale_log_p
  is_sparse <- in_sparse_cell(data$calls, model$y)

  flags <- c(
    flag.sparse = any(is_sparse) && explains(evidence(subset_model(model, !is_sparse))),
    flag.missing = length(uneven) > 0,
    flag.ld = linkage$is_linked,
    flag.nearby = explains(nearby_log_p),
    flag.strata = isTRUE(strata_log_p < log(0.01)),
    flag.scale = explains(scale_log_p)
  )
  words <- c(
    "rests on sparse cells",
    paste("missingness of", toString(uneven), "depends on the outcome"),
    sprintf("members in LD (r2 = %.2f)", linkage$r2),
    paste("explained by the main effect of", nearby$name),
    "strata disagree",
    "depends on the scale: effects may simply add"
  )
  c(
    list(
      flags = paste(c("no evidence of interaction"[!has_evidence], words[flags]), collapse = "; ")
    ),
    as.list(flags),
    list(
      r2 = linkage$r2, nearby.snp = nearby$name %||% NA_character_,
      p.given.nearby = exp(nearby_log_p),
      p.strata = exp(strata_log_p), p.risk.scale = exp(scale_log_p)
    )
  )
}
