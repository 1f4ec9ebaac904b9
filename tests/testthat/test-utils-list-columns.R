test_that("every table is written whole by write.csv(), fwrite() and readr", {
  skip_if_not_installed("data.table")
  skip_if_not_installed("readr")
  withr::local_seed(1)
  bed <- quietly(filter_snps(read_genotypes(example_file("sim.bed"))[, c(1:9, 12, 57)], maf = 0.1))
  hits <- find_interactions(bed, top = 2)
  effects <- clump_interactions(bed, hits)
  effects$snp1[[1]] <- "absent"
  effects <- quietly(test_interactions(bed, effects))
  omics <- quietly(as_omics(sim_omics))[, 1:12]
  genes <- rank_genes(omics, sim_stage)
  swarm <- rank_genes(omics, sim_stage, "dsfpso", particles = 10, iterations = 2)
  other <- replace(tibble::tibble(!!!effects), "estimate", 1)
  tables <- list(
    hits, effects, pool_interactions(effects, other), audit_interactions(bed, hits[1, ]),
    joint_effects(hits), glance(hits), scan_snps(bed), snp_info(bed), sample_info(bed),
    filter_report(bed), genes, clump_genes(omics, genes, outcome = sim_stage), feature_sets(genes),
    quietly(test_genes(omics, genes, sim_stage)), feature_info(bin_features(omics)),
    enrich_genes(c("a,b", "c\"d"), list(x = c("a,b", "c\"d"), y = "e"), NULL,
                 c("a,b", "c\"d", "e"), size = c(1, 5)),
    iteration_trace(swarm), swarm_network(swarm), effects[0, ], quietly(ancestry_pcs(bed, 1)),
    estimate_scan(100, 100), simulation_truth(simulate_epistasis(1, 10, 5, 5))
  )
  path <- withr::local_tempfile()
  writers <- list(
    \(x) utils::write.csv(x, path, row.names = FALSE), \(x) data.table::fwrite(x, path),
    \(x) readr::write_csv(x, path, num_threads = 1, progress = FALSE)
  )
  for (write in writers) {
    read_back <- lapply(tables, function(table) {
      write(table)
      utils::read.csv(path)
    })
    expect_equal(lapply(read_back, dim), lapply(tables, dim))
    text <- chartr("|", "\n", read_back[[2]]$cells[[2]])
    expect_equal(
      utils::read.table(text = text, sep = ":", header = TRUE), as.data.frame(effects$cells[[2]])
    )
    expect_match(read_back[[12]]$clumped[[1]], genes$gene[[1]])
  }
  expect_equal(utils::URLdecode(read_back[[16]]$genes[[1]]), "a,b|c\"d")
})

test_that("a list column still acts as a list", {
  values <- list(tibble(a = 1:2, b = 0.5), NULL, c("x", "y", "z"))
  table <- tibble(id = 1:3, column = list_column(values))
  expect_identical(as.list(table$column), values)
  expect_identical(lapply(table[3:1, ]$column, identity), rev(values))
  expect_identical(rbind(table, table)$column[[4]], values[[1]])
  expect_identical(as.list(vctrs::vec_slice(table$column, c(1, NA))), values[1:2])
  expect_identical(merge(table, tibble(id = 1))$column[[1]], values[[1]])
  expect_equal(lengths(table$column), lengths(values))
  expect_equal(unlist(table$column[3]), values[[3]])
  expect_output(print(table), "<2 x 2 table>")
})
