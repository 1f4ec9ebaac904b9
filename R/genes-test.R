#' Test given genes, or pairs of genes
#'
#' Applies the tests of [rank_genes()] to genes that were chosen beforehand, such as the best of a
#' ranking in a second cohort. The correction is then for those genes alone. For genes that were
#' chosen on the same samples, it is far too small.
#'
#' A gene is tested for the own effects of its features, and a pair for the interactions of each
#' feature of one with each of the other. The best counts, after Sidak's correction. Give all the
#' data rather than just these genes, as variances and hidden factors are judged on whole layers.
#'
#' @inheritParams rank_genes
#' @param genes One of:
#' * A character vector of genes, in any letter case.
#' * Pairs: a data frame with the columns `gene1` and `gene2`, or a character matrix of two columns.
#' * Rows of a result of [rank_genes()]. A row with a `partner` is tested as a pair. Where `x` has a
#'   row's `best.feature` and `partner.feature`, only those are tested.
#' @param outcome,covariates,strata,subject,case,family,transform,safeguards,related As in
#'   [rank_genes()]. For rows of a ranking, by default that ranking's. Those that it was given as
#'   values, rather than as columns of the sample information, must be given again.
#' @returns A tibble with a row for each gene or pair, in the order given:
#' * `gene`, `partner`, `best.feature`, `partner.feature`: what was tested. A single gene has no
#'   partner.
#' * `direction`, `class`, `estimate`, `std.error`, `n`: as in [rank_genes()]. A pair's `estimate`
#'   is the coefficient of the product of its features' normal scores. Its `direction` is
#'   `"concordant"` if cases tend to have both high or both low, and `"discordant"` if one high and
#'   one low. An interaction need not follow such a trend, so a ranking names only a direction that
#'   has p < 0.05. Categories have none.
#' * `p.value`, `p.adjusted`, `fdr`: the last two by Holm's and by Benjamini and Hochberg's method,
#'   over the rows that could be tested. The others have `NA`. Rows that test the same features,
#'   such as A x B and B x A, count once.
#' * `same.direction`: for rows of a ranking, whether the same feature has the same direction.
#'
#' The other columns of a table stay. A ranking's p-values, `estimate`, `score` and `evidence` are
#' kept as `search.p.value`, `search.score` and so on.
#' @examples
#' test_genes(sim_omics, c("GENE001", "GENE050"), sim_stage)
#' test_genes(sim_omics, data.frame(gene1 = "GENE010", gene2 = "GENE011"), sim_stage)
#'
#' # Find genes in one half of the samples, and test them in the other
#' omics <- as_omics(sim_omics)
#' found <- rank_genes(omics[seq(1, 160, 2), ], sim_stage)
#' test_genes(omics[seq(2, 160, 2), ], head(found, 5), sim_stage)
#' @export
test_genes <- function(x, genes, outcome = NULL, ..., covariates = NULL, strata = NULL,
                       subject = NULL, case = NULL, family = NULL, transform = NULL,
                       safeguards = NULL, related = NULL, threads = NULL) {
  call <- current_env()
  check_dots_empty(...)
  wanted <- as_wanted_genes(genes, call)
  host <- new_host("Testing", threads)
  study <- reopen_ranking(
    x, NULL, optional_record(genes),
    list(outcome = outcome, covariates = covariates, strata = strata, subject = subject),
    list(case = case, family = family, transform = transform, safeguards = safeguards,
         related = related),
    call
  )
  inform("Using {describe_follow_up(study$model)}.")
  tested <- test_wanted_genes(wanted, study, host, call)
  if (anyNA(tested$p.value)) {
    lacking <- ifelse(is.na(tested$partner), tested$gene, paste(tested$gene, "x", tested$partner))
    inform(
      "Could not test {.val {some(lacking[is.na(tested$p.value)])}}: not in {.arg x}, or without
       variation to compare."
    )
  }
  # Both genes of a pair are in a ranking, but they are one test.
  key <- set_keys(cbind(tested$best.feature, tested$partner.feature))
  distinct <- !duplicated(key)
  row <- match(key, key[distinct])
  corrected <- \(method) stats::p.adjust(tested$p.value[distinct], method)[row]
  tested$p.adjusted <- corrected("holm")
  tested$fdr <- corrected("BH")
  if (is.data.frame(genes) && all(c("direction", "best.feature") %in% names(genes))) {
    is_comparable <- tested$best.feature == genes$best.feature &
      vctrs::vec_equal(tested$partner.feature, wanted$partner_feature, na_equal = TRUE) &
      (tested[["class"]] %||% "") == (genes[["class"]] %||% "")
    tested$same.direction <- ifelse(is_comparable, tested$direction == genes$direction, NA)
  }
  if (is.data.frame(genes)) with_ranking_columns(tested, genes, study$model, call) else tested
}

# The columns that only a ranking's own samples give.
ranking_evidence <- c("score", "evidence", "p.own", "p.interaction")

