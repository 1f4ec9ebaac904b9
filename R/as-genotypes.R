#' Make genotypes from a data frame or matrix
#'
#' Finds the columns that hold genotypes and packs them. The other columns are kept as sample
#' information, and a message names them.
#'
#' # How genotypes may be written
#'
#' * As counts: `0`, `1`, `2`; or `1`, `2`, `3` when the table has more threes than zeros.
#' * As alleles: `AG`, `A/G`, `A G`, `A|G` or `0/1`, in any order and letter case. In a column of
#'   `AA`, `Aa` and `aa`, the case is the allele. The rarer allele is counted; in `0/1` calls, `1`
#'   is.
#' * Missing: `NA`, empty, `-9`, `.`, `?`, `00`, `0 0`, `--`, `NN`, `./.`, or a call that lacks one
#'   allele, such as `0/.`.
#'
#' A column is a SNP when more than half of its calls are written in the table's main style, counts
#' or alleles. Any other value in it is an error. Columns with a name such as `id`, `sex`, `age`,
#' `smoke` or `status` are never taken for SNPs unless `snps` names them.
#'
#' Sample IDs come from the row names, from a column with a name such as `id`, `IID` or `sample`,
#' or from a first column of distinct words.
#'
#' @param x A data frame or matrix with samples in rows, a `genotypes` object, or a file path for
#'   [read_genotypes()].
#' @param snps The columns that are SNPs: names, positions or a logical vector. By default, every
#'   column that looks like one.
#' @param info Names of columns to keep as sample information although they look like SNPs, such
#'   as a 0/1 outcome.
#' @returns A [genotypes] object.
#' @examples
#' calls <- data.frame(
#'   id = c("p1", "p2", "p3"),
#'   status = c("case", "control", "control"),
#'   rs1 = c("AG", "GG", "GG"),
#'   rs2 = c("C/T", "--", "T/T")
#' )
#' genotypes <- as_genotypes(calls)
#' as.matrix(genotypes)
#' @export
as_genotypes <- function(x, snps = NULL, info = NULL) {
  load_genotypes(x, snps, info)
}

# `used` names the columns that the caller's own arguments account for: they are never SNPs, and
# need no mention. `selections` is a list of SNP selections, whose union is kept.
import_genotypes <- function(x, selections = list(), used = NULL, threads = NULL,
                             call = caller_env()) {
  if (rlang::is_string(x)) {
    x <- read_genotype_file(x, call)
  }
  if (inherits(x, "genotypes")) {
    check_genotypes(x, call)
    return(list(genotypes = x, selected = select_columns(selections, x$snps$snp, call)))
  }
  if (!is.data.frame(x) && !(is.matrix(x) && is.atomic(x))) {
    abort(
      "{.arg x} must be a data frame, a matrix, a {.cls genotypes} object or a file path,
       not {describe_value(x)}.",
      call
    )
  }
  columns <- column_names(x, "snp")
  selected <- select_columns(selections, columns, call)
  genotypes <- pack_table(x, columns, selected, used, threads, call)
  in_genotypes <- function(positions) {
    as.vector(stats::na.omit(match(columns[positions], genotypes$snps$snp)))
  }
  list(genotypes = genotypes, selected = lapply(selected, in_genotypes))
}

load_genotypes <- function(x, snps, info, call = caller_env()) {
  if (!is.null(info) && !is.character(info)) {
    abort("{.arg info} must be column names, not {describe_value(info)}.", call)
  }
  data <- import_genotypes(x, list(snps = snps), info, call = call)
  absent <- setdiff(info, names(data$genotypes$samples))
  if (length(absent) > 0) {
    abort("{.arg info} has names that are not sample columns: {.val {some(absent)}}.", call)
  }
  if (is.null(snps)) data$genotypes else data$genotypes[, data$selected$snps]
}

select_columns <- function(selections, columns, call) {
  selections <- Filter(Negate(is.null), selections)
  select <- function(selection, arg) {
    unique(as_positions(selection, columns, arg = arg, call = call))
  }
  Map(select, selections, names(selections))
}

