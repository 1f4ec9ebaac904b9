read_pgen <- function(stem, request, host, call) {
  if (!file.exists(paste0(stem, ".pvar")) && file.exists(paste0(stem, ".pvar.zst"))) {
    abort(
      c(
        "{.file {stem}.pvar.zst} is compressed in a way that is not read.",
        i = "Unpack it with {.code plink2 --zst-decompress}."
      ),
      call
    )
  }
  extensions <- list(pgen = "pgen", pvar = c("pvar", "bim"), psam = c("psam", "fam"))
  paths <- lapply(extensions, companion_file, stem = stem, call = call)
  records <- read_pvar(paths$pvar, call)
  samples <- read_psam(paths$psam, call)
  check_pgen(paths, nrow(samples), nrow(records), call)
  require_package("pgenlibr", "to read .pgen files", call)
  alleles <- split_alleles(records)
  inform_of_notes(c(split = alleles$n_split))
  source <- new_source(
    "pgen", paths$pgen, c(nrow(samples), nrow(alleles$sites)),
    alleles = alleles[c("record", "allele")],
    hard_call = if (alleles$n_split > 0 || may_have_dosages(paths$pgen, call)) request$hard_call,
    pvar = if (alleles$n_split > 0) normalizePath(paths$pvar)
  )
  read_selection(alleles$sites, samples, request, source, host, call)
}

#' @export
read_source.pgen_source <- function(source, rows, columns, sites, host, call) {
  require_package("pgenlibr", "to read .pgen files", call)
  n_samples <- source$shape[[1]]
  pvar <- if (!is.null(source$pvar)) reading(source$pvar, call, pgenlibr::NewPvar(source$pvar))
  if (!is.null(pvar)) withr::defer(pgenlibr::ClosePvar(pvar))
  pgen <- reading(source$path, call, pgenlibr::NewPgen(source$path, pvar, n_samples))
  withr::defer(pgenlibr::ClosePgen(pgen))
  if (is.null(source$hard_call)) {
    packed <- reading(source$path, call, pgen_hard_calls(pgen, n_samples, rows, columns, host))
    return(list(packed = packed, sites = tidy_sites(sites)))
  }
  calls_of <- function(run) {
    calls <- reading(source$path, call, pgen_calls(pgen, source$alleles, columns[run]))
    if (identical(rows, seq_len(n_samples))) calls else calls[rows, , drop = FALSE]
  }
  pack_in_runs(calls_of, length(rows), sites, source$hard_call, host, call, n_samples)
}

# The header says if records are of the few types that four bits can name, which have no dosages.
may_have_dosages <- function(path, call) {
  header <- as.integer(reading(path, call, readBin(normalizePath(path), "raw", 12)))
  !(header[[3]] %in% 1:2 || (header[[3]] == 0x10 && isTRUE(header[12] %% 16 < 4)))
}

pgen_hard_calls <- function(pgen, n_samples, rows, records, host) {
  runs <- in_runs_of(records, ceiling(2^18 / n_samples))
  packed <- do.call(cbind, lapply(seq_along(runs), function(i) {
    host$show_progress(i / length(runs))
    pack_counts_cpp(pgenlibr::ReadIntList(pgen, runs[[i]]))
  }))
  if (identical(rows, seq_len(n_samples))) {
    return(packed)
  }
  subset_packed_cpp(packed, n_samples, rows, seq_along(records), host)
}

pgen_calls <- function(pgen, alleles, columns) {
  record <- alleles$record[columns]
  calls <- pgenlibr::ReadList(pgen, record)
  for (i in which(record %in% alleles$record[alleles$allele > 1])) {
    buffer <- pgenlibr::IntBuf(pgen)
    pgenlibr::ReadHardcalls(pgen, buffer, record[[i]], alleles$allele[columns[[i]]] + 1L)
    calls[, i] <- buffer
  }
  calls
}

# pgenlibr allocates whatever the header claims, so the claim is checked first.
check_pgen <- function(paths, n_samples, n_records, call) {
  header <- read_plink_header(paths$pgen, ".pgen", call)
  if (header[[3]] == bed_snp_major) {
    return(check_bed(rlang::set_names(paths, c("bed", "bim", "fam")), n_samples, n_records, call))
  }
  claimed <- little_endian(header[4:11])
  if (any(claimed != c(n_records, n_samples))) {
    abort(
      "{.file {paths$pgen}} claims {count_of(claimed[1], 'SNP')} and
       {count_of(claimed[2], 'sample')}, but {.file {paths$pvar}} has {format_count(n_records)} and
       {.file {paths$psam}} has {format_count(n_samples)}.",
      call
    )
  }
}
