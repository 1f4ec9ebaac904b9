#' Read genotypes from a file
#'
#' Reads a PLINK binary file set, or a delimited text file with samples in rows.
#'
#' # PLINK
#'
#' Give the `.bed` file, or the name that it shares with its `.bim` and `.fam`. The sample
#' information is `fid`, `iid`, `father`, `mother`, `sex` and `phenotype`. A phenotype of -9 is
#' missing, and so is 0 unless the only other value is 1. A SNP whose ID is `.` or repeated gets its
#' position and alleles in its name.
#'
#' # Delimited text
#'
#' The file has a header, and may be gzipped. Commas, tabs, semicolons and spaces all separate
#' columns. Title lines above the header and empty rows are skipped. Text must be UTF-8 or ASCII.
#' This covers the files of GAMETES, MDR and AntEpiSeeker, and PLINK's `.raw`. [as_genotypes()]
#' says how calls may be written, and which columns are taken for SNPs.
#'
#' @param path The file's path, as a string.
#' @inheritParams as_genotypes
#' @returns A [genotypes] object.
#' @examples
#' read_genotypes(system.file("extdata", "sim.bed", package = "swarmomics"))
#' read_genotypes(system.file("extdata", "sim.csv", package = "swarmomics"))
#' @export
read_genotypes <- function(path, snps = NULL, info = NULL) {
  if (!rlang::is_string(path)) {
    check_file(path)
  }
  load_genotypes(path, snps, info)
}

# A genotypes object, or a table that is yet to be packed.
read_genotype_file <- function(path, call) {
  stem <- sub("\\.(bed|bim|fam)$", "", path)
  if (stem != path || (!utils::file_test("-f", path) && file.exists(paste0(path, ".bed")))) {
    return(read_plink(stem, call))
  }
  if (grepl("\\.(vcf|bcf|ped|tped|pgen|bgen|xlsx?|rds|rda|rdata)(\\.b?gz)?$", tolower(path))) {
    abort(
      c(
        "{.file {path}} is in a format that is not read.",
        i = "Convert it to delimited text, or to a {.file .bed} with {.code plink --make-bed}."
      ),
      call
    )
  }
  table <- read_delimited(path, call)
  if (mean(parse_calls(utils::head(names(table), 1000))$style %in% c("count", "alleles")) > 0.5) {
    abort("{.file {path}} starts with genotypes. Add a header that names its columns.", call)
  }
  table
}
