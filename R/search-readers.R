# How the core gets at calls that stay in their file.

# The core lays out a file's calls as it reads them. It reads a .bed itself, and then calls `check`.
with_reader <- function(study) {
  if (!is_stored(study$packed)) {
    return(study)
  }
  calls <- subset_stored(study$packed, columns = study$columns)
  source <- calls$source
  study$reader <- if (inherits(source, "bed_source")) {
    list(
      path = enc2native(source$path), shape = source$shape, rows = calls$rows,
      columns = calls$columns, check = \() check_source(source)
    )
  } else {
    size <- snps_per_pass(calls)
    list(read = \(first) calls[, first:min(first + size - 1, ncol(calls)), drop = FALSE])
  }
  study
}
