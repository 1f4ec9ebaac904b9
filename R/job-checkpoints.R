# A checkpoint is a folder with a file for each finished shard. Processes that share one may differ
# in their seeds or splits, so no shard ever takes the place of another run's.

shard_files <- function(folder) {
  list.files(folder, "^shard-[0-9]+-of-[0-9]+(-[0-9]+)?[.]rds$", full.names = TRUE)
}

# NULL if the file is cut or damaged.
read_shard <- function(path, call) {
  shard <- tryCatch(readRDS(path), error = \(problem) NULL, warning = \(problem) NULL)
  if (is_sound_shard(shard, call)) shard
}

# Whether it is saved. A full disk need not make saveRDS() fail, so the file is read back before it
# gets its name.
write_shard <- function(shard, folder) {
  stem <- file.path(folder, sprintf("shard-%d-of-%d", shard$shard[[1]], shard$shard[[2]]))
  draft <- withr::local_tempfile(pattern = "draft-", tmpdir = folder)
  suppressWarnings(try(saveRDS(shard, draft), silent = TRUE))
  if (is.null(read_shard(draft, NULL))) {
    return(FALSE)
  }
  path <- paste0(stem, ".rds")
  # Unlike renaming, linking fails if the name is taken.
  if (suppressWarnings(file.link(draft, path))) {
    return(TRUE)
  }
  owner <- read_shard(path, NULL)
  if (!is.null(owner) && !identical(run_of(owner), run_of(shard))) {
    path <- paste0(stem, "-", fingerprint_cpp(run_of(shard)), ".rds")
  }
  suppressWarnings(file.rename(draft, path))
}

# A function that saves a shard and returns it. Those that could not be saved stay in memory, and
# are tried again with each later one.
shard_saver <- function(folder) {
  unsaved <- list()
  function(shard) {
    if (!is.null(folder)) {
      was_failing <- length(unsaved) > 0
      unsaved <<- Filter(\(each) !write_shard(each, folder), c(unsaved, list(shard)))
      if (length(unsaved) > 0 && !was_failing) {
        inform(c(
          `!` = "Cannot save to {.file {folder}}. Is the disk full?",
          i = "The work goes on in memory, and is saved once there is room."
        ))
      }
    }
    shard
  }
}

check_writable <- function(folder, call) {
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(folder) || file.access(folder, 2) != 0) {
    abort("{.arg checkpoint} must be a folder that can be written to, not {.file {folder}}.", call)
  }
}

# The finished shards of the run that `job` goes on with.
open_checkpoint <- function(job, split, call) {
  paths <- if (!is.null(split$checkpoint)) shard_files(split$checkpoint)
  if (is.null(split$shard) || length(paths) <= 2 * shards_to_compare) {
    return(find_run(paths, job, split, call))
  }
  is_own <- startsWith(basename(paths), sprintf("shard-%d-", split$shard[[1]]))
  few <- c(paths[is_own], utils::tail(paths[!is_own], shards_to_compare))
  tryCatch(
    suppressMessages(find_run(few, job, split, call)),
    swarmomics_error = \(problem) find_run(paths, job, split, call)
  )
}

# One shard among many needs its own file, and a few to show that the folder is its job's.
shards_to_compare <- 4

find_run <- function(paths, job, split, call) {
  folder <- split$checkpoint
  shards <- lapply(paths, read_shard, call)
  is_damaged <- vapply(shards, is.null, NA)
  if (any(is_damaged)) {
    inform("{.file {some(basename(paths[is_damaged]))}} {?is/are} damaged, and will be made again.")
  }
  runs <- usable_runs(group_by_run(shards[!is_damaged]), job, folder)
  n <- split$shard[2] %||% split$n_shards
  narrow <- function(field, wanted, otherwise) {
    fits <- of_runs(runs, field) %in% wanted
    if (length(runs) == 0 || any(fits)) runs[fits] else otherwise
  }
  runs <- narrow("fingerprint", job$fingerprint, abort(
    c(
      "{.file {folder}} is the checkpoint of other data or settings.",
      i = "Choose another folder, or delete that one."
    ),
    call
  ))
  runs <- narrow("n", n %||% of_runs(runs, "n"), abort(
    "{.file {folder}} is split into {of_runs(runs, 'n')[1]} shards, not {n}.", call
  ))
  runs <- narrow("seed", job$seed, adopt_seed(runs, split, call))
  if (length(runs) > 0) {
    inform(
      "Found {length(runs[[1]])} of {count_of(of_runs(runs, 'n')[1], 'shard')} in {.file {folder}}."
    )
  }
  runs[1][[1]]
}

# Another version's shards count only if they are this job's, and none is missing.
usable_runs <- function(runs, job, folder) {
  is_usable <- of_runs(runs, "computation") == computation_version |
    (of_runs(runs, "fingerprint") == job$fingerprint & lengths(runs) == of_runs(runs, "n"))
  if (length(runs) > 0 && !any(is_usable)) {
    inform(
      "The shards in {.file {folder}} are from another version of swarmomics, so the work starts
       again beside them. {.fn merge_shards} reads a whole set of those."
    )
  }
  runs[is_usable]
}

# Someone who never set a seed must still be able to resume.
adopt_seed <- function(runs, split, call) {
  if (!is.null(split$shard)) {
    abort("The shards in {.file {split$checkpoint}} were made after another {.fn set.seed}.", call)
  }
  inform("Going on with the checkpoint's random numbers, which are not this call's.")
  runs
}
