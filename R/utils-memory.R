# The bytes that work on a file of genotypes may hold.

# The rest is for R, the tables of samples and SNPs, and the rows that are kept.
share_of_memory <- 0.7

check_memory <- function(memory, arg = "memory", call = caller_env()) {
  if (!is.null(memory) && !(is.numeric(memory) && isTRUE(memory >= least_memory))) {
    abort(
      "{.arg {arg}} must be a number of bytes from {format_count(least_memory)}, such as
       {.code 4e9}, not {describe_value(memory)}.",
      call
    )
  }
}

default_memory <- function() {
  chosen <- getOption("swarmomics.memory")
  check_memory(chosen, "options(swarmomics.memory)", NULL)
  chosen %||% (share_of_memory * min(machine_memory(), slurm_memory(), na.rm = TRUE))
}

machine_memory <- function() {
  the$memory <- the$memory %||% min(
    tryCatch(ps::ps_system_memory()$total, error = \(problem) Inf), cgroup_memory()
  )
  the$memory
}

# Slurm counts in mebibytes, and 0 is the whole node.
slurm_memory <- function() {
  number <- \(name, unset = NA) suppressWarnings(as.numeric(Sys.getenv(name, unset)))
  n_cpus <- number("SLURM_CPUS_PER_TASK", Sys.getenv("SLURM_CPUS_ON_NODE", "1"))
  limits <- c(number("SLURM_MEM_PER_NODE"), number("SLURM_MEM_PER_CPU") * n_cpus)
  2^20 * min(limits[which(limits > 0)], Inf)
}

# Containers and schedulers limit the process's control group, or any group above it.
cgroup_memory <- function(membership = "/proc/self/cgroup", root = "/sys/fs/cgroup") {
  lines_of <- \(path) if (file.access(path, 4) == 0) readLines(path, warn = FALSE) else character()
  own <- grep("^[0-9]+:(memory)?:", lines_of(membership), value = TRUE)
  steps <- strsplit(sub("^[^:]*:[^:]*:", "", own), "/", fixed = TRUE)
  groups <- c("", unlist(lapply(steps, \(path) Reduce(file.path, path, accumulate = TRUE))))
  files <- c(
    file.path(root, groups, "memory.max"),
    file.path(root, "memory", groups, "memory.limit_in_bytes")
  )
  min(suppressWarnings(as.numeric(unlist(lapply(files, lines_of)))), Inf, na.rm = TRUE)
}
