# Searches of simulated .bed files that stay on disk, on one thread. Times are CPU seconds.
#
#   Rscript bench/blocks.R whole [samples snps memory]     20000 100000 1e8
#   Rscript bench/blocks.R shard [samples snps shards]     100000 200000 1000
#   Rscript bench/blocks.R change [samples snps memory]    2000 20000 2e6
#   Rscript bench/blocks.R prune [samples snps missing]    2000 30000 0
#
# Without arguments it runs them all. Files go to the folder in BENCH_FILES and stay there, or else
# to a temporary one. Peak memory is known on Linux.

source("bench/common.R")

# Each SNP is a stretch of a long run of random calls, at one of 46 allele frequencies.
simulated_bed <- function(n_samples, n_snps) {
  stem <- file.path(Sys.getenv("BENCH_FILES", tempdir()), sprintf("sim-%dx%d", n_samples, n_snps))
  if (file.exists(paste0(stem, ".fam"))) {
    return(paste0(stem, ".bed"))
  }
  set.seed(1)
  n_bytes <- ceiling(n_samples / 4)
  n_starts <- 5 * n_snps
  runs <- lapply(5:50 / 100, function(q) {
    codes <- c(q^2, 0, 2 * q * (1 - q), (1 - q)^2)
    as.raw(sample(0:255, n_starts + n_bytes, TRUE, codes %o% codes %o% codes %o% codes))
  })
  bed <- file(paste0(stem, ".bed"), "wb")
  writeBin(as.raw(c(0x6c, 0x1b, 1)), bed)
  for (start in sample(n_starts, n_snps)) {
    writeBin(runs[[sample(46, 1)]][start:(start + n_bytes - 1)], bed)
  }
  close(bed)
  snps <- seq_len(n_snps)
  samples <- paste0("id", seq_len(n_samples))
  writeLines(
    paste(ceiling(22 * snps / n_snps), paste0("rs", snps), 0, 1000L * snps, "A", "G"),
    paste0(stem, ".bim")
  )
  writeLines(paste(samples, samples, 0, 0, 1, sample(2, n_samples, TRUE)), paste0(stem, ".fam"))
  paste0(stem, ".bed")
}

# In a process of its own. The `scan` is the time in the core's search, of which `layout` goes to
# reading a file's blocks and laying them out.
measure <- function(...) {
  callr::r(args = list(...), function(...) {
    cpu <- \() sum(proc.time()[c("user.self", "sys.self")])
    core <- swarmomics:::search_cpp
    scan <- layout <- 0
    utils::assignInNamespace("search_cpp", ns = "swarmomics", function(study, ...) {
      # The core asks for this check once it has read and laid out a block.
      check <- study$reader$check
      if (!is.null(check)) study$reader$check <- \() c(check(), layout <<- layout + cpu() - started)
      started <- cpu()
      on.exit(scan <<- scan + cpu() - started)
      core(study, ...)
    })
    started <- cpu()
    result <- swarmomics::find_interactions(..., threads = 1)
    status <- if (file.exists("/proc/self/status")) readLines("/proc/self/status")
    peak <- as.numeric(gsub("\\D", "", grep("^VmHWM", status, value = TRUE)))[1] * 1024 / 1e9
    list(
      result = result, seconds = cpu() - started, scan = scan, layout = layout, startup = started,
      peak = peak
    )
  })
}

show <- function(label, run) {
  cat(sprintf(
    "%s: %.1f s after %.1f s to start R, %.0f%% outside the scan, %.0f%% in layout, peak %.2f GB\n",
    label, run$seconds, run$startup, 100 * (1 - run$scan / run$seconds),
    100 * run$layout / run$seconds, run$peak
  ))
}

whole <- function(n_samples = 20000, n_snps = 100000, memory = 1e8) {
  bed <- simulated_bed(n_samples, n_snps)
  show("In memory", held <- measure(bed, memory = Inf))
  show("In blocks", blocks <- measure(bed, memory = memory))
  cat(sprintf("Ratio: %.2f (at most 1.25)\n", blocks$seconds / held$seconds))
  stopifnot(identical(tidy(held$result), tidy(blocks$result)))
  cat("The tables are identical.\n")
}

shard <- function(n_samples = 100000, n_snps = 200000, n_shards = 1000) {
  bed <- simulated_bed(n_samples, n_snps)
  folder <- withr::local_tempdir()
  run <- \(i) measure(bed, shard = c(i, n_shards), checkpoint = folder)
  show("The first shard, which surveys the file", run(1))
  for (i in ceiling(n_shards * c(0.3, 0.7))) show(paste("Shard", i), run(i))
  cat("Aims: under 20% outside the scan, and 1.5 GB.\n")
}

change <- function(n_samples = 2000, n_snps = 20000, memory = 2e6) {
  bed <- simulated_bed(n_samples, n_snps)
  writer <- callr::r_bg(args = list(bed), function(bed) {
    repeat {
      connection <- file(bed, "r+b")
      byte <- readBin(connection, "raw", 4)[[4]]
      seek(connection, 3, rw = "write")
      writeBin(byte, connection)
      close(connection)
      Sys.sleep(0.5)
    }
  })
  on.exit(writer$kill())
  problem <- tryCatch(find_interactions(bed, memory = memory, threads = 1), error = identity)
  stopifnot(inherits(problem, "swarmomics_error"), grepl("changed", conditionMessage(problem)))
  cat("A file that is written to during the search is refused.\n")
}

# The hash shows whether another build keeps the same SNPs.
prune <- function(n_samples = 2000, n_snps = 30000, missing = 0) {
  set.seed(1)
  calls <- noise_calls(n_samples, n_snps, missing = missing)
  for (i in seq(2, n_snps, 10)) {
    copied <- runif(n_samples) < runif(1)
    calls[copied, i] <- calls[copied, sample(n_snps, 1)]
  }
  genotypes <- as_genotypes(calls)
  time <- processor_seconds(kept <- colnames(filter_snps(genotypes, r2 = 0.2, threads = 1)))
  cat(sprintf("Pruning: %.1f s, %d SNPs kept, hash %s\n", time, length(kept), rlang::hash(kept)))
}

checks <- list(whole = whole, shard = shard, change = change, prune = prune)
arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) > 0) checks <- checks[match.arg(arguments[[1]], names(checks))]
for (check in checks) do.call(check, as.list(as.numeric(arguments[-1])))
