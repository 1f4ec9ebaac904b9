#' Make genotypes from a table or another package's object
#'
#' Finds the columns that hold genotypes and packs them. The other columns are kept as sample
#' information, and a message names them.
#'
#' # How genotypes may be written
#'
#' * As counts: `0`, `1`, `2`. If the whole table shows it, also `1`, `2`, `3`; `-1`, `0`, `1`; or
#'   `0`, `0.5`, `1`.
#' * As alleles: `AG`, `A/G`, `A G`, `A|G` or `0/1`, in any order and letter case. In a column of
#'   `AA`, `Aa` and `aa`, the case is the allele. The rarer allele is counted; in `0/1` calls, `1`
#'   is.
#' * As single letters: `A`, `C`, `G` and `T` for homozygotes, with IUPAC's codes, `H` or a pair
#'   for heterozygotes.
#' * As a cross: `A`, `H` and `B`, or two other letters for the parents. The later letter is
#'   counted. `C` and `D`, which only rule out one genotype, are missing.
#' * As dosages from 0 to 2, which become the nearest call. Their imputation quality, MaCH's r2, is
#'   in [snp_info()].
#' * Missing: `NA`, empty, `-9`, `.`, `?`, `00`, `0 0`, `-`, `--`, `N`, `NN`, `./.`, or a call that
#'   lacks one allele, such as `0/.`. A dash is a deletion where a heterozygote such as `A/-`, or
#'   the table's column of alleles, shows that it is one.
#'
#' Inbred lines in letters are coded 0 and 2. A table of zeros and ones stays so, as it may hold
#' carriers, a backcross or inbred lines; [filter_snps()] allows for each.
#'
#' # Which columns are SNPs
#'
#' A column is a SNP when more than half of its calls are written in the table's main style: counts,
#' alleles or letters. Any other value in it is an error. A column of fractions is judged by its
#' values, its name and its place among the others, so that a height or a share of ancestry is not
#' taken for dosages. Columns with a name such as `id`, `sex`, `age`, `smoke` or `status` are not
#' SNPs. Nor is one that is named by a word, such as `parity`, and stands before or after SNPs that
#' are numbered alike, unless `map` lists it. `snps` and `info` overrule all this.
#'
#' Sample IDs come from the row names, from a column with a name such as `id`, `IID` or `sample`,
#' or from a first column of distinct words or of serial numbers.
#'
#' # SNPs in rows
#'
#' A table is read with its SNPs in rows when it has columns for their chromosomes, positions or
#' alleles, as HapMap and PLINK's `.traw` have. Those become the map, and other annotation is left
#' out. With a map, calls with a third allele are missing.
#'
#' Without such columns, the evidence is: the names in `snps` and `map`; the sample IDs of the
#' outcome or the covariates; that a SNP has only two alleles; and names such as `rs123`, `status`
#' or `marker`. With no evidence, samples are in rows, and a message says so. It is an error if the
#' rows then differ in allele frequency, or are linked to their neighbours, and the columns are not.
#'
#' R/qtl's tables, with chromosomes and centimorgans below the header, are read with their map. A
#' table that was read with `header = FALSE` takes its names from its first row.
#'
#' # Other packages' objects
#'
#' * snpStats: a `SnpMatrix`, whose second allele is counted, or the list from `read.plink()` or
#'   `read.pedfile()`.
#' * bigsnpr: a `bigSNP`, also from `snp_readBGEN()`.
#' * qtl: a `cross` of two parents, with its traits and its map. Males count twice on X.
#' * VariantAnnotation: a `VCF`, by the rules of [read_genotypes()].
#' * A `SummarizedExperiment` with SNPs in rows. Its calls are the assay named `GT`, `genotypes` or
#'   `calls`, or else the first. `colData()` becomes the sample information.
#'
#' @param x A data frame or matrix of calls, a `genotypes` object, a file path for
#'   [read_genotypes()], or one of the objects that [as_genotypes()] lists.
#' @param snps The columns that are SNPs: names, positions or a logical vector. By default, every
#'   column that looks like one.
#' @param info Names of columns to keep as sample information although they look like SNPs, such
#'   as a 0/1 outcome.
#' @param map Where the SNPs lie, matched by name: a table or the path of one, PLINK's `.map` or
#'   `.bim`, or a map of R/qtl. A table has columns for the SNP, the chromosome and the position,
#'   which is in base pairs unless it is named `cM` or `Mb`. One with fractions is in centimorgans.
#' @param hard_call How far from a whole number a dosage may lie; one further away is missing. The
#'   default, 0.5, keeps every call. PLINK 2's is 0.1.
#' @param autosomes The species' number of autosomes, after which PLINK numbers X, Y, XY and MT. By
#'   default 22, unless X goes by its name or there are chromosomes beyond 26.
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
as_genotypes <- function(x, snps = NULL, info = NULL, map = NULL, hard_call = 0.5,
                         autosomes = NULL) {
  call <- current_env()
  check_number(autosomes, 1, 1000, whole = TRUE, allow_null = TRUE)
  map <- as_map(map, call)
  request <- new_request(list(snps), check_info(info, call), map, hard_call, call)
  with_autosomes(with_map(load_genotypes(x, snps, request, call), map, call), autosomes)
}

