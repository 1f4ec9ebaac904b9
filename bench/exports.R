# Every exported function's default call, on one thread, on simulated data of a size that is drawn
# afresh and on four times its SNPs or genes. A search may then take 16 times as long, and little
# else should take over 4.
# Usage: Rscript bench/exports.R

source("bench/common.R")
options(mc.cores = 1)
grDevices::pdf(NULL)

# A call's value is kept under its `name`, for the later ones.
calls <- alist(
  snps = simulate_epistasis(epistasis_model(4), n_snps, n / 2, n / 2, missing = 0.01),
  omics = simulate_omics(n_genes), simulate_amd(), simulation_truth(snps),
  bed = paste0(write_plink(snps, sample_info(snps)$status), ".bed"), x = read_genotypes(bed),
  calls = as.matrix(x), as_genotypes(calls), snp_info(x), `sample_info<-`(x, sample_info(x)),
  kept = filter_snps(x), filter_report(kept), filter_samples(x), related_samples(x),
  ancestry_pcs(x), singles = scan_snps(x), plot_manhattan(singles), estimate_scan(n, n_snps),
  hits = find_interactions(x), glance(hits), tidy(hits), joint_effects(hits), autoplot(hits),
  shard = find_interactions(x, shard = c(1, 1)), merge_shards(list(shard)),
  clump_interactions(x, hits), audit_interactions(x, head(hits, 50)),
  effects = test_interactions(x, head(hits, 50)), pool_interactions(a = effects, b = effects),
  annotate_genes(hits, data.frame(gene = 1:n_genes, chrom = 1, start = 1:n_genes, end = 1e5)),
  plot_qq(hits), plot_genome_map(hits), plot_interaction_network(hits),
  plot_genotype_risk(x, hits), write_report(hits, x, tempfile(fileext = ".html")),
  colony = find_interactions(x, method = search_ieaco()), iteration_trace(colony),
  plot_entropy(colony), plot_pheromone(colony),
  find_interactions(x, method = search_aco()), find_interactions(x, method = search_epiaco()),
  find_interactions(x, method = search_antminer()), find_interactions(x, method = search_random()),
  find_interactions(x, method = search_antepiseeker()),
  find_interactions(x, order = 3, method = search_sweep()),
  layer = matrix(rnorm(200 * n_genes), 200, dimnames = list(1:200, paste0("g", 1:n_genes))),
  as_omics(list(expression = layer)), file = write_layer(layer), read_omics(file),
  bin_features(omics), feature_info(omics),
  genes = rank_genes(omics), clump_genes(omics, genes), test_genes(omics, head(genes$gene, 50)),
  enriched = enrich_genes(genes, split(genes$gene, seq_along(genes$gene) %% 50), top = 100),
  plot_enrichment(enriched), plot_gene(omics, genes$gene[[1]]), plot_gene_heatmap(omics, genes),
  plot_gene_layers(genes), plot_volcano(genes),
  swarm = rank_genes(omics, method = search_dsfpso()), feature_sets(swarm), swarm_network(swarm),
  plot_convergence(swarm), plot_swarm_network(swarm), plot_degrees(swarm),
  plot_overlap(list(a = genes, b = swarm)),
  rank_genes(omics, method = search_pso()), rank_genes(omics, method = search_sfpso()),
  rank_genes(omics, method = search_sipso()), rank_genes(omics, method = search_dmspso()),
  rank_genes(omics, method = search_exhaustive()), rank_genes(omics, method = search_univariate()),
  rank_genes(omics, method = search_lasso()), rank_genes(omics, method = search_pmd()),
  rank_genes(omics, method = search_spca()),
  power = power_study(4:5, n_snps %/% 4, c("ieaco", "aco"), datasets = 2), plot_power(power),
  compare_methods(power)
)
untimed <- setdiff(getNamespaceExports("swarmomics"), unlist(lapply(calls, all.names)))
stopifnot(identical(untimed, "fetch_dataset"))

write_layer <- function(layer, path = tempfile(fileext = ".csv")) {
  utils::write.csv(data.frame(sample = rownames(layer), layer), path, row.names = FALSE)
  c(expression = path)
}

time_calls <- function(sizes) {
  values <- list2env(sizes)
  vapply(seq_along(calls), function(i) {
    processor_seconds({
      value <- eval(calls[[i]], values)
      if (inherits(value, "ggplot")) print(value)
      if (nzchar(names(calls)[[i]])) values[[names(calls)[[i]]]] <- value
    })
  }, 1)
}

sizes <- list(
  n = 2 * sample(500:1500, 1), n_snps = sample(2000:4000, 1), n_genes = sample(800:1600, 1)
)
cat(paste(names(sizes), sizes, collapse = ", "), "\n")
small <- time_calls(sizes)
large <- time_calls(Map(`*`, sizes, c(1, 4, 4)))
times <- data.frame(
  call = substr(vapply(calls, deparse1, ""), 1, 70), small, large, growth = large / (small + 0.02)
)
print(times[order(-times$large), ], digits = 2, row.names = FALSE)
