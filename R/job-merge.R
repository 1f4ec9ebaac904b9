#' Split work, and merge its shards
#'
#' Exhaustive searches for interactions, permutations, resamples and [power_study()] can be cut into
#' shards of equal cost. However they are split, their table is identical to that of one call. The
#' exception is a search without covariates that adjusts for strong SNPs or relatives: each of its
#' shards refits a shortlist of its own, which can change the last rows.
#'
#' # Arguments that split work
#'
#' * `shard = c(i, n)` runs the `i`th of `n` shards, and returns it for [saveRDS()]. This suits job
#'   arrays and workflow managers. If the work is random, call [set.seed()] with the same number in
#'   each job.
#' * `BPPARAM` runs all shards on BiocParallel's workers, such as `SnowParam(4)`, or Slurm, SGE or
#'   LSF through `BatchtoolsParam()`. Each worker uses `threads`: by default one, or all that a
#'   scheduler gave it. It gets a copy of the data, or only the path of a `.bed` or `.pgen` whose
#'   calls take over 64 MiB or do not fit `memory`. It must then see that file at the same path.
#' * `checkpoint` names a folder in which each finished shard is saved. The same call then goes on
#'   from there, with the random numbers that it began with. A folder from other data or settings is
#'   refused, and a damaged file is made again. With `shard`, only that shard is run and saved.
#' * `n_shards` sets the number of shards for `BPPARAM` and `checkpoint`. By default each should
#'   take about two minutes on one thread, up to 1000 of them.
#'
#' The shards of such a file read only their own SNPs, once the checkpoint has its `.survey` files.
#' These say which SNPs are strong and which samples are related, so guard them like the data.
#'
#' Shards hold no values of single samples. Run them all on one installation of R. Shards from
#' versions of swarmomics that compute differently are never merged with each other, but a whole set
#' from any one version is. Several processes may share a checkpoint, and a finished one may be
#' read-only.
#'
#' @param shards A list of shards, the paths of their files, or a checkpoint's folder. They may come
#'   in any order.
#' @param x,outcome,covariates,strata,sex Only for an exhaustive search of survival, or with
#'   covariates, strata or sex, whose best sets are fitted exactly in the merge: the search's `x`,
#'   and whichever of the others it was given as values rather than as column names.
#' @inheritParams find_interactions
#' @returns What the call would have returned without `shard`. Its time is that of all the shards.
#' @examples
#' shards <- lapply(1:3, \(i) find_interactions(sim_snps, "status", top = 5, shard = c(i, 3)))
#' shards[[1]]
#' merge_shards(shards)
#' @export
merge_shards <- function(shards, x = NULL, outcome = NULL, covariates = NULL, strata = NULL,
                         sex = NULL, threads = NULL) {
  call <- current_env()
  shards <- as_shards(shards, call)
  check_shards_agree(shards, call)
  n <- shards[[1]]$shard[[2]]
  absent <- setdiff(seq_len(n), shard_numbers(shards))
  if (length(absent) > 0) {
    abort(
      "{length(absent)} of the {n} shards {cli::qty(length(absent))}{?is/are} missing:
       {some(absent)}."
    )
  }
  parts <- parts_of(shards)
  arguments <- list(outcome = outcome, covariates = covariates, strata = strata, sex = sex)
  data <- reopen_data(parts, x, arguments, call)
  result <- merge_parts(parts, new_host("Merging", threads), data)
  with_seconds(result, sum(vapply(shards, `[[`, 1, "seconds")))
}

as_shards <- function(shards, call) {
  if (inherits(shards, "swarmomics_shard")) {
    shards <- list(shards)
  }
  if (rlang::is_string(shards) && dir.exists(shards)) {
    files <- list.files(shards, "[.]rds$", full.names = TRUE, ignore.case = TRUE)
    return(one_whole_run(as_shards(as.list(files), call)))
  }
  if (length(shards) == 0 || !(is.character(shards) || rlang::is_bare_list(shards))) {
    abort("{.arg shards} must be shards, their files, or a folder that holds some.", call)
  }
  lapply(seq_along(shards), function(i) {
    shard <- shards[[i]]
    if (is.character(shard)) {
      check_file(shard, call)
      read_shard(shard, call) %||% abort("{.file {shard}} is not a shard, or is damaged.", call)
    } else if (is_sound_shard(shard, call)) {
      shard
    } else {
      abort("Element {i} of {.arg shards} is not a shard, or is damaged.", call)
    }
  })
}

# A checkpoint may also hold what another process or version began of the same job.
one_whole_run <- function(shards) {
  runs <- group_by_run(shards)
  is_whole <- lengths(runs) == of_runs(runs, "n")
  is_rival <- of_runs(runs, "computation") == of_runs(runs, "computation")[[1]] &
    of_runs(runs, "fingerprint") != of_runs(runs, "fingerprint")[[1]]
  if (!is_whole[[1]] || any(is_rival)) {
    return(shards)
  }
  if (length(runs) > 1) {
    inform("The folder holds {length(runs)} runs. Merging a whole one, of the newest version.")
  }
  runs[[1]]
}