# `used` names the columns that the caller's own arguments account for: they are never SNPs, and
# need no mention. `selections` is a list of SNP selections, whose union is kept. `given` lists the
# arguments that hold values for samples, whose IDs may show which way round a table is.
import_genotypes <- function(x, selections = list(), used = NULL, threads = NULL,
                             call = caller_env(), given = list(),
                             request = new_request(selections, used, call = call, given = given)) {
  host <- new_host("Packing genotypes", threads, call)
  check_one_path(x, call)
  if (rlang::is_string(x) && !is.matrix(x)) {
    x <- open_genotype_file(x, request, host, call)
  }
  x <- genotypes_from_class(x, request, host, call) %||% x
  if (is.data.frame(x) || (is.matrix(x) && is.atomic(x))) {
    x <- open_table(x, request, host, call)
  }
  if (inherits(x, "genotypes")) {
    check_genotypes(x, call)
    x <- with_memory(x, request$memory)
    return(list(genotypes = x, selected = select_columns(selections, x$snps$snp, call)))
  }
  if (!inherits(x, "call_table")) {
    abort(
      "{.arg x} must be a data frame, a matrix, a {.cls genotypes} object, a file path or another
       class that {.fn as_genotypes} lists, not {describe_value(x)}.",
      call
    )
  }
  selected <- select_columns(selections, x$columns, call)
  genotypes <- pack_table(x, selected, request, host, call)
  in_genotypes <- function(positions) {
    as.vector(stats::na.omit(match(x$columns[positions], genotypes$snps$snp)))
  }
  list(genotypes = genotypes, selected = lapply(selected, in_genotypes))
}

check_info <- function(info, call) {
  if (!is.null(info) && !is.character(info)) {
    abort("{.arg info} must be column names, not {describe_value(info)}.", call)
  }
  info
}

