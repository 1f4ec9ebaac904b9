#' Filter SNPs by quality
#'
#' Drops the SNPs that fail the usual checks, and says how many each dropped. The steps run in the
#' order of the arguments, after `quality`, and `NULL` skips one.
#'
#' As in PLINK, allele frequencies and Hardy-Weinberg proportions are those of the founders: samples
#' without a `father` or `mother`. On X, a male has one allele and only females are tested for
#' Hardy-Weinberg proportions. On Y, only males count. Neither Y nor mitochondrial SNPs are tested.
#' Without `sex`, X and Y are filtered like the other chromosomes, but not tested.
#'
#' @inheritParams find_interactions
#' @param outcome As in [find_interactions()], but optional. Without one, all samples are taken for
#'   controls.
#' @param call_rate The least share of samples with a call. PLINK's `--geno` is one minus this.
#' @param missing_p The least p-value of Fisher's exact test that calls are missing equally often in
#'   cases and controls, in a trait's upper and lower parts, with and without an event, or in each
#'   class and the rest.
#' @param hwe_p The least p-value of the exact test of Hardy-Weinberg proportions, in any controls.
#'   Pooled ancestries fail it without any fault, so give their `strata`. The p-value is then the
#'   least among the strata, times their number. By default it is skipped for inbred lines and
#'   backcrosses, which are told by their heterozygotes.
#' @param maf The least minor allele frequency.
#' @param r2 If given, of two SNPs within `distance` whose squared correlation is above this, the
#'   one with the lower minor allele frequency is dropped.
#' @param quality The least imputation quality, as [snp_info()] gives it. SNPs that were not imputed
#'   pass.
#' @param strata Groups such as ancestries: column names, a vector or a table.
#' @param distance In base pairs. SNPs without positions are all compared.
#' @returns A [genotypes] object. [filter_report()] lists the SNPs that were dropped.
#' @examples
#' clean <- filter_snps(sim_snps, "status", maf = 0.15, call_rate = 0.99)
#' clean
#' filter_report(clean)
#' @export
filter_snps <- function(x, outcome = NULL, call_rate = 0.95, missing_p = 1e-5, hwe_p = 1e-6,
                        maf = 0.01, r2 = NULL, ..., distance = 250000, case = NULL, strata = NULL,
                        sex = NULL, threads = NULL, family = "auto", quality = NULL) {
  call <- current_env()
  check_dots_empty(...)
  limits <- list(
    quality = quality, call_rate = call_rate, missing_p = missing_p, hwe_p = hwe_p, maf = maf,
    r2 = r2
  )
  for (step in names(limits)) {
    check_number(limits[[step]], 0, if (step == "maf") 0.5 else 1, allow_null = TRUE, arg = step)
  }
  check_number(distance, 0, Inf)
  if (!missing(distance) && is.null(r2)) {
    abort("{.arg distance} needs {.arg r2}.")
  }
  check_choice(family, family_names)
  host <- new_host("Filtering", threads)
  used <- named_columns(outcome, strata, sex)
  given <- list(outcome = outcome, strata = strata)
  genotypes <- import_genotypes(x, used = used, threads = threads, given = given)$genotypes
  y <- optional_outcome(genotypes, outcome, case, family, call)
  census <- new_census(genotypes, y, strata, sex, host, call)
  if (is.null(y)) {
    if (!missing(missing_p) && !is.null(missing_p)) {
      abort("{.arg missing_p} needs {.arg outcome}.")
    }
    limits$missing_p <- NULL
  }
  if (missing(hwe_p) && !is.null(census$mating)) {
    inform("Skipped the Hardy-Weinberg test, as the samples look like {census$mating}.")
    limits$hwe_p <- NULL
  }

  limits <- Filter(Negate(is.null), limits)
  kept <- seq_len(ncol(genotypes))
  dropped <- list()
  for (step in names(limits)) {
    if (step == "r2") {
      instead <- prune_linked(genotypes, kept, snp_measures$maf(census, kept), r2, distance, host)
      fails <- !is.na(instead)
      details <- list(value = NA_real_, kept = genotypes$snps$snp[instead[fails]])
    } else {
      values <- snp_measures[[step]](census, kept)
      # A share that equals its limit must not fail by rounding.
      fails <- values < limits[[step]] * (1 - 1e-12)
      details <- list(value = values[fails], kept = NA_character_)
    }
    dropped[[step]] <- vctrs::data_frame(
      snp = genotypes$snps$snp[kept[fails]], step = step, !!!details
    )
    kept <- kept[!fails]
  }
  inform_of_filter(limits, vapply(dropped, nrow, 1L), ncol(genotypes))
  genotypes <- subset_genotypes(genotypes, NULL, kept, host)
  genotypes[["dropped"]] <- vctrs::vec_rbind(
    genotypes[["dropped"]], !!!unname(dropped), .ptype = no_drops()
  )
  genotypes$last_filtered <- "snps"
  with_snp_qc(genotypes, limits, vapply(dropped, nrow, 1L))
}

no_drops <- function() {
  tibble(snp = character(), step = character(), value = numeric(), kept = character())
}

inform_of_filter <- function(limits, n_dropped, n_snps) {
  reasons <- snp_drop_reasons[names(limits)]
  lines <- sprintf("Dropped %s with %s %s.", format_count(n_dropped), reasons, unlist(limits))
  inform_of_steps(n_snps - sum(n_dropped), n_snps, "SNP", lines)
}
