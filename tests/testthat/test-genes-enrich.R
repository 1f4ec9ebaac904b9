background <- paste0("G", 1:200)
sets <- list(first = paste0("g", c(1:30, 900)), second = paste0("G", 21:150), tiny = "G1")
chosen <- paste0("G", c(1:12, 100, 199))

test_that("p-values equal Fisher's test among the annotated background", {
  result <- enrich_genes(chosen, sets, background = background)
  expect_equal(result$term, c("first", "second"))
  expect_equal(
    result$p.value[[1]], fisher.test(matrix(c(12, 1, 18, 119), 2), alternative = "greater")$p.value
  )
  expect_equal(as.list(result$genes), list(paste0("G", 1:12), "G100"))
  expect_equal(result$fold[[1]], 12 / (30 * 13 / 150))
})

test_that("a GMT file gives the list's result", {
  lines <- paste(names(sets), "about", vapply(sets, paste, "", collapse = "\t"), sep = "\t")
  from_file <- enrich_genes(
    chosen, text_file(c(lines, ""), ".gmt", "\r\n"), background = background
  )
  expect_equal(from_file[-2], enrich_genes(chosen, sets, background = background)[-2])
})

test_that("a ranking's background is the measured genes, whatever rows it keeps", {
  genes <- quietly(rank_genes(sim_omics, sim_stage, top = 10))
  panel <- list(panel = sprintf("GENE%03d", 1:120), genome = paste0("other", 1:5000))
  result <- enrich_genes(genes, panel)
  expect_equal(c(result$n.set, result$n.hits, result$p.value), c(120, 8, 1))
  expect_equal(enrich_genes(genes, panel, top = 3)$n.hits, 3)
})

test_that("KEGG is found by symbol and by Entrez ID", {
  skip_on_cran()
  skip_if_not_installed("org.Hs.eg.db")
  symbols <- AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egSYMBOL)
  glycolysis <- symbols$symbol %in% c("HK1", "GPI", "PFKM", "ALDOA", "GAPDH", "PGK1", "ENO1", "PKM")
  for (genes in symbols) {
    expect_equal(enrich_genes(genes[glycolysis], "KEGG", background = genes)$term[[1]], "hsa00010")
  }
})

test_that("unusable input is refused", {
  expect_refusal(enrich_genes(chosen, sets), "`background` is needed")
  expect_refusal(enrich_genes("other", sets, background = background), "lacks \"other\"")
  expect_refusal(enrich_genes(chosen, list(a = "7157"), background = background), "No set holds")
  expect_refusal(enrich_genes(rank_genes(sim_omics, sim_stage, search_pso(9)), sets), "Set `top`")
})

test_that("a GMT file's titles, header and padding are no sets", {
  lines <- c("first\tabout\tGENE1\tGENE2\t\t", "second\tabout\tGENE2\tGENE3\tGENE4\t")
  read <- \(lines) quietly(as_gene_sets(text_file(lines, ".gmt"), paste0("GENE", 1:4), NULL))
  expected <- tibble(
    term = rep(c("first", "second"), 2:3), description = "about", gene = paste0("GENE", c(1:2, 2:4))
  )
  tops <- list(
    NULL, "Pathways\t\t\t\t", c("Pathways\tof\t2024", "set\tsource\tgenes"), "#a\tb\tGENE1",
    "Name\tDescription\tGene1\tGene2"
  )
  for (top in tops) expect_equal(read(c(top, lines)), expected)
})

test_that("a set of correlated genes does not pass for enriched, unless its genes truly differ", {
  withr::local_seed(1)
  y <- halves(100)
  layer <- noise_layer(100, paste0("g", 1:600))
  # A module that leans towards the cases by chance, and a set of independent genes that differ.
  module <- c(scale(residuals(lm(rnorm(100) ~ y)))) + 0.5 * y
  layer[, 1:30] <- 0.5 * layer[, 1:30] + module
  layer[, 31:50] <- layer[, 31:50] + 0.6 * y
  sets <- split(colnames(layer), rep(sprintf("set%02d", 1:20), each = 30))
  enrich <- function(layer) {
    found <- enrich_genes(ranked(list(rna = layer), y, "univariate"), sets, top = 60)
    found[match(c("set01", "set02"), found$term), ]
  }
  found <- enrich(layer)
  expect_lt(max(found$p.hypergeometric), 1e-6)
  expect_equal(found$p.adjusted < 0.05, c(FALSE, TRUE))
  expect_equal(found$p.hypergeometric, phyper(found$n.hits - 1, 30, 570, 60, lower.tail = FALSE))
  layer[, 1:30] <- layer[, 1:30] + 2 * y
  expect_lt(enrich(layer)$p.adjusted[[1]], 1e-4)
  layer[, 1:30] <- layer[, 1] + 0.01 * layer[, 101:130]
  expect_gt(enrich(layer)$p.adjusted[[1]], 0.05)
})

test_that("a ranking's sketches give its genes' correlations, and hold no sample's values", {
  withr::local_seed(2)
  y <- halves(200)
  layer <- noise_layer(200, paste0("g", 1:40))
  layer[, 1:20] <- layer[, 1:20] + 2 * rnorm(200)
  record <- search_record(ranked(list(rna = layer + 3 * y), y, "univariate"))
  expect_equal(dim(record$findings$sketches), c(32, 40))
  products <- tcrossprod(read_sketches(record, colnames(layer)))
  expect_within(c(mean(products[1:10, 11:20]), mean(products[21:30, 31:40])), c(0.75, 0), 0.12)
})

test_that("a filtered ranking is tested as it was filtered", {
  genes <- ranked(sim_omics, sim_stage)
  hits <- function(...) sort(quietly(enrich_genes(..., sets = list(all = genes$gene)))$genes[[1]])
  lower <- genes[genes$direction %in% "lower", ]
  expect_equal(hits(lower, top = 10), sort(lower$gene[1:10]))
  expect_equal(hits(lower), sort(lower$gene[lower$p.adjusted <= 0.05]))
  expect_equal(hits(genes[genes$p.value < 0.2, ]), sort(genes$gene[genes$p.value < 0.2]))
})

test_that("Ensembl IDs meet sets of IDs or of symbols, whatever their versions", {
  ids <- c("ENSG00000141510.18", "ENSG00000133703.13", "ENSG00000157764.14")
  enrich <- function(set) {
    as.list(enrich_genes(ids[1:2], list(a = set), background = ids, size = c(1, 5))$genes)
  }
  expect_equal(enrich(c("ENSG00000141510", "ENSG00000157764.2")), list(ids[[1]]))
  skip_on_cran()
  skip_if_not_installed("org.Hs.eg.db")
  expect_equal(enrich(c("KRAS", "BRAF")), list(ids[[2]]))
})

test_that("a ranking from a file needs only its background", {
  table <- data.frame(gene = letters, rank = 1:26, p.adjusted = rep(c(0.01, 1), c(4, 22)))
  sets <- list(early = letters[1:6], late = letters[7:26])
  expect_refusal(enrich_genes(table, sets), "background")
  expect_equal(
    quietly(enrich_genes(table, sets, background = letters)),
    enrich_genes(letters[1:4], sets, background = letters)
  )
})