load_genotypes <- function(x, snps, request, call) {
  data <- import_genotypes(x, list(snps = snps), call = call, request = request)
  absent <- setdiff(request$used, names(data$genotypes$samples))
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

#' Read genotypes from a file
#'
#' Reads PLINK's formats, VCF, BCF, and delimited text. Text may be gzipped, and must be UTF-8 or
#' ASCII. Files are read a part at a time, and only the packed calls are kept.
#'
#' # PLINK
#'
#' Give any file of a set, or the name that they share: `.bed`, `.bim` and `.fam`; `.pgen`, `.pvar`
#' and `.psam`, which need the package pgenlibr; `.ped` and `.map`; or `.tped` and `.tfam`. The
#' sample information is `fid`, `iid`, `father`, `mother`, `sex` and `phenotype`. [sample_matching]
#' says when -9 and 0 are missing. The text formats count the rarer allele, and any
#' word but `0`, `N` or `.` may be an allele. SNPs with a negative position are left out. The
#' dosages of a `.pgen` are read as in any table.
#'
#' # Files that are too large for memory
#'
#' If the chosen calls of a `.bed` or `.pgen`, at two bits each, take over 40% of `memory`, they
#' stay in the file, and every function reads them a block at a time. The object is then small and
#' can be saved, but needs the file at the same path. A file whose size, time of change or sampled
#' bytes are no longer the same is refused. See `vignette("large-studies")`.
#'
#' # VCF and BCF
#'
#' BCF needs the package vcfppR. The calls are those of the field `GT`, whatever the `FILTER`, and
#' count the alternative allele. A haploid call counts twice, so a male's `1` equals `1/1`. A call
#' that lacks an allele is missing. So are a few with more than two, but a polyploid file is
#' refused. Calls of `0/0` at a depth `DP` of 0 are kept, and counted in a message.
#'
#' The dosage `DS` gives the call where `GT` does not, and `hard_call` applies to it either way. The
#' imputation quality comes from `R2`, `DR2` or `INFO` in the column `INFO`, or else from the
#' dosages.
#'
#' A variant with several alternative alleles, here or in a `.pgen`, becomes one SNP for each, which
#' counts that allele against all the others.
#'
#' # Names
#'
#' A SNP whose ID is `.` is named by its chromosome, position and alleles, as in `1:5000:A:AT`. One
#' whose ID is repeated gets these after its ID.
#'
#' # Delimited text
#'
#' The file has a header. Commas, tabs, semicolons and spaces all separate columns. Title lines
#' above the header and empty rows are skipped. [as_genotypes()] says how calls may be written, and
#' how the SNPs are found. This covers:
#'
#' * Samples in rows: GAMETES, MDR, AntEpiSeeker, R/qtl's `csv`, and PLINK's `.raw`, whose `rs1_A`
#'   becomes the SNP `rs1` that counts `A`.
#' * SNPs in rows: HapMap, PLINK's `.traw`, GenomeStudio's matrices, qtl2, and R/qtl's `csvr`.
#'
#' For BIMBAM, Oxford, BGEN and GenomeStudio's long reports, an error says how to convert them.
#'
#' @param path The file's path, as a string.
#' @param snps The SNPs to keep: names, positions or a logical vector. In delimited text with
#'   samples in rows, positions are those of the file's columns. By default all.
#' @inheritParams as_genotypes
#' @param samples The samples to keep: IDs, positions or a logical vector. By default all.
#' @param phenotypes,covariates Paths of files whose columns join the sample information, matched by
#'   ID. As for PLINK's `--pheno` and `--covar`, they start with `FID` and `IID` or with one column
#'   of IDs, a header is optional, and -9 is missing. Columns without a header are named
#'   `phenotype`, or `phenotype1`, `phenotype2`, ..., and likewise `covariate`. With `phenotypes`,
#'   the file set's own becomes `own_phenotype`.
#' @param memory The bytes that work on a `.bed` or `.pgen` may hold of its calls. By default
#'   `options(swarmomics.memory)`, or else 70% of what the machine, the container or Slurm allows.
#' @returns A [genotypes] object.
#' @examples
#' bed <- system.file("extdata", "sim.bed", package = "swarmomics")
#' read_genotypes(bed)
#' read_genotypes(bed, snps = c("snp12", "snp57"), samples = 1:100)
#' read_genotypes(system.file("extdata", "sim.csv", package = "swarmomics"))
#' @export
read_genotypes <- function(path, snps = NULL, info = NULL, samples = NULL, phenotypes = NULL,
                           covariates = NULL, map = NULL, hard_call = 0.5, autosomes = NULL,
                           memory = NULL) {
  call <- current_env()
  check_memory(memory)
  check_number(autosomes, 1, 1000, whole = TRUE, allow_null = TRUE)
  check_one_path(path, call)
  if (!rlang::is_string(path)) {
    check_file(path)
  }
  for (file in list(phenotypes, covariates)) if (!is.null(file)) check_file(file)
  host <- new_host("Reading")
  map <- as_map(map, call)
  request <- new_request(list(snps), check_info(info, call), map, hard_call, call, memory = memory)
  request[c("snps", "samples")] <- list(snps, samples)
  request$given <- list(phenotypes = phenotypes, covariates = covariates)
  x <- open_genotype_file(path, request, host, call)
  genotypes <- if (inherits(x, "genotypes")) {
    if (is.null(info)) x else load_genotypes(x, NULL, request, call)
  } else {
    x$skips_other_snps <- TRUE
    table <- load_genotypes(x, snps, request, call)
    subset_genotypes(table, selected_samples(request, table$ids, nrow(table), call), NULL, host)
  }
  genotypes <- with_autosomes(with_map(genotypes, map, call), autosomes)
  add_sample_files(genotypes, phenotypes, covariates, call)
}
