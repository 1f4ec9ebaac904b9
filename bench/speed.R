# Times the searches beside PLINK 1.9's BOOST, on simulated data. Run it on an idle machine.

source("bench/common.R")
set.seed(1)

y <- rep(0:1, 1000)
genotypes <- as_genotypes(noise_calls(2000, 20000))
plink <- plink_boost_seconds(write_plink(genotypes, y))
cat("Pairs of 2000 x 20,000. PLINK:", plink, "s\n")
scans <- expand.grid(
  test = c("joint", "interaction"), kernel = swarmomics:::usable_kernels_cpp(),
  stringsAsFactors = FALSE
)
scan_seconds <- function(test, kernel, threads) {
  withr::local_options(swarmomics.kernel = kernel)
  time_of(\() find_interactions(genotypes, y, test = test, threads = threads))
}
scans$seconds <- mapply(scan_seconds, scans$test, scans$kernel, 1)
scans$times.plink <- plink / scans$seconds
scans$two.threads <- scans$seconds / mapply(scan_seconds, scans$test, scans$kernel, 2)
print(scans, digits = 3)

genotypes <- genotypes[, 1:5000]
plink <- plink_boost_seconds(write_plink(genotypes, y))
layer <- matrix(rnorm(197 * 5188), 197, dimnames = list(NULL, paste0("gene", 1:5188 %% 1325)))
runs <- c(
  ieaco = time_of(\() find_interactions(genotypes, y, method = "ieaco", threads = 1)),
  dsfpso = time_of(\() rank_genes(list(all = layer), y[1:197], method = "dsfpso", threads = 1))
)
cat("\nThe papers' runs. PLINK on 2000 x 5000:", plink, "s\n")
print(rbind(seconds = runs, share.of.plink = runs / plink), digits = 2)
