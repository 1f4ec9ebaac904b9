# Saves one object of each kind in the current format, for later releases to be tested on. A file
# that a release has shipped is never written again.

library(swarmomics)

set.seed(1)
genotypes <- read_genotypes(system.file("extdata", "sim.bed", package = "swarmomics"))[1:200, 10:15]
omics <- bin_features(as_omics(sim_omics)[, c(1:4, 121:122)], list(expression = 4))
objects <- list(
  genotypes = genotypes,
  calls = as.matrix(genotypes),
  omics = omics,
  levels = as.matrix(omics),
  hits = find_interactions(genotypes, method = "ieaco"),
  genes = rank_genes(omics, sim_stage, "dsfpso", particles = 10, iterations = 2)
)
saveRDS(objects, sprintf("tests/testthat/saved/format-%d.rds", genotypes$format_version))
