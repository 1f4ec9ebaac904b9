# The processor time of each colony at its paper's budget, against IEACO's, on one thread.
# The argument is the number of SNPs.

source("bench/common.R")

n_snps <- as.numeric(c(commandArgs(trailingOnly = TRUE), 1e5)[[1]])
set.seed(1)
study <- simulate_epistasis(4, n_snps, threads = 1)
searches <- list(
  ieaco = search_ieaco(), raised = search_ieaco(negative_feedback = "raised"), aco = search_aco(),
  epiaco = search_epiaco()
)
times <- vapply(searches, function(search) {
  sum(system.time(find_interactions(study, method = search, threads = 1))[1:2])
}, 1)
print(data.frame(seconds = times, against.ieaco = times / times[["ieaco"]]), digits = 3)
