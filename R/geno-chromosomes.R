# Which of the genotypes' chromosomes are X and Y. `autosomes` is decided once for a data set, so a
# subset keeps it. It is a guess unless `has_autosomes` says that the user gave it.

autosomes_of <- function(x) x[["autosomes"]] %||% guess_autosomes(x$snps[["chrom"]])

with_autosomes <- function(x, autosomes) {
  if (!is.null(autosomes)) x[c("autosomes", "has_autosomes")] <- list(autosomes, TRUE)
  x
}

# A part of a data set keeps the guess of the whole, which its own chromosomes may not support.
with_guess <- function(x, autosomes) {
  if (!isTRUE(x$has_autosomes) && autosomes_of(x) != autosomes) x$autosomes <- autosomes
  x
}

chromosomes_of <- function(x) {
  plain_chrom(x$snps[["chrom"]] %||% character(ncol(x)), autosomes_of(x))
}

is_sex_linked <- function(x) chromosomes_of(x) %in% c("X", "Y")

# On X one sex is almost never heterozygous, and on an autosome both are alike. Only numbered
# chromosomes are guessed at, and X is among the last four.
check_autosomes <- function(x, sex, call) {
  if (is.null(sex) || isTRUE(x$has_autosomes) || is.null(x$snps[["chrom"]])) {
    return(invisible())
  }
  names <- unique(x$snps$chrom)
  numbers <- parse_numbers(bare_chrom(names))
  for (name in utils::head(names[order(-numbers, na.last = NA)], 4)) {
    number <- numbers[names %in% name]
    is_x <- number == autosomes_of(x) + 1
    is_autosome <- number > 0 & number <= autosomes_of(x)
    seen <- heterozygosity_ratio(x, utils::head(which(x$snps$chrom == name), 5000), sex)
    if (isTRUE((is_x & seen > 0.5) | (is_autosome & seen < 0.1))) {
      abort(
        c(
          "Chromosome {.val {name}} was taken for {if (is_x) 'X' else 'an autosome'}, but by sex its
           calls are those of {if (is_x) 'an autosome' else 'X'}.",
          i = "Give the species' number of {.arg autosomes} to {.fn read_genotypes} or
               {.fn as_genotypes}."
        ),
        call
      )
    }
  }
}

# The lower sex's share of heterozygotes over the higher's, or NA if there are too few to tell.
heterozygosity_ratio <- function(x, columns, sex) {
  host <- without_progress(new_host("", 1))
  counts <- vapply(split(seq_along(sex), sex), function(rows) {
    colSums(count_levels(x$packed, nrow(x), rows, columns, host))[1:3]
  }, numeric(3))
  shares <- counts[2, ] / colSums(counts)
  is_telling <- ncol(counts) == 2 && max(shares) * min(colSums(counts)) >= 30
  if (isTRUE(is_telling)) min(shares) / max(shares) else NA
}
