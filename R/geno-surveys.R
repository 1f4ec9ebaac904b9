# A survey is what a search learns from a whole file before it starts, such as who is related. Each
# shard needs it and would spend most of its time on it. So the last of each `name` is kept in the
# session, and all are kept in the folder `host$surveys`, if there is one.

# The value of `survey`, which is evaluated only if these genotypes and this `key` are new.
recall_survey <- function(name, genotypes, key, host, survey) {
  if (!is_stored(genotypes$packed)) {
    return(survey)
  }
  key <- fingerprint_cpp(list(
    computation_version, calls_identity(genotypes$packed), genotypes$ids, autosomes_of(genotypes),
    genotypes$snps[intersect(c("chrom", "pos"), names(genotypes$snps))], key
  ))
  path <- if (!is.null(host$surveys)) file.path(host$surveys, paste0(name, "-", key, ".survey"))
  saved <- if (!is.null(path)) read_survey(path, key)
  known <- saved %||% the$surveys[[name]]
  if (!identical(known$key, key)) known <- list(key = key, value = survey)
  the$surveys[[name]] <- known
  if (!is.null(path) && is.null(saved)) write_survey(known, path)
  known$value
}

# NULL if there is none, or if it is damaged.
read_survey <- function(path, key) {
  saved <- tryCatch(readRDS(path), error = \(problem) NULL, warning = \(problem) NULL)
  if (is.list(saved) && identical(saved$key, key) && is_sound_survey(saved)) saved[1:2]
}

is_sound_survey <- function(saved) identical(saved$checksum, fingerprint_cpp(saved$value))

# Other processes see it whole or not at all. If it cannot be saved, they make it again.
write_survey <- function(known, path) {
  dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
  draft <- withr::local_tempfile(pattern = "draft-", tmpdir = dirname(path))
  suppressWarnings(try(silent = TRUE, {
    saveRDS(c(known, list(checksum = fingerprint_cpp(known$value))), draft)
    file.rename(draft, path)
  }))
}
