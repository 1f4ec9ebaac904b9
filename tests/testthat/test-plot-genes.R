omics <- quietly(as_omics(sim_omics))
genes <- ranked(omics, sim_stage)
values <- as.matrix(omics)
is_late <- unname(sim_stage == "late")

test_that("each tile is one column wide, under its own layer", {
  for (layers in list(c("expression", "mutation"), "cnv")) {
    shown <- genes
    scores <- search_record(genes)$findings$feature_scores
    scores <- scores[scores$layer %in% layers & scores$gene %in% genes$gene[1:4], ]
    attr(shown, "about")$findings$feature_scores <- scores
    tiles <- drawn(autoplot(shown, top = 4))[[1]]
    expect_equal(unique(as.numeric(c(tiles$xmax - tiles$xmin, tiles$ymax - tiles$ymin))), 1)
    expect_equal(as.numeric(tiles$x), match(scores$layer, names(sim_omics)))
    expect_equal(as.numeric(tiles$y), 5 - match(scores$gene, genes$gene))
  }
  tiles <- drawn(plot_overlap(list(a = "A", b = "B")))[[1]]
  expect_equal(as.numeric(c(tiles$xmin, tiles$ymin)), c(0.5, 0.5, 1.5, 1.5, 0.5, 0.5))
})

test_that("a volcano puts each gene at its estimate and p-value, in its best feature's panel", {
  marks <- drawn(autoplot(genes, "volcano", top = 3))
  expect_equal(marks[[1]][c("x", "y")], data.frame(x = genes$estimate, y = -log10(genes$p.value)))
  expect_equal(names(sim_omics)[marks[[1]]$PANEL], sub(":.*", "", genes$best.feature))
  expect_equal(marks[[1]]$colour != palette[["grey"]], genes$p.adjusted <= 0.05)
  expect_equal(marks[[2]]$label, genes$gene[1:3])
  expect_refusal(plot_volcano(ranked(omics, sim_stage, search_pso(9))), "must have estimates")
})

test_that("a gene's samples stand over their class, and a pair's at their two values", {
  points <- drawn(plot_gene(omics, "gene001", sim_stage))[2:3]
  expect_equal(points[[1]]$y, unname(values[, "expression:GENE001"]))
  expect_equal(round(as.numeric(points[[1]]$x)), 1 + is_late)
  expect_equal(round(points[[2]]$y[points[[2]]$PANEL == 2]), unname(values[, "cnv:GENE001"]))
  one_class <- list(rna = sim_omics$expression[is_late, ], cnv = sim_omics$cnv)
  calls <- drawn(quietly(plot_gene(one_class, "GENE001", sim_stage)))[[3]]
  expect_equal(mean(calls$y[calls$x > 1.5]), mean(values[is_late, "cnv:GENE001"]), tolerance = 0.1)

  pair <- drawn(plot_gene(omics, c("GENE010", "GENE011"), sim_stage))[[1]]
  expect_equal(cbind(pair$x, pair$y), unname(values[, paste0("expression:GENE01", 0:1)]))
  expect_equal(pair$colour == palette[["red"]], is_late)
  expect_refusal(plot_gene(omics, "absent", sim_stage), "no gene \"absent\"")
})

test_that("a trait is drawn as measured, and survival as survfit()'s curves", {
  skip_if_not_installed("survival")
  withr::local_seed(1)
  one <- omics[, "expression:GENE001"]
  trait <- setNames(rexp(160), rownames(one))
  points <- drawn(plot_gene(one, "GENE001", trait))[[1]]
  expect_equal(cbind(points$x, points$y), unname(cbind(as.matrix(one), trait)))

  times <- random_survival(numeric(160))
  steps <- drawn(quietly(plot_gene(one, "GENE001", times)))[[1]]
  fit <- survival::survfit(times[as.matrix(bin_features(one)) == 3] ~ 1)
  expect_equal(steps$x[steps$group == 3], c(0, fit$time))
  expect_equal(steps$y[steps$group == 3], c(1, fit$surv))
})

test_that("a heat map has the best gene on top, and each sample in its class's panel", {
  plot <- plot_gene_heatmap(omics, genes, sim_stage, top = 3)
  tiles <- drawn(plot)[[1]]
  expect_equal(as.numeric(tiles$y), rep(3:1, each = 160))
  expect_equal(as.integer(tiles$PANEL), rep(1 + is_late, 3))
  expect_equal(tiles$xmin, rep(rank(is_late, ties.method = "first") - 0.5, 3))
  expect_equal(plot$data$score, pmax(-3, pmin(3, c(scale(values[, genes$best.feature[1:3]])))))
})

test_that("a gene without values is refused in words", {
  layer <- cbind(A = seq_len(40) / 7, B = NA)
  expect_refusal(quietly(plot_gene(list(rna = layer), "B", rep(0:1, 20))), "no value")
})
