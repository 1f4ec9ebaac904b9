#' Sets whose members all matter, with or without an interaction
#'
#' The interaction test misses a set whose joint effect is close to the product of its members' own.
#' Three SNPs that raise the risk only together are often such a set. So a search by that test also
#' keeps the sets that pass the conditional test, after Bonferroni's correction: each of their
#' members adds something to the others. Two SNPs that act separately pass it too. Sets whose
#' interaction a SNP or a covariate explains are left out.
#'
#' @param hits A result of [find_interactions()] by the interaction test.
#' @returns A tibble of up to 1000 sets, best first, which the follow-ups take as they do `hits`.
#'   Its columns are those of `hits` up to `fdr`, for the conditional test. Any that follow-ups
#'   have added are kept, with `NA` for the sets and SNPs that `hits` lacks. A later
#'   test's effect is kept as `tested.estimate` and so on, and a pooled one as `pooled.estimate`.
#' @family follow-ups
#' @examples
#' set.seed(1)
#' snps <- matrix(rbinom(2000 * 20, 2, 0.4), 2000, dimnames = list(NULL, paste0("snp", 1:20)))
#' status <- rbinom(2000, 1, ifelse(rowSums(snps[, 1:3] > 0) == 3, 0.65, 0.38))
#' joint_effects(find_interactions(snps, status, order = 3))
#' @export
joint_effects <- function(hits) {
  record <- optional_record(hits)
  joint <- record$findings[["joint"]] %||% abort(
    "{.arg hits} must come from {.fn find_interactions} by the interaction test, in version 0.2.0 or
     later."
  )
  record$settings[c("test", "permutations")] <- list("conditional", 0)
  record$findings <- list(
    n_significant = nrow(joint), is_cut_off = nrow(joint) == max_joint_effects,
    alleles = record$findings$alleles, joint = joint
  )
  record$tested <- NULL
  new_result(with_follow_ups(joint, hits, current_env()), record, "swarmomics_interactions")
}

# The columns that follow-ups added to `hits`, which may have other rows than `joint`.
with_follow_ups <- function(joint, hits, call) {
  if (!all(c("snp1", "snp2") %in% names(hits))) {
    return(joint)
  }
  of_search <- c("p.joint", "p.conditional", "p.interaction", "kind", "explained.by", "selected")
  if ("search.p.value" %in% names(hits)) joint <- with_earlier_results(joint)
  of_alleles <- grep("^(.*allele|frequency)[0-9]$", names(hits), value = TRUE)
  left_out <- c(of_search, tested_columns, of_alleles)
  if ("n.cohorts" %in% names(hits)) {
    hits <- with_earlier_results(hits)
  } else if ("estimate" %in% names(hits)) {
    hits <- hits[setdiff(names(hits), paste0("tested.", effect_summary))]
    hits <- with_copies(hits, effect_summary, "tested.")
  }
  table <- carry_columns(joint, list(hits), left_out, call)
  added <- setdiff(names(table), names(joint))
  n_new <- sum(!set_keys(member_names(joint, call)) %in% set_keys(member_names(hits, call)))
  if (length(added) > 0 && n_new > 0) {
    inform(
      "{.arg hits} lacks {n_new} of these {count_of(nrow(joint), 'set')}. Follow them up again to
       fill in {.field {some(added, 4)}}."
    )
  }
  table
}

# NULL for the shards of format 1, which only counted these sets.
joint_table <- function(report, record, snps) {
  if (!is.null(report[["conditional"]])) {
    log_p <- report$conditional$log_p
    table <- tibble(
      test_table(report, "conditional", snps), p.adjusted = bonferroni(log_p, record$data$n_sets),
      fdr = false_discovery_rate(log_p, record$data$n_sets)
    )
    utils::head(table, max_joint_effects)
  }
}

cat_joint_effects <- function(record, noun) {
  n <- record$findings$n_conditional
  if (is.null(n)) {
    return(invisible())
  }
  bound <- if (n == max_joint_effects) "at least " else ""
  cat_line("Significant by the conditional test: {bound}{count_of(n, noun)}")
  row <- record$findings$best_joint
  if (isTRUE(row > 0)) {
    best <- record$findings$joint[row, ]
    cat_line(
      "Best of those that no interaction shows: {paste(best[grep('^snp', names(best))], collapse =
       ' x ')} (p = {format_p(best$neg.log10.p)}). See joint_effects()."
    )
  }
}

format_p <- function(neg_log10_p) {
  if (neg_log10_p < 300) format(10^-neg_log10_p, digits = 2) else paste0("1e-", floor(neg_log10_p))
}
