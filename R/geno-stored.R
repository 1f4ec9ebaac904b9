# Calls that are too many to hold stay in their file. They stand in for the raw matrix `packed`:
# `dim()` and `[, columns]` work on both, and so does everything in geno-blocks.R.

# A search lays its calls out anew, and some of them in tiles as well.
copies_from_file <- 1.75
copies_in_memory <- 2.5

# A `source` is a file of calls with its `shape`, in samples and SNPs.
new_source <- function(format, path, shape, ...) {
  path <- normalizePath(path)
  structure(
    list(path = path, shape = shape, stamp = stamp_of_file(path), ...),
    class = paste0(format, "_source")
  )
}

# The `packed` calls of those rows and columns, and their `sites` with what only the calls show.
read_source <- function(source, rows, columns, sites, host, call) UseMethod("read_source")

# Tells a file from a later state of it, without reading it all.
stamp_of_file <- function(path) {
  info <- file.info(path, extra_cols = FALSE)
  connection <- file(path, "rb", raw = TRUE)
  withr::defer(close(connection))
  samples <- lapply(floor(seq(0, max(info$size - 256, 0), length.out = 16)), function(start) {
    seek(connection, start)
    readBin(connection, "raw", 256)
  })
  fingerprint_cpp(list(info$size, as.numeric(info$mtime), samples))
}

check_source <- function(source, call = NULL) {
  if (file.access(source$path, 4) != 0) {
    abort("The calls are in {.file {source$path}}, which cannot be read from here.", call)
  }
  if (stamp_of_file(source$path) != source$stamp) {
    abort(
      c(
        "{.file {source$path}} has changed since it was opened.",
        i = "Its calls were left in the file, so start again from its path."
      ),
      call
    )
  }
}

# `memory` is NULL for that of whichever machine they are used on.
new_stored_calls <- function(source, rows, columns, memory) {
  structure(
    list(source = source, rows = rows, columns = columns, memory = memory), class = "stored_calls"
  )
}

is_stored <- function(packed) inherits(packed, "stored_calls")

#' @export
dim.stored_calls <- function(x) c(bytes_per_snp(length(x$rows)), length(x$columns))

#' @export
`[.stored_calls` <- function(x, i, j, drop = TRUE) {
  stopifnot(missing(i))
  packed <- read_stored(x, if (missing(j)) seq_len(ncol(x)) else j)$packed
  if (drop) drop(packed) else packed
}

# As read_source(), from a file that is still the one that was opened.
read_stored <- function(stored, columns) {
  columns <- stored$columns[c(columns)]
  sites <- tibble::new_tibble(list(snp = sprintf("SNP %d", columns)), nrow = length(columns))
  check_source(stored$source)
  if (length(columns) == 0) {
    return(list(packed = matrix(raw(), nrow(stored), 0), sites = sites))
  }
  host <- without_progress(new_host("", 1))
  snps <- suppressMessages(read_source(stored$source, stored$rows, columns, sites, host, NULL))
  check_source(stored$source)
  snps
}

# As a raw matrix, whatever their size.
loaded_calls <- function(packed) if (is_stored(packed)) packed[, , drop = FALSE] else packed

subset_stored <- function(stored, rows = TRUE, columns = TRUE) {
  new_stored_calls(stored$source, stored$rows[rows], stored$columns[columns], stored$memory)
}

memory_of <- function(stored) stored$memory %||% default_memory()

# How many SNPs of these calls a search may hold at once.
snps_in_memory <- function(packed) {
  if (!is_stored(packed)) {
    return(Inf)
  }
  max(8, floor(memory_of(packed) / copies_from_file / max(nrow(packed), 1)))
}

fits_in_memory <- function(stored) copies_in_memory * prod(dim(stored)) <= memory_of(stored)

# The limit that `x` was read under, if it is genotypes that have one.
own_memory <- function(x) if (inherits(x, "genotypes") && is_stored(x$packed)) x$packed$memory

# Genotypes under a limit of `memory`, if one is given.
with_memory <- function(genotypes, memory) {
  if (is_stored(genotypes$packed) && !is.null(memory)) genotypes$packed$memory <- memory
  genotypes
}

# What stands for some `columns` in a fingerprint. A file may have another path elsewhere.
calls_identity <- function(packed, columns = NULL) {
  if (!is_stored(packed)) {
    return(if (is.null(columns)) packed else packed[, columns])
  }
  source <- packed$source
  list(source$stamp, source[["hard_call"]], packed$rows, packed$columns[columns %||% TRUE])
}

# The SNPs' table, with the imputation quality that dosages show once they are read.
sites_with_quality <- function(genotypes) {
  sites <- genotypes$snps
  stored <- genotypes$packed
  if (is_stored(stored) && !is.null(stored$source[["hard_call"]])) {
    quality <- lapply(in_runs_of(seq_len(ncol(stored)), snps_per_pass(stored)), function(columns) {
      read_stored(stored, columns)$sites[["quality"]] %||% rep(NA_real_, length(columns))
    })
    sites$quality <- coalesce(sites[["quality"]], unlist(quality))
    sites <- tidy_sites(sites)
  }
  sites
}

snps_per_pass <- function(packed) {
  min(snps_in_memory(packed), ceiling(max_pass_bytes / max(nrow(packed), 1)))
}
