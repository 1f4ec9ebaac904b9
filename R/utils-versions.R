# Stored in every object and result, so that later releases can read them.
format_version <- 2L

# Shards are merged only if this is the same. Raise it whenever a shard's numbers, or the way that
# work is dealt out, may change.
computation_version <- 4L

software_versions <- function() {
  c(swarmomics = unname(getNamespaceVersion("swarmomics")), R = as.character(getRversion()))
}

check_format_version <- function(version, call = caller_env()) {
  if (!is_number(version)) {
    abort("This object is damaged: it has no format version.", call)
  }
  if (version > format_version) {
    abort(
      c("This object was saved by a newer swarmomics.", i = "Update the package to open it."),
      call
    )
  }
}