# Keeps the other columns of the rows that were tested, and their ranking's record.
with_ranking_columns <- function(tested, genes, model, call) {
  copied <- c("p.value", "p.adjusted", "fdr", "estimate", ranking_evidence)
  earlier <- with_copies(genes, copied, "search.")
  kept <- setdiff(names(earlier), c(names(tested), "gene1", "gene2", ranking_evidence))
  tested <- with_columns(tested, .subset(earlier, kept))
  if (!inherits(genes, "swarmomics_genes")) {
    return(tested)
  }
  record <- search_record(genes, call)
  record$tested <- list(text = paste("Tested on", describe_follow_up(model)))
  new_result(tested, record, c("swarmomics_tested_genes", "swarmomics_genes"))
}

#' @export
print.swarmomics_tested_genes <- function(x, ...) {
  cat_line("{search_record(x)$tested$text}")
  shown <- c("gene", "partner", "class", "direction", "estimate", "p.adjusted", "same.direction")
  print_table(x, setdiff(names(x), shown), ...)
  invisible(x)
}

# A table of `gene`, `partner`, `feature` and `partner_feature`. All but the first may be NA.
as_wanted_genes <- function(genes, call) {
  columns <- if (is.data.frame(genes) && all(c("gene1", "gene2") %in% names(genes))) {
    c("gene1", "gene2", "feature1", "feature2")
  } else {
    c("gene", "partner", "best.feature", "partner.feature")
  }
  table <- if (is.data.frame(genes)) {
    genes
  } else if (is.matrix(genes) && ncol(genes) == 2) {
    list(gene = genes[, 1], partner = genes[, 2])
  } else if (is.atomic(genes) && is.null(dim(genes))) {
    list(gene = genes)
  }
  if (length(table[[columns[[1]]]]) == 0 || anyNA(table[[columns[[1]]]])) {
    abort(
      "{.arg genes} must be genes, pairs in the columns {.field gene1} and {.field gene2}, or rows
       of a ranking, and none may be missing.",
      call
    )
  }
  wanted <- lapply(columns, \(name) unname(as_text(table[[name]] %||% NA_character_)))
  tibble(!!!rlang::set_names(wanted, c("gene", "partner", "feature", "partner_feature")))
}

test_wanted_genes <- function(wanted, study, host, call) {
  model <- study$model
  prepared <- prepare_features(study$omics, model, host, call)
  check_features_vary(prepared, study$omics, call)
  features <- prepared$features
  own <- own_effects(prepared, model, host)
  own <- vctrs::vec_slice(own, match(features$copy_of, prepared$distinct))
  is_testable <- !is.na(own$log_p)
  firsts <- features_to_test(wanted$gene, wanted$feature, features, is_testable)
  seconds <- features_to_test(wanted$partner, wanted$partner_feature, features, is_testable)
  seconds[is.na(wanted$partner)] <- list(NA_integer_)
  tests <- vctrs::data_frame(
    row = rep(seq_along(firsts), lengths(firsts) * lengths(seconds)),
    first = as.integer(unlist(Map(rep, firsts, lengths(seconds)))),
    second = as.integer(unlist(Map(rep, seconds, each = lengths(firsts))))
  )
  tests <- vctrs::vec_cbind(tests, vctrs::vec_slice(own, tests$first))
  tests <- with_pair_tests(tests, prepared, model, own$log_p, host)
  tests <- tests[order(tests$log_p, na.last = NA), ]
  best <- vctrs::vec_slice(tests, match(seq_along(firsts), tests$row))
  tibble(
    wanted[c("gene", "partner")],
    best.feature = features$feature[best$first], partner.feature = features$feature[best$second],
    direction = best$direction, class = best[["class"]], estimate = best$estimate,
    std.error = best$error, n = best$n,
    p.value = exp(sidak(best$log_p, tabulate(tests$row, length(firsts))))
  )
}

# For each gene, the feature that is `named` for it if there is such a one, or else all that differ.
features_to_test <- function(genes, named, features, is_testable) {
  is_new <- is_new_to_gene(features)
  known <- unique(features$gene)
  by_gene <- split(which(is_new & is_testable), factor(features$gene, known)[is_new & is_testable])
  chosen <- rep(list(integer()), length(genes))
  is_given <- !is.na(genes)
  if (any(is_given)) chosen[is_given] <- by_gene[match_genes(genes[is_given], known)]
  position <- match(named, features$feature)
  has_own <- is_testable[position] %in% TRUE
  replace(chosen, has_own, as.list(position[has_own]))
}

# Rows with a `second` feature take the test of the interaction in place of the own effect.
with_pair_tests <- function(tests, prepared, model, own, host) {
  is_pair <- !is.na(tests$second)
  tests[is_pair, setdiff(names(tests), c("row", "first", "second"))] <- NA
  source <- prepared$features$copy_of
  rows <- which(source[tests$first] != source[tests$second] & has_independent_samples(model))
  if (length(rows) == 0) {
    return(tests)
  }
  sets <- cbind(tests$first, tests$second)[rows, , drop = FALSE]
  report <- test_pairs(sets, prepared, model, host, log(significance_level / length(rows)))
  tests$log_p[rows] <- confirm_pairs(sets, report$interaction$log_p, prepared, model, own, host)
  tests$n[rows] <- as.integer(report$n)
  if (!is.null(tests[["class"]])) tests$class[rows] <- report$interaction$class
  effects <- pair_effects(sets, tests[["class"]][rows], prepared, model)
  tests[rows, names(effects)] <- effects
  tests
}
