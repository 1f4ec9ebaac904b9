#' Keep one row for each signal
#'
#' SNPs in linkage disequilibrium (LD) repeat one interaction over many rows. From the best row
#' down, this keeps a row as a lead, and drops the later rows whose members are each the lead's, or
#' close to one of them and in LD with it.
#'
#' @inheritParams test_interactions
#' @param hits A result of [find_interactions()], or a data frame with SNP names in the columns
#'   `snp1`, `snp2`, ... Rows are taken in order of `neg.log10.p` or `p.value`, or else as they
#'   stand.
#' @param r2 The least squared correlation of allele counts at which two SNPs are in LD.
#' @param distance The greatest distance between two SNPs in LD, in base pairs. It has no effect
#'   where positions are not known.
#' @returns The lead rows of `hits`, best first, with two more columns:
#' * `n.clumped`: the rows of the signal, the lead among them.
#' * `clumped`: their row numbers in `hits`, as a [list column][list_columns].
#'
#' Rows that were clumped before bring their counts and their first row numbers with them.
#' @family follow-ups
#' @examples
#' study <- transform(sim_snps, copy = snp57)
#' hits <- find_interactions(study, "status", top = 3)
#' clump_interactions(study, hits)[c("snp1", "snp2", "p.value", "n.clumped")]
#' @export
clump_interactions <- function(x, hits, r2 = 0.1, distance = 1e6, threads = NULL) {
  check_number(r2, 0, 1)
  check_number(distance, 0, Inf)
  host <- new_host("Measuring LD", threads)
  members <- member_names(hits, current_env())
  named <- new_request(list(c(members)), call = current_env())
  data <- suppressMessages(import_genotypes(x, request = named), "swarmomics_message")
  genotypes <- data$genotypes
  sets <- locate_members(members, genotypes, allow_absent = FALSE, current_env())
  columns <- setdiff(sets, NA)
  linked <- linked_snps(genotypes, columns, r2, distance, host)

  strength <- hits[["neg.log10.p"]] %||% -(hits[["p.value"]] %||% seq_len(nrow(hits)))
  ranked <- order(-strength)
  lead <- assign_leads(array(match(sets, columns), dim(sets))[ranked, , drop = FALSE], linked)
  with_clumps(hits, split(ranked, lead), seq_len(nrow(hits)))
}

# The row that leads each row of `sets`, which are best first.
assign_leads <- function(sets, linked) {
  rows_with <- split(c(row(sets)), factor(sets, seq_along(linked)))
  sizes <- rowSums(!is.na(sets))
  lead <- rep(NA_integer_, nrow(sets))
  for (i in seq_len(nrow(sets))) {
    if (!is.na(lead[[i]])) next
    near <- linked[setdiff(sets[i, ], NA)]
    rows <- Reduce(intersect, lapply(near, \(snps) unlist(rows_with[snps], use.names = FALSE)))
    is_near <- array(sets[rows, ] %in% unlist(near), c(length(rows), ncol(sets)))
    is_alike <- rowSums(is_near) == length(near) & sizes[rows] == length(near)
    lead[rows[is.na(lead[rows]) & is_alike]] <- i
  }
  lead
}
