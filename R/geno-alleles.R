# Lining up the alleles of two sources.

complement <- function(alleles) chartr("ACGT", "TGCA", alleles)

# How a cohort's alleles relate to the reference's: "same", "swapped" or "mismatched", on either
# strand. An unknown allele, as of a monomorphic SNP, matches any.
compare_alleles <- function(effect, other, first, second) {
  clean <- function(alleles) replace(toupper(alleles), alleles %in% c("0", "."), NA)
  effect <- clean(effect)
  other <- clean(other)
  agree <- function(a, b) {
    (is.na(effect) | is.na(a) | effect == a) & (is.na(other) | is.na(b) | other == b)
  }
  first <- clean(first)
  second <- clean(second)
  relation <- rep("mismatched", length(effect))
  relation[agree(complement(second), complement(first))] <- "swapped"
  relation[agree(complement(first), complement(second))] <- "same"
  relation[agree(second, first)] <- "swapped"
  relation[agree(first, second)] <- "same"
  relation
}

is_strand_ambiguous <- function(effect, other) {
  (toupper(effect) == complement(toupper(other))) %in% TRUE
}

# Two cohorts agree on the minor allele if both have it below this frequency.
clear_frequency <- 0.4

# The alleles of an A/T or C/G SNP read the same from either strand, so only their frequencies tell
# whether two sources count different ones. NA where that is not clear.
is_swapped_by_frequency <- function(one, other) {
  is_clear <- pmax(pmin(one, 1 - one), pmin(other, 1 - other)) < clear_frequency
  ifelse(is_clear, (one < 0.5) != (other < 0.5), NA)
}

# Of the first allele, among all samples. NA for a column that is.
allele_frequencies <- function(packed, n_rows, columns, host) {
  known <- unique(columns[!is.na(columns)])
  counts <- count_levels(packed, n_rows, seq_len(n_rows), known, without_progress(host))
  frequencies <- (counts[, 2] / 2 + counts[, 3]) / rowSums(counts[, 1:3, drop = FALSE])
  frequencies[match(columns, known)]
}
