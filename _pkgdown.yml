destination: .build/site
template:
  bootstrap: 5

reference:
  - title: The two verbs
    contents: [find_interactions, rank_genes, scan_snps, outcome_families, safeguards]
  - title: Read data
    contents:
      [read_genotypes, as_genotypes, genotypes, bind_genotypes, read_omics, as_omics, omics,
       sample_matching, "`sample_info<-`", fetch_dataset]
  - title: Prepare it
    contents: [filter_samples, filter_snps, filter_report, related_samples, ancestry_pcs, bin_features]
  - title: Choose a search
    contents: [starts_with("search_")]
  - title: Inspect a result
    contents: [glance.swarmomics_result, iteration_trace, feature_sets]
  - title: Plot it
    contents: [autoplot.swarmomics_interactions, starts_with("plot_")]
  - title: Follow it up
    contents:
      [test_interactions, clump_interactions, audit_interactions, joint_effects, annotate_genes,
       pool_interactions, test_genes, clump_genes, enrich_genes]
  - title: Write it up
    contents: [write_report, list_columns]
  - title: Simulate and compare
    contents:
      - epistasis_model
      - starts_with("simulate_")
      - power_study
      - compare_methods
      - ieaco_published
      - starts_with("sim_")
  - title: Split large work
    contents: [estimate_scan, merge_shards]

articles:
  - title: Using the package
    navbar: Using the package
    contents: [swarmomics, whole-study, outcomes, large-studies]
  - title: The two papers
    navbar: The two papers
    contents: [colony-and-swarm, power-study, amd, crc, chol]
