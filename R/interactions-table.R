# `null` holds the best log p-value of each permutation, if there are any.
interaction_table <- function(report, record, snps, null) {
  test <- record$settings$test
  log_p <- report[[test]]$log_p
  n_sets <- record$data$n_sets
  p_adjusted <- if (is.null(null)) bonferroni(log_p, n_sets) else permutation_p(log_p, null)
  explained_by <- report$explained_by %||% rep(NA_character_, length(log_p))
  # No model can take linkage out of a p-value.
  is_void <- test == "interaction" & !is.na(explained_by) & p_adjusted <= significance_level
  p_adjusted[is_void] <- 1
  tibble(
    test_table(report, test, snps),
    p.adjusted = p_adjusted,
    fdr = NA_real_,
    p.joint = exp(report$joint$log_p),
    p.conditional = exp(report$conditional$log_p),
    p.interaction = exp(report$interaction$log_p),
    kind = replace(
      classify_sets(report, record, p_adjusted), is_carried(explained_by), "passenger"
    ),
    explained.by = explained_by,
    pattern = if (test == "pattern") report$pattern$pattern
  )
}

# The members, and one test of them.
test_table <- function(report, test, snps) {
  sets <- report$sets
  columns <- c(
    member_columns(sets, snps$snp, "snp"), member_sites(sets, snps), member_alleles(sets, snps)
  )
  tested <- report[[test]]
  tibble(
    !!!columns, class = tested[["class"]], n = report$n, statistic = tested$statistic,
    df = tested$df, df.residual = if (any(tested$residual_df > 0)) tested$residual_df,
    p.value = exp(tested$log_p), neg.log10.p = 0 - tested$log_p / log(10)
  )
}

# Significant rows come first. An explained row keeps its place in the table, though not its rank.
best_rows <- function(hits, top) {
  is_weak <- hits$p.adjusted > significance_level
  is_explained <- !is.na(hits$explained.by)
  if (!any(is_explained)) {
    return(utils::head(hits, top))
  }
  kept <- utils::head(order(is_weak, is_weak & !is_explained), top)
  hits[kept[order(is_weak[kept], -hits$neg.log10.p[kept])], ]
}

# Whether a member only stands for a SNP or a covariate.
is_carried <- function(explained_by) !explained_by %in% c(NA, "scale", "linkage")

with_fdr <- function(hits, record) {
  log_p <- -log(10) * hits$neg.log10.p
  if (record$settings$test == "interaction") log_p[hits$explained.by %in% "linkage"] <- 0
  replace(hits, "fdr", list(false_discovery_rate(log_p, record$data$n_sets)))
}

classify_sets <- function(report, record, p_adjusted) {
  passes_among <- \(result, n_tests) bonferroni(result$log_p, n_tests) <= significance_level
  passes <- lapply(report[kind_tests], passes_among, record$data$n_sets)
  passes[[record$settings$test]] <- p_adjusted <= significance_level
  is_associated <- passes$joint | (passes$pattern %||% FALSE)
  # The weakest member also counts if it has at least half as much evidence as the others.
  weakest <- report$conditional$log_p
  each_adds <- passes_among(report$conditional, record$data$n_features) |
    weakest <= pmin(log(0.01), report$joint$log_p / 3)
  kind <- rep("none", length(report$n))
  kind[is_associated] <- "passenger"
  kind[(is_associated & each_adds) | passes$conditional] <- "joint effect"
  kind[passes$interaction] <- "interaction"
  kind
}

# What a result remembers of its rows. `hits` has one more than `top`, if the search found as many.
describe_hits <- function(hits, record, found, snps) {
  top <- record$settings$top
  significant <- hits[hits$p.adjusted <= significance_level, ]
  n_significant <- nrow(significant)
  joint <- if (length(found$rankings) > 1) joint_table(found$rankings[[2]], record, snps)
  sets_in <- \(table) table[grep("^snp", names(table))]
  carried <- sets_in(hits[is_carried(hits$explained.by), ])
  if (!is.null(joint)) joint <- joint[!vctrs::vec_in(sets_in(joint), carried), ]
  in_hits <- snps$snp %in% unlist(c(sets_in(hits), sets_in(joint)), use.names = FALSE)
  list(
    n_significant = min(n_significant, top),
    is_cut_off = n_significant > top,
    explained_by = if (record$settings$test == "interaction") c(stats::na.omit(hits$explained.by)),
    n_conditional = if (length(found$rankings) > 1) {
      nrow(joint) %||% min(nrow(found$rankings[[2]]$sets), max_joint_effects)
    },
    joint = joint,
    ranks = thinned_ranks(utils::head(hits$neg.log10.p, top)),
    best_joint = if (!is.null(joint)) {
      match(FALSE, vctrs::vec_in(sets_in(joint), sets_in(significant)))
    },
    alleles = snps[in_hits, intersect(c("snp", "allele1", "allele2", "frequency"), names(snps))]
  )
}

detail_columns <- c(
  "^(chrom|pos|distance|effect.allele|other.allele|frequency)[0-9]$",
  "^(neg|flag|nearby|search|tested|pooled)[.]", "^p[.](?!value|adjusted)",
  "^(clumped|r2|selected|df.residual|fdr)$"
)

#' @export
print.swarmomics_interactions <- function(x, ...) {
  record <- search_record(x)
  noun <- if (record$settings$order == 2) "pair" else "set"
  cat_line(
    "Sets of {record$settings$order} among {count_of(record$data$n_features, 'SNP')}, by the
     {record$settings$test} test"
  )
  cat_search(record)
  cat_significant(record, noun)
  causes <- record$findings$explained_by
  if (length(causes) > 0) {
    cat_line("Not counted: {count_of(length(causes), noun)} explained by {some(unique(causes), 4)}")
  }
  cat_joint_effects(record, noun)
  details <- grep(paste(detail_columns, collapse = "|"), names(x), value = TRUE, perl = TRUE)
  if (all(is.na(x[["explained.by"]]))) details <- c(details, intersect("explained.by", names(x)))
  print_table(x, details, ...)
  invisible(x)
}