column_names <- function(x, prefix) {
  names <- colnames(x) %||% character(ncol(x))
  unnamed <- is.na(names) | names == ""
  make.unique(replace(names, unnamed, paste0(prefix, which(unnamed))))
}

pack_table <- function(x, columns, selected, used, threads, call) {
  if (nrow(x) == 0) {
    abort("The data has no rows.", call)
  }
  host <- new_host("Packing genotypes", threads, call)
  is_plink <- is_plink_table(columns)
  is_dominance <- is_plink & endsWith(columns, "_HET")
  required <- setdiff(unlist(selected), which(columns %in% used))
  optional <- if (is.null(selected$snps)) {
    which(is_plain_column(x) & !is_sample_column(columns) & !columns %in% used & !is_dominance)
  }
  snps <- pack_snp_columns(x, columns, required, optional, host, call)

  others <- setdiff(which(!is_dominance), snps$columns)
  samples <- table_columns(x, others, columns[others])
  if (is_plink) {
    samples[[6]] <- plink_phenotype(samples[[6]])
  }
  unexplained <- setdiff(names(samples), used)
  if (is.null(selected$snps) && length(unexplained) > 0) {
    inform("Kept as sample information, not as SNPs: {.field {some(unexplained, 12)}}.")
  }
  new_genotypes(
    snps$packed, snps$info, samples, row_ids(x) %||% column_ids(samples, others[1] == 1)
  )
}

is_plain_column <- function(x) {
  is_plain <- function(values) typeof(values) %in% c("logical", "integer", "double", "character")
  if (is.matrix(x)) {
    return(rep(is_plain(x), ncol(x)))
  }
  vapply(x, is_plain, NA, USE.NAMES = FALSE) & lengths(x, use.names = FALSE) == nrow(x)
}

table_columns <- function(x, positions, names) {
  columns <- if (is.matrix(x)) lapply(positions, \(j) unname(x[, j])) else .subset(x, positions)
  tibble::new_tibble(rlang::set_names(columns, names), nrow = nrow(x))
}

# Packs the `required` columns, and those of the `optional` ones that hold genotypes.
pack_snp_columns <- function(x, columns, required, optional, host, call) {
  candidates <- sort(union(required, optional))
  is_required <- candidates %in% required
  if (length(required) > 0 && !all(is_plain_column(x)[required])) {
    abort("The SNP columns must hold numbers or text.", call)
  }
  calls <- interpret_tally(tally_values_cpp(x, candidates, nrow(x), host))
  styles <- column_styles(calls)
  main_style <- if (sum(styles == "alleles") >= sum(styles == "count")) "alleles" else "count"
  is_snp <- is_required | styles %in% c(main_style, "missing")
  if (!any(is_snp)) {
    abort(
      c(
        "The data has no SNP columns.",
        i = "Genotypes are 0, 1 and 2, or alleles such as {.val AG}, with samples in rows."
      ),
      call
    )
  }

  decoded <- decode_calls(calls, replace(styles, !is_snp, NA))
  check_no_strays(calls, is.na(decoded$level) & is_snp[calls$column], columns[candidates], call)
  info <- tibble(snp = columns[candidates[is_snp]])
  if (any(styles[is_snp] == "alleles")) {
    info$allele1 <- decoded$allele1[is_snp]
    info$allele2 <- decoded$allele2[is_snp]
  }
  starts <- match(which(is_snp), calls$column)
  list(
    packed = pack_values_cpp(x, candidates[is_snp], nrow(x), decoded$level, starts, host),
    info = info,
    columns = candidates[is_snp]
  )
}

check_no_strays <- function(calls, is_stray, columns, call) {
  first <- match(TRUE, is_stray)
  if (!is.na(first)) {
    abort(
      c(
        "Column {.field {columns[calls$column[first]]}} has {.val {calls$text[first]}} in row
         {calls$first_row[first]}, which is not one of its genotypes.",
        i = "A SNP is coded 0, 1 and 2, or as pairs of two alleles. Write missing calls as `NA`.",
        i = "If the column is not a SNP, list the SNPs in {.arg snps}."
      ),
      call
    )
  }
}
