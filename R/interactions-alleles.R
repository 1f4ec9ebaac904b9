# The alleles that each member's effect refers to, and the effect allele's frequency: from columns
# of `hits`, or else from the search.
reference_alleles <- function(hits, members, record) {
  from <- function(prefix, recorded) {
    columns <- paste0(prefix, seq_len(ncol(members)))
    alleles <- if (all(columns %in% names(hits))) {
      # read.csv() makes TRUE of a column of T.
      sub("^TRUE$", "T", unlist(lapply(.subset(hits, columns), as.character)))
    } else {
      known <- record$findings$alleles
      known[[recorded]][match(members, known$snp)]
    }
    alleles <- array(alleles %||% NA_character_, dim(members))
    replace(alleles, alleles %in% "", NA)
  }
  reference <- list(
    effect = from("effect.allele", "allele1"), other = from("other.allele", "allele2"),
    frequency = array(parse_numbers(as.character(from("frequency", "frequency"))), dim(members))
  )
  # Members that were put in another order have left the search's columns behind.
  known <- record$findings$alleles
  own <- match(members, known$snp)
  if (!is.null(known[["frequency"]]) && !"estimate" %in% names(hits)) {
    is_moved <- reference$frequency != known$frequency[own] &
      reference$frequency %in% known$frequency
    moved <- which(is_moved)
    recorded <- c(effect = "allele1", other = "allele2", frequency = "frequency")
    for (part in names(recorded)) {
      reference[[part]][moved] <- known[[recorded[[part]]]][own[moved]] %||% NA
    }
  }
  reference
}

# `effect.allele1`, ..., `other.allele1`, ... and `frequency1`, ..., if the `snps` have alleles.
member_alleles <- function(sets, snps) {
  if (!all(is.na(snps[["allele1"]])) && !is.null(snps[["allele2"]])) {
    c(
      member_columns(sets, snps$allele1, "effect.allele"),
      member_columns(sets, snps$allele2, "other.allele"),
      if (!is.null(snps[["frequency"]])) member_columns(sets, snps$frequency, "frequency")
    )
  }
}

# For each member of each hit: the alleles reported, whether the cohort's counts must be reversed,
# whether it can be tested, whether its direction is known, and a note.
align_members <- function(hits, prepared, host) {
  reference <- reference_alleles(hits, prepared$members, prepared$record)
  snps <- prepared$genotypes$snps
  own <- function(column) {
    array(snps[[column]][c(prepared$sets)] %||% NA_character_, dim(prepared$sets))
  }
  relation <- compare_alleles(reference$effect, reference$other, own("allele1"), own("allele2"))
  has_reference <- !is.na(reference$effect) | !is.na(reference$other)
  has_own <- !is.na(own("allele1")) | !is.na(own("allele2"))
  is_elsewhere <- !was_searched(prepared$genotypes, prepared$record)

  genotypes <- prepared$genotypes
  frequency <- allele_frequencies(genotypes$packed, nrow(genotypes), c(prepared$sets), host)
  is_ambiguous <- is_strand_ambiguous(reference$effect, reference$other) & is_elsewhere &
    relation != "mismatched"
  by_frequency <- is_swapped_by_frequency(reference$frequency, frequency)
  is_settled <- is_ambiguous & !is.na(by_frequency)
  relation[is_settled] <- ifelse(by_frequency[is_settled], "swapped", "same")

  note <- array("", dim(prepared$sets))
  note[relation == "swapped"] <- "had its alleles swapped"
  note[is_ambiguous] <- "is strand-ambiguous"
  note[is_settled] <- "was aligned by its frequency"
  needs_alleles <- is_elsewhere &
    (has_reference | !is.null(prepared$record) | "p.value" %in% names(hits))
  note[needs_alleles & has_own != has_reference] <- "has no alleles to align by"
  note[relation == "mismatched"] <- "has other alleles"
  note[prepared$lacks_sex] <- "needs the samples' sex"
  note[is.na(prepared$sets)] <- "is absent"
  is_padding <- is.na(prepared$members)
  note[is_padding] <- ""
  list(
    effect = ifelse(has_reference, reference$effect, own("allele1")),
    other = ifelse(has_reference, reference$other, own("allele2")),
    is_swapped = array(relation == "swapped", dim(note)),
    frequency = array(ifelse(relation == "swapped", 1 - frequency, frequency), dim(note)),
    earlier_frequency = reference$frequency,
    lacks_direction = is_ambiguous & !is_settled & !is.na(reference$frequency),
    is_testable = is_padding |
      !(is.na(prepared$sets) | relation == "mismatched" | prepared$lacks_sex),
    note = ifelse(note == "", "", paste(prepared$members, note))
  )
}

join_notes <- function(notes) {
  vapply(seq_len(nrow(notes)), \(i) paste(notes[i, notes[i, ] != ""], collapse = "; "), "")
}
