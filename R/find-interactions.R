max_top <- 1e7

#' Find SNPs that interact
#'
#' Searches sets of SNPs for those most strongly related to a case-control outcome.
#'
#' # Tests
#'
#' A sample with a missing call is left out of the sets that hold that SNP, and of no others.
#' Genotype combinations that no sample has add no degree of freedom.
#'
#' * `"interaction"`: do the SNPs act together, beyond their separate effects? The likelihood ratio
#'   of the saturated logistic model against the one with all lower-order terms, with genotypes as
#'   factors. It can miss a pair whose joint effect is nearly the product of two separate ones.
#' * `"joint"`: is the set associated at all? Pearson's chi-square, as in the IEACO paper. One
#'   strong SNP passes it with any partner, which `kind` shows.
#' * `"conditional"`: does every member add something? The largest p-value of the likelihood ratios
#'   for leaving one member out.
#'
#' Pearson's statistic is too large when classes are unbalanced, and the likelihood ratio when many
#' cells are sparse. The joint test, and the others above order 2, therefore take their p-value from
#' the smaller of the two.
#'
#' @inheritParams as_genotypes
#' @param outcome The name of a column, a vector with a value for each sample, or a data frame of
#'   IDs and values. It is matched by ID when both sides have IDs. It must have two classes; samples
#'   where it is `NA` or -9 are left out. By default, the phenotype of a PLINK file or the one
#'   column with a name such as `status`, `class` or `phenotype`.
#' @param order The number of SNPs in a set: 2 for the exhaustive search, 2 to 6 for the others.
#' @param method `"exhaustive"`, `"ieaco"`, `"aco"`, `"random"`, `"dsfpso"` or `"pso"`, or a search
#'   such as [search_ieaco()]. `"auto"` is exhaustive for pairs, and IEACO above.
#' @param test What ranks the sets that the search visits: `"interaction"`, `"joint"` or
#'   `"conditional"`. `"auto"` is `"joint"` when you choose a colony or a swarm, as in their papers,
#'   and `"interaction"` otherwise.
#' @param ... Parameters of a `method` given by name, such as `rho = 0.1`.
#' @param case The outcome's value for cases. By default a word such as "case" or "yes", or else the
#'   larger value or the second level. The result prints it.
#' @param snps The SNPs to search: names, positions or a logical vector. By default all.
#' @param partners A second selection of SNPs. Only sets with one member from `snps` and the rest
#'   from `partners` are searched.
#' @param top The number of rows to keep, up to ten million.
#' @param threads The number of threads. By default, all that [parallelly::availableCores()] allows.
#'   Results do not depend on it; use [set.seed()] to repeat a stochastic search.
#' @returns A tibble with a row for each set, best first:
#' * `snp1`, `snp2`, ...: the members, in the order of the data; then `chrom1`, `pos1`, ... if
#'   known.
#' * `n`: the samples used.
#' * `statistic`, `df`, `p.value`: from `test`.
#' * `neg.log10.p`: finite even where `p.value` rounds to 0.
#' * `p.adjusted`: Bonferroni's correction over all possible sets, visited or not.
#' * `p.joint`, `p.conditional`, `p.interaction`: each test's uncorrected p-value.
#' * `kind`: `"interaction"` if that test passes the correction at 0.05. Otherwise `"joint effect"`
#'   if the conditional test passes it, or if the joint test does and `p.conditional` is below 0.05
#'   over the number of SNPs. Otherwise `"passenger"` if the joint test passes it, as a member adds
#'   nothing. Otherwise `"none"`.
#'
#' [glance()][glance.swarmomics_result] and [iteration_trace()] describe the search.
#' @examples
#' find_interactions(sim_snps, "status")
#'
#' # The IEACO paper's analysis, on a PLINK file
#' set.seed(1)
#' bed <- system.file("extdata", "sim.bed", package = "swarmomics")
#' find_interactions(bed, method = "ieaco", top = 5)
#' @export
find_interactions <- function(x, outcome = NULL, order = 2, method = "auto", test = "auto", ...,
                              case = NULL, snps = NULL, partners = NULL, top = 1000,
                              threads = NULL) {
  started <- Sys.time()
  check_number(order, 2, max_order, whole = TRUE)
  check_number(top, 1, max_top, whole = TRUE)
  check_choice(test, c("auto", test_names))
  search <- as_search(method, list(...), auto = function() auto_snp_method(order))
  if (test == "auto") {
    is_published <- !identical(method, "auto") && search$engine %in% c("colony", "swarm")
    test <- if (is_published) "joint" else "interaction"
  }
  host <- new_host("Searching", threads)

  used <- if (rlang::is_string(outcome)) outcome
  data <- import_genotypes(x, list(snps = snps, partners = partners), used, threads)
  genotypes <- data$genotypes
  outcome <- resolve_outcome(outcome, case, genotypes)
  leads <- data$selected$snps %||% seq_len(ncol(genotypes))
  study <- new_study(
    genotypes$packed, nrow(genotypes), genotypes$snps$snp, outcome, order,
    leads, data$selected$partners %||% leads
  )
  search <- complete_search(search, study, current_env())

  found <- run_search(study, search, snp_rankings(test, top, study), host)
  hits <- interaction_table(found$rankings[[1]], test, study, genotypes$snps[study$columns, ])
  about <- describe_search(study, search, outcome, found, host, started)
  about$test <- test
  about$n_significant <- sum(hits$p.adjusted <= significance_level)
  about$is_cut_off <- about$n_significant > top
  about$n_significant <- min(about$n_significant, top)
  about$n_conditional <- if (test == "interaction") nrow(found$rankings[[2]]$sets)
  if (about$is_cut_off) {
    inform(
      "More than {count_of(top, 'set')} {cli::qty(top)}{?is/are} significant. Raise {.arg top} to
       see the rest."
    )
  }
  new_result(utils::head(hits, top), about, "swarmomics_interactions")
}

