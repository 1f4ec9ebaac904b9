library(swarmomics)
options(width = 100, rlang_backtrace_on_error = "none")

path <- Sys.getenv("DEMO_DATA")
outcome <- Sys.getenv("DEMO_OUTCOME")

if (nzchar(path)) {
  print(find_interactions(path, if (nzchar(outcome)) outcome))
} else {
  cat("\nSimulated genotypes, in which snp12 and snp57 interact\n\n")
  print(find_interactions(sim_snps, "status"), n = 5)

  cat("\nSimulated omics data, in which GENE001 to GENE006, GENE010 and GENE011 matter\n\n")
  set.seed(1)
  print(rank_genes(sim_omics, sim_stage))
}
