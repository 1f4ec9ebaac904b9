bed_magic <- as.raw(c(0x6c, 0x1b))
bed_snp_major <- as.raw(1)

read_plink <- function(stem, call) {
  paths <- rlang::set_names(paste0(stem, c(".bed", ".bim", ".fam")), c("bed", "bim", "fam"))
  for (path in paths) check_file(path, call)
  snps <- read_bim(paths[["bim"]], call)
  samples <- read_fam(paths[["fam"]], call)
  new_genotypes(
    read_bed(paths, nrow(samples), nrow(snps), call), snps, samples, column_ids(samples)
  )
}

read_plink_columns <- function(path, names, call) {
  table <- reading(path, call, fread_quietly(
    path,
    colClasses = "character", na.strings = NULL, quote = "", fill = TRUE
  ))
  if (ncol(table) != length(names) || any(table[[ncol(table)]] == "")) {
    abort("{.file {path}} must have {length(names)} columns on every line.", call)
  }
  as_tibble(rlang::set_names(table, names))
}

read_bim <- function(path, call) {
  bim <- read_plink_columns(path, c("chrom", "snp", "cm", "pos", "allele1", "allele2"), call)
  pos <- suppressWarnings(as.numeric(bim$pos))
  if (anyNA(pos)) {
    line <- which(is.na(pos))[[1]]
    abort("{.file {path}} has the position {.val {bim$pos[line]}} on line {line}.", call)
  }
  tibble(snp = distinct_snp_names(bim), bim["chrom"], pos = pos, bim[c("allele1", "allele2")])
}

distinct_snp_names <- function(snps) {
  names <- snps$snp
  unclear <- which(names == "." | names %in% names[duplicated(names)])
  site <- do.call(paste, c(snps[unclear, c("chrom", "pos", "allele2", "allele1")], sep = ":"))
  names[unclear] <- ifelse(names[unclear] == ".", site, paste(names[unclear], site, sep = "_"))
  make.unique(names)
}

read_fam <- function(path, call) {
  fam <- read_plink_columns(path, c("fid", "iid", "father", "mother", "sex", "phenotype"), call)
  fam$sex <- match(fam$sex, 1:2)
  fam$phenotype <- plink_phenotype(utils::type.convert(fam$phenotype, as.is = TRUE))
  fam
}

# PLINK writes 1 and 2 for the classes and 0 for missing, but files coded 0 and 1 are common.
plink_phenotype <- function(values) {
  values[values %in% -9] <- NA
  if (any(values %in% 2)) replace(values, values %in% 0, NA) else values
}

is_plink_table <- function(columns) {
  identical(toupper(columns[1:6]), c("FID", "IID", "PAT", "MAT", "SEX", "PHENOTYPE"))
}

read_bed <- function(paths, n_samples, n_snps, call) {
  path <- paths[["bed"]]
  connection <- file(path, "rb")
  on.exit(close(connection))
  header <- readBin(connection, "raw", 3)
  if (length(header) < 3 || !identical(header[1:2], bed_magic)) {
    abort("{.file {path}} is not a PLINK .bed file: it lacks the format's first bytes.", call)
  }
  if (header[[3]] != bed_snp_major) {
    abort(
      c(
        "{.file {path}} is stored sample by sample, as only early PLINK versions did.",
        i = "Save it again with {.code plink --make-bed}."
      ),
      call
    )
  }
  n_bytes <- as.numeric(bytes_per_snp(n_samples)) * n_snps
  if (file.size(path) != n_bytes + 3) {
    abort(
      c(
        "{.file {path}} has {count_of(file.size(path), 'byte')}, but {count_of(n_samples, 'sample')}
         and {count_of(n_snps, 'SNP')} need {format_count(n_bytes + 3)}.",
        i = "{if (file.size(path) < n_bytes + 3) 'It is truncated, or it' else 'It'} does not belong
             with {.file {paths[['bim']]}} and {.file {paths[['fam']]}}."
      ),
      call
    )
  }
  packed <- readBin(connection, "raw", n_bytes)
  dim(packed) <- c(bytes_per_snp(n_samples), n_snps)
  packed
}
