# Simulated data and timing, shared by the benchmarks and the studies.

library(swarmomics)
options(width = 150, cli.progress_show_after = Inf, rlib_message_verbosity = "quiet")

seconds <- function(expr) system.time(expr, gcFirst = TRUE)[["elapsed"]]

processor_seconds <- function(expr) sum(system.time(expr)[c("user.self", "sys.self")])

# The median of a few runs.
time_of <- function(run, times = 3) median(replicate(times, seconds(run())))

noise_calls <- function(n_samples, n_snps, maf = c(0.05, 0.5), missing = 0) {
  one_snp <- function(q) {
    replace(rbinom(n_samples, 2, q), sample(n_samples, rbinom(1, n_samples, missing)), NA)
  }
  calls <- vapply(runif(n_snps, maf[[1]], maf[[2]]), one_snp, integer(n_samples))
  colnames(calls) <- paste0("snp", seq_len(n_snps))
  calls
}

write_plink <- function(genotypes, y, stem = tempfile()) {
  writeBin(c(as.raw(c(0x6c, 0x1b, 1)), genotypes$packed), paste0(stem, ".bed"))
  writeLines(
    paste(1, colnames(genotypes), 0, seq_len(ncol(genotypes)), "A", "G"), paste0(stem, ".bim")
  )
  writeLines(paste(seq_along(y), seq_along(y), 0, 0, 1, y + 1), paste0(stem, ".fam"))
  stem
}

plink_seconds <- function(stem, scan = c("--fast-epistasis", "boost")) {
  plink <- Filter(nzchar, Sys.which(c("plink1.9", "plink")))
  if (length(plink) == 0) {
    stop("The peer is PLINK 1.9. On Debian: apt-get install plink1.9", call. = FALSE)
  }
  arguments <- c("--bfile", stem, scan, "--threads", 1, "--out", stem)
  seconds(stopifnot(system2(plink[[1]], shQuote(arguments), stdout = FALSE) == 0))
}

# A row for each seed's result, the same on any number of cores.
over_seeds <- function(n, run) {
  rows <- parallel::mclapply(
    seq_len(n), \(seed) withr::with_seed(seed, run()), mc.cores = parallelly::availableCores()
  )
  failure <- Find(\(row) inherits(row, "try-error"), rows)
  if (is.null(failure)) do.call(rbind, rows) else stop(failure)
}
