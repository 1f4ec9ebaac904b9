#' Test each SNP by itself, or with an exposure
#'
#' Regresses the outcome on each SNP's count of its effect allele, beside the covariates. Estimates
#' and Wald tests are those of [glm()], [lm()] and `survival::coxph()`, on the samples that have a
#' call. Two things differ, where the Wald test fails for two classes or survival. If a genotype
#' separates the outcomes, the estimate is `NA` and the p-value is the likelihood ratio's. And a
#' SNP of few carriers with p < 0.01 takes the larger of those two p-values, as a safeguard.
#'
#' Among relatives the model is mixed: see [safeguards]. A missing call then counts as the SNP's
#' mean. The estimate for a trait is by generalised least squares; a log ratio is approximated to
#' first order, which shrinks large ones.
#'
#' # Exposures
#'
#' With an `exposure`, the test is of the SNP's product with it, beside the effects of both. A
#' categorical one has a product for each category but the first.
#'
#' Any SNP seems to interact with an exposure that changes a trait's variance, or whose own effect
#' is curved. So with `safeguards`, samples are weighted by the variance at their exposure, and a
#' numeric exposure also enters as a cubic in its ranks.
#'
#' @inheritParams find_interactions
#' @param exposure One number or category for each sample, given like `outcome`.
#' @param snps The SNPs to test: names, positions or a logical vector. By default all.
#' @returns A tibble with a row for each SNP, best first, and `NA` for one that does not vary:
#' * `snp`, and if known `chrom`, `pos` and the `effect.allele`.
#' * `class`: with several classes, the one that stands out from the rest.
#' * `n`: the samples with a call.
#' * `estimate`, `std.error`: for each allele, a log odds ratio, a log hazard ratio, or a change in
#'   the trait after `transform`. With an exposure, how that changes for each of its units, or from
#'   its first category to its second. `NA` if it has more categories.
#' * `statistic`, `df`: z or t; for more than one degree of freedom, chi-square or F.
#' * `p.value`, `neg.log10.p`, `p.adjusted`, `fdr`: the last two are Bonferroni's and Benjamini and
#'   Hochberg's, over the SNPs that were tested.
#' * `note`: why an estimate is `NA`, or `""`.
#'
#' `autoplot()` draws it as a Manhattan plot, and [plot_qq()] against chance.
#' @examples
#' scan <- scan_snps(sim_snps, "status")
#' scan
#' autoplot(scan)
#'
#' smokes <- rep(c("no", "yes"), length = nrow(sim_snps))
#' scan_snps(sim_snps, "status", exposure = smokes)
#' @export
scan_snps <- function(x, outcome = NULL, exposure = NULL, ..., family = "auto", transform = "rank",
                      safeguards = TRUE, related = "auto", case = NULL, snps = NULL,
                      covariates = NULL, strata = NULL, sex = NULL, threads = NULL) {
  started <- Sys.time()
  call <- current_env()
  check_dots_empty(...)
  analysis <- new_analysis(family, transform, safeguards, related)
  host <- new_host("Scanning", threads)
  used <- named_columns(outcome, exposure, covariates, strata, sex)
  given <- list(outcome = outcome, exposure = exposure, covariates = covariates, strata = strata)
  read <- \(...) import_genotypes(x, list(...), used, threads, call = call, given = given)
  data <- with_other_snps(read(snps = snps), read)
  genotypes <- data$genotypes
  columns <- sort(unique(data$selected$snps %||% seq_len(ncol(genotypes))))
  plan <- plan_for_sex(genotypes, columns, sex, call)
  columns <- setdiff(columns, plan$left_out)
  if (length(columns) == 0) abort("There is no SNP to test.")
  model <- resolve_model(
    genotypes, outcome, case, covariates, strata, plan$sex, analysis, host = host,
    exposure = exposure
  )
  exposed <- if (length(exposure) > 0) new_exposure(model, call)

  fitted <- with_terms(model, exposed$curve)
  slopes <- best_of_classes(lapply(core_outcomes(model$y), function(y) {
    fitted$y <- y
    fit_slopes(genotypes, columns, fitted, exposed, host)
  }))
  table <- slope_table(slopes, genotypes$snps[columns, ])
  n_tested <- sum(!is.na(table$p.value))
  record <- new_record(
    list(
      search = list(name = "scan"), order = 1, permutations = 0, exposure = exposed$name,
      test = if (is.null(exposed)) "own effect" else "exposure"
    ),
    describe_data(model, length(columns), n_tested, qc = genotypes[["qc"]]),
    c(list(evaluations = n_tested, distinct_sets = n_tested), host[c("threads", "kernel")]),
    list(n_significant = sum(table$p.adjusted <= significance_level, na.rm = TRUE))
  )
  with_seconds(new_result(table, record, "swarmomics_snps"), seconds_since(started))
}

slope_table <- function(slopes, snps) {
  log_p <- replace(slopes$log_p, slopes$df == 0, NA)
  n_tested <- sum(slopes$df > 0)
  table <- tibble(
    snps[intersect(c("snp", "chrom", "pos"), names(snps))], effect.allele = snps[["allele1"]],
    class = slopes[["class"]], n = slopes$n, estimate = slopes$estimate, std.error = slopes$error,
    statistic = slopes$statistic, df = slopes$df, p.value = exp(log_p),
    neg.log10.p = 0 - log_p / log(10), p.adjusted = bonferroni(log_p, n_tested),
    fdr = false_discovery_rate(log_p, n_tested), note = slopes$note
  )
  table[order(signif(log_p, 10)), ]
}

#' @export
print.swarmomics_snps <- function(x, ...) {
  record <- search_record(x)
  exposure <- record$settings$exposure
  cat_line(
    "{count_of(record$data$n_features, 'SNP')}, each
     {if (is.null(exposure)) 'by itself' else paste('with the exposure', exposure)}"
  )
  cat_model(record)
  cat_significant(record, "SNP")
  details <- c("effect.allele", "statistic", "df", "neg.log10.p", "fdr", "note")
  print_table(x, intersect(details, names(x)), ...)
  invisible(x)
}
