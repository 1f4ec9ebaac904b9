test_that("odd names pass through every table, message and plot unchanged", {
  skip_if_not(l10n_info()$`UTF-8`)
  odd <- c("a b", "1:123:A>G", "{x}", "=1+1", "g\u00e8ne", "\u57fa\u56e0", "50%s", "`q`", "x'y")
  study <- small_study(90)
  dimnames(study$calls) <- list(paste0(odd, rep(c("", 1:9), each = 9)), odd)
  lines <- format_lines(study)
  for (format in c("csv", "vcf")) {
    genotypes <- quietly(read_genotypes(text_file(lines[[format]], paste0(".", format))))
    expect_identical(dimnames(genotypes), dimnames(study$calls))
  }
  status <- rev(rlang::set_names(study$status, rownames(study$calls)))
  hits <- find_interactions(genotypes, status, method = "ieaco")
  followed <- list(
    hits, clump_interactions(genotypes, hits, r2 = 1), test_interactions(genotypes, hits, status),
    audit_interactions(genotypes, hits, status),
    merge_shards(lapply(1:2, \(i) find_interactions(genotypes, status, shard = c(i, 2))))
  )
  for (table in followed) expect_setequal(c(table$snp1, table$snp2), odd)
  expect_setequal(
    filter_report(quietly(filter_snps(genotypes, maf = 0.5, call_rate = NULL)))$snp, odd
  )
  network <- ggplot2::ggplot_build(plot_interaction_network(hits, 36))
  expect_setequal(unlist(lapply(network$data, `[[`, "label")), odd)
  expect_setequal(ggplot2::layer_data(plot_pheromone(hits, 9), 2)$label, odd)
  grid <- plot_genotype_risk(genotypes, odd[3:4], outcome = status)
  expect_equal(grid$scales$get_scales("x")$name, "{x}")

  withr::local_options(cli.width = 1000, cli.condition_width = Inf, width = 200)
  for (name in odd) {
    expect_error(genotypes[, paste0(name, "!")], paste0(name, "!"), fixed = TRUE)
    expect_error(genotypes[paste0(name, "!"), ], paste0(name, "!"), fixed = TRUE)
    expect_output(print(genotypes[, name]), name, fixed = TRUE)
    expect_output(print(hits, n = 36), name, fixed = TRUE)
    table <- rlang::set_names(data.frame(0:2, 4:6), c("a", name))
    expect_message(as_genotypes(table), name, fixed = TRUE)
  }
})

test_that("flags are read in any letter case, and full-width letters as plain ones", {
  expect_identical(as_typed(c("true", "False", "TRUE", "NA")), c(TRUE, FALSE, TRUE, NA))
  expect_identical(as_typed(c("true", "unsure")), c("true", "unsure"))
  expect_equal(as.character(as_classes(c("ab", "\uff41\uff42", "c"))), c("ab", "ab", "c"))
})
