# `packed` is a raw matrix with a column for each SNP, coded as in PLINK's .bed, or stored calls
# that stand in for one. `ids` is NULL when the samples have no IDs.
new_genotypes <- function(packed, snps, samples, ids) {
  structure(
    list(
      format_version = format_version, packed = packed, snps = snps, samples = samples, ids = ids
    ),
    class = "genotypes"
  )
}

check_genotypes <- function(x, call = caller_env()) {
  check_format_version(if (is.list(x)) x$format_version, call)
  is_whole <- is_whole_table(x$snps) && is_whole_table(x$samples) && is_packed(x$packed) &&
    identical(dim(x$packed), c(bytes_per_snp(nrow(x$samples)), nrow(x$snps))) &&
    is.character(x$snps[["snp"]]) && is_id_vector(x$ids, nrow(x$samples))
  if (!is_whole) {
    abort("This {.cls genotypes} object is damaged: its parts do not fit together.", call)
  }
}

is_packed <- function(calls) is.raw(calls) || is_stored(calls)

# NULL keeps all rows, or all columns.
subset_genotypes <- function(x, rows, columns, host) {
  rows <- rows %||% seq_len(nrow(x))
  columns <- columns %||% seq_len(ncol(x))
  if (identical(rows, seq_len(nrow(x))) && identical(columns, seq_len(ncol(x)))) {
    return(x)
  }
  autosomes <- autosomes_of(x)
  x$packed <- if (is_stored(x$packed)) {
    subset_stored(x$packed, rows, columns)
  } else {
    subset_packed_cpp(x$packed, nrow(x), rows, columns, host)
  }
  x$snps <- x$snps[columns, ]
  if (is_stored(x$packed) && fits_in_memory(x$packed)) {
    x$snps <- sites_with_quality(x)
    x$packed <- loaded_calls(x$packed)
  }
  if (anyDuplicated(columns)) {
    x$snps$snp <- make.unique(x$snps$snp)
  }
  x$samples <- x$samples[rows, ]
  x["ids"] <- list(x$ids[rows])
  with_guess(x, autosomes)
}

missing_byte <- as.raw(0x55)

# The `columns` of packed calls, where NA is a SNP whose every call is missing.
with_missing_snps <- function(packed, columns) {
  if (identical(columns, seq_len(ncol(packed)))) {
    return(packed)
  }
  packed <- packed[, columns, drop = FALSE]
  packed[, is.na(columns)] <- missing_byte
  packed
}

#' Look into genotypes
#'
#' A `genotypes` object holds calls at two bits each, with a table on its samples and one on its
#' SNPs. It behaves like a matrix with samples in rows, and can be saved with [saveRDS()].
#'
#' The calls of a `.bed` or `.pgen` that is too large for memory stay in the file: see
#' [read_genotypes()]. A subset that fits is read in. `as.matrix()`, `rbind()` and `cbind()` read
#' all that they are given.
#'
#' @param x,object A `genotypes` object, from [read_genotypes()] or [as_genotypes()].
#'   `sample_info()` also takes an `omics` object.
#' @param i,j Samples and SNPs to keep: names, positions or logical vectors.
#' @param ... Must be empty.
#' @param drop Must be `FALSE`: a subset keeps its class.
#' @returns
#' * `sample_info()`: a tibble with a row for each sample: `sample` (its ID, when there are IDs)
#'   and every column of the input that is not a feature.
#' * `snp_info()`: a tibble with a row for each SNP: `snp` and, when known, `chrom`, `pos` (in base
#'   pairs), `cm` (in centimorgans), `allele1`, `allele2` and the imputation `quality`. Then come
#'   the `frequency` of `allele1`, the minor allele frequency `maf`, and the `call.rate`, all among
#'   every sample.
#' * `summary()`: a list that prints the size, the chromosomes, the shares of called and of
#'   heterozygous genotypes, and the `quartiles` of those measures.
#' * `as.matrix()`: an integer matrix of samples by SNPs that counts `allele1`, with `NA` for
#'   missing calls.
#' @seealso [bind_genotypes] for `rbind()` and `cbind()`.
#' @examples
#' genotypes <- as_genotypes(sim_snps)
#' dim(genotypes)
#' sample_info(genotypes)
#' snp_info(genotypes)
#' summary(genotypes)
#' as.matrix(genotypes[1:3, c("snp1", "snp2")])
#' @name genotypes
NULL

#' @rdname genotypes
#' @export
`[.genotypes` <- function(x, i, j, ..., drop = FALSE) {
  check_dots_empty(...)
  check_genotypes(x)
  check_matrix_subset(nargs() - !missing(drop), drop)
  rows <- if (!missing(i)) as_positions(i, x$ids, nrow(x))
  columns <- if (!missing(j)) as_positions(j, x$snps$snp)
  subset_genotypes(x, rows, columns, new_host("Selecting"))
}

#' @rdname genotypes
#' @export
as.matrix.genotypes <- function(x, ...) {
  check_dots_empty(...)
  check_genotypes(x)
  calls <- unpack_cpp(loaded_calls(x$packed), nrow(x))
  dimnames(calls) <- dimnames(x)
  calls
}

#' @export
dim.genotypes <- function(x) c(nrow(x$samples), nrow(x$snps))

#' @export
dimnames.genotypes <- function(x) list(x$ids, x$snps$snp)

#' @export
print.genotypes <- function(x, ...) {
  check_genotypes(x)
  cat_line("<genotypes> {count_of(nrow(x), 'sample')} x {count_of(ncol(x), 'SNP')}")
  if (ncol(x) > 0) {
    cat_line("SNPs: {some(x$snps$snp, 5)}")
  }
  if (is_stored(x$packed)) {
    cat_line("Calls stay in {x$packed$source$path}")
  }
  cat_sample_columns(x)
  invisible(x)
}
