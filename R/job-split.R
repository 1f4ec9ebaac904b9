# How the user asked for the work to be split.
new_split <- function(shard, checkpoint, workers, n_shards, threads, call = caller_env()) {
  is_shard <- rlang::is_integerish(shard, 2, finite = TRUE) && shard[[1]] >= 1 &&
    shard[[1]] <= shard[[2]] && shard[[2]] <= max_shards
  if (!is.null(shard) && !is_shard) {
    abort(
      "{.arg shard} must be {.code c(i, n)}, with i from 1 to n and n up to
       {format_count(max_shards)}.",
      call
    )
  }
  if (!is.null(checkpoint) && !(rlang::is_string(checkpoint) && nzchar(checkpoint))) {
    abort("{.arg checkpoint} must be the path of a folder, not {describe_value(checkpoint)}.", call)
  }
  if (!is.null(workers) && !inherits(workers, "BiocParallelParam")) {
    abort("{.arg BPPARAM} must come from BiocParallel, such as {.code SnowParam(2)}.", call)
  }
  check_number(n_shards, 1, max_shards, whole = TRUE, allow_null = TRUE, call = call)
  check_split_combination(shard, checkpoint, workers, n_shards, call)
  list(
    shard = shard, checkpoint = checkpoint, workers = workers, n_shards = n_shards,
    threads = threads, has_seed = exists(".Random.seed", globalenv()),
    is_split = !is.null(c(shard, checkpoint)) || !is.null(workers)
  )
}

check_split_combination <- function(shard, checkpoint, workers, n_shards, call) {
  if (!is.null(shard) && !(is.null(workers) && is.null(n_shards))) {
    abort(
      "{.arg shard} runs one shard here, so it takes no {.arg BPPARAM} or {.arg n_shards}.", call
    )
  }
  if (!is.null(n_shards) && is.null(checkpoint) && is.null(workers)) {
    abort("{.arg n_shards} needs {.arg checkpoint} or {.arg BPPARAM}.", call)
  }
}

check_can_split <- function(job, split, call) {
  if (job$n_units == 1) {
    abort(
      c(
        "This call is one piece of work, so it takes no {.arg shard}, {.arg checkpoint} or
         {.arg BPPARAM}.",
        i = "They split exhaustive searches for interactions, permutations and resamples."
      ),
      call
    )
  }
  if (job$seed != 0 && !is.null(split$shard) && !split$has_seed) {
    abort("Call {.fn set.seed} first, with the same number for every shard.", call)
  }
}

# About two minutes each, and the same number for each worker.
count_shards <- function(job, split) {
  n_workers <- count_workers(split)
  n <- min(max(job$seconds / 120, if (!is.null(split$checkpoint)) 10, 1), 1000)
  min(ceiling(n / n_workers) * n_workers, job$n_units)
}

count_workers <- function(split) {
  if (is.null(split$workers)) 1 else BiocParallel::bpnworkers(split$workers)
}

# A larger file is not read whole by each shard, nor copied to each worker. This must not depend on
# the machine, as shards deal out a file's pairs in a way of their own.
max_copied_bytes <- 2^26

# NULL unless workers share this machine's memory. A scheduler gives each job its own.
memory_per_worker <- function(split) {
  if (!is.null(split$workers) && !inherits(split$workers, "BatchtoolsParam")) {
    default_memory() / count_workers(split)
  }
}

inform_of_lone_shard <- function(split, surveys_file) {
  if (surveys_file && !is.null(split$shard) && is.null(split$checkpoint)) {
    inform(c(
      "Without {.arg checkpoint}, each job reads the whole file for relatives and strong SNPs.",
      i = "With one, the first shard saves what it finds, and the others read only their own SNPs."
    ))
  }
}