test_names <- c("interaction", "joint", "conditional")

# Sets that pass the conditional test are counted up to here.
max_conditional_count <- 1000

auto_snp_method <- function(order) {
  if (order == 2) {
    return("exhaustive")
  }
  inform("Searching sets of {order} with {.val ieaco}, which visits only some of them.")
  "ieaco"
}

# One row more than `top` shows whether significant rows were cut off. The conditional test covers
# the interaction test's blind spot.
snp_rankings <- function(test, top, study) {
  rankings <- list(new_ranking(test, top + 1))
  if (test == "interaction") {
    limit <- log(significance_level / study$n_sets)
    rankings[[2]] <- new_ranking("conditional", max_conditional_count, limit)
  }
  rankings
}

interaction_table <- function(report, test, study, snps) {
  sets <- report$sets
  columns <- member_columns(sets, snps$snp, "snp")
  if (all(c("chrom", "pos") %in% names(snps))) {
    sites <- c(member_columns(sets, snps$chrom, "chrom"), member_columns(sets, snps$pos, "pos"))
    columns <- c(columns, sites[order(rep(seq_len(study$order), 2))])
  }
  log_p <- report[[test]]$log_p
  as_tibble(c(columns, list(
    n = report$n,
    statistic = report[[test]]$statistic,
    df = report[[test]]$df,
    p.value = exp(log_p),
    neg.log10.p = 0 - log_p / log(10),
    p.adjusted = pmin(1, exp(log_p + log(study$n_sets))),
    p.joint = exp(report$joint$log_p),
    p.conditional = exp(report$conditional$log_p),
    p.interaction = exp(report$interaction$log_p),
    kind = classify_sets(report, study)
  )))
}

classify_sets <- function(report, study) {
  passes <- function(test, n_tests = study$n_sets) {
    report[[test]]$log_p <= log(significance_level / n_tests)
  }
  kind <- rep("none", length(report$n))
  kind[passes("joint")] <- "passenger"
  kind[passes("joint") & passes("conditional", length(study$names))] <- "joint effect"
  kind[passes("conditional")] <- "joint effect"
  kind[passes("interaction")] <- "interaction"
  kind
}

#' @export
print.swarmomics_interactions <- function(x, ...) {
  about <- search_record(x)
  noun <- if (about$order == 2) "pair" else "set"
  cat_line(
    "Sets of {about$order} among {count_of(about$n_features, 'SNP')}, by the {about$test} test"
  )
  cat_search(about)
  cat_line(
    "Significant at {significance_level} after Bonferroni's correction:
     {if (about$is_cut_off) 'more than '}{count_of(about$n_significant, noun)}"
  )
  if (!is.null(about$n_conditional)) {
    bound <- if (about$n_conditional == max_conditional_count) "at least " else ""
    cat_line("Significant by the conditional test: {bound}{count_of(about$n_conditional, noun)}")
  }
  details <- grep("^(chrom|pos)[0-9]$|^neg|^p[.](joint|cond|inter)", names(x), value = TRUE)
  print_table(x, last = details, ...)
  invisible(x)
}
