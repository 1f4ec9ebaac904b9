# A PLINK file set of `calls`, along two chromosomes. Gives the path of its .bed.
local_bed <- function(calls, status, frame = parent.frame()) {
  stem <- file.path(withr::local_tempdir(.local_envir = frame), "study")
  places <- seq_len(ncol(calls))
  writeBin(c(plink_magic, bed_snp_major, as_genotypes(calls)$packed), paste0(stem, ".bed"))
  writeLines(
    paste(1 + (places > ncol(calls) / 2), colnames(calls), 0, 1e4 * places, "A", "G"),
    paste0(stem, ".bim")
  )
  writeLines(paste("f", paste0("id", seq_along(status)), 0, 0, 0, status + 1), paste0(stem, ".fam"))
  paste0(stem, ".bed")
}

# Simulated, with one interacting pair. With `memory = 1e4`, a block has eleven SNPs.
stored_study <- function(n_samples = 1001, n_snps = 37, frame = parent.frame()) {
  calls <- random_calls(n_samples, n_snps, c(0.15, 0.5), missing = 0.01)
  status <- rbinom(n_samples, 1, plogis(2 * xor_signal(calls[, c(3, n_snps - 2)]) - 1))
  list(calls = calls, status = status, bed = local_bed(calls, status, frame))
}

# Replaces some of the package's own values until the test ends.
local_internals <- function(..., frame = parent.frame()) {
  namespace <- asNamespace("swarmomics")
  values <- list(...)
  rlang::env_binding_unlock(namespace, names(values))
  withr::defer(rlang::env_binding_lock(namespace, names(values)), frame)
  rlang::local_bindings(!!!values, .env = namespace, .frame = frame)
}
