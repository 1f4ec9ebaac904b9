# PLINK's binary file sets, from which only the selected SNPs are read.

plink_magic <- as.raw(c(0x6c, 0x1b))
bed_snp_major <- as.raw(1)

# The genotypes that were asked for. Their calls stay in the `source` if they are too many.
read_selection <- function(sites, samples, request, source, host, call) {
  check_data_size(nrow(samples), nrow(sites), call)
  ids <- column_ids(samples)
  sites <- with_distinct_names(sites)
  rows <- selected_samples(request, ids, nrow(samples), call)
  columns <- without_negative(selected_snps(request, sites$snp, call), sites)
  is_whole <- identical(columns, seq_len(nrow(sites)))
  chosen <- if (is_whole) sites else sites[columns, ]
  stored <- new_stored_calls(source, rows, columns, request$memory)
  if (fits_in_memory(stored) && prod(dim(stored)) <= request$most_loaded) {
    snps <- read_source(source, rows, columns, chosen, host, call)
    check_source(source, call)
  } else {
    snps <- list(packed = stored, sites = tidy_sites(chosen))
  }
  genotypes <- new_genotypes(snps$packed, snps$sites, samples[rows, ], ids[rows])
  if (is_whole) genotypes else with_guess(genotypes, guess_autosomes(sites$chrom))
}

read_bed <- function(stem, request, host, call) {
  paths <- lapply(
    c(bed = "bed", bim = "bim", fam = "fam"), companion_file, stem = stem, call = call
  )
  sites <- read_bim(paths$bim, call)
  samples <- read_fam(paths$fam, call)
  check_bed(paths, nrow(samples), nrow(sites), call)
  source <- new_source("bed", paths$bed, c(nrow(samples), nrow(sites)))
  read_selection(sites, samples, request, source, host, call)
}

#' @export
read_source.bed_source <- function(source, rows, columns, sites, host, call) {
  path <- enc2native(source$path)
  packed <- reading(source$path, call, read_bed_cpp(path, source$shape, rows, columns, host))
  list(packed = packed, sites = sites)
}

read_plink_header <- function(path, format, call) {
  header <- reading(path, call, readBin(normalizePath(path), "raw", 11))
  if (length(header) < 3 || !identical(header[1:2], plink_magic)) {
    abort("{.file {path}} is not a PLINK {format} file: it lacks the format's first bytes.", call)
  }
  header
}

check_bed <- function(paths, n_samples, n_snps, call) {
  path <- paths$bed
  if (read_plink_header(path, ".bed", call)[[3]] != bed_snp_major) {
    abort(
      c(
        "{.file {path}} is stored sample by sample, as only early PLINK versions did.",
        i = "Save it again with {.code plink --make-bed}."
      ),
      call
    )
  }
  n_bytes <- as.numeric(bytes_per_snp(n_samples)) * n_snps + 3
  if (file.size(path) != n_bytes) {
    abort(
      c(
        "{.file {path}} has {count_of(file.size(path), 'byte')}, but {count_of(n_samples, 'sample')}
         and {count_of(n_snps, 'SNP')} need {format_count(n_bytes)}.",
        i = "{if (file.size(path) < n_bytes) 'It is truncated, or it' else 'It'} does not belong
             with {.file {paths$bim}} and {.file {paths$fam}}."
      ),
      call
    )
  }
}
