test_that("null pairs of rare alleles are not inflated, and a short table draws the whole curve", {
  withr::local_seed(1)
  calls <- random_calls(1000, 200, c(0.05, 0.2))
  y <- rep(0:1, 500)
  every_pair <- find_interactions(calls, y, top = 1e5)
  inflation <- median(qchisq(every_pair$p.value[every_pair$df > 0], 1, lower.tail = FALSE)) / 0.4549
  expect_within(inflation, 1, 0.1)
  expect_within(attr(plot_qq(every_pair), "inflation"), inflation, 0.005)
  plot <- plot_qq(find_interactions(calls, y, top = 10))
  expect_within(attr(plot, "inflation"), inflation, 0.08)
  points <- ggplot2::layer_data(plot, 2)
  expect_equal(
    c(points$x[[1]], points$y[[1]]), c(log10(2 * choose(200, 2)), every_pair$neg.log10.p[[1]])
  )
  expect_lt(min(points$x), 0.01)
})

test_that("a Manhattan plot has SNPs in the order of the genome, and names the peak", {
  withr::local_seed(2)
  calls <- random_calls(300, 6, c(0.3, 0.5))
  genotypes <- placed_genotypes(calls, rep(c("10", "2"), each = 3), c(30, 20, 10, 10, 20, 30))
  scan <- scan_snps(genotypes, calls[, 2] + rnorm(300))
  plot <- autoplot(scan)
  points <- ggplot2::layer_data(plot)
  expect_equal(
    points$y[order(points$x)], scan$neg.log10.p[match(paste0("s", c(4:6, 3:1)), scan$snp)]
  )
  expect_equal(ggplot2::layer_data(plot, 2)$yintercept, -log10(0.05 / 6))
  expect_equal(ggplot2::layer_data(plot, 3)$label, "s2")
  expect_equal(
    attr(plot_qq(scan), "inflation"),
    qchisq(10^-median(scan$neg.log10.p), 1, lower.tail = FALSE) / qchisq(0.5, 1)
  )
  expect_equal(nrow(ggplot2::layer_data(autoplot(scan_snps(calls, rnorm(300))))), 6)
})

test_that("a QQ plot shows the whole search, whichever rows are left", {
  genes <- rank_genes(sim_omics, sim_stage, "univariate")
  expect_equal(ggplot2::layer_data(plot_qq(genes[0, ]), 2)$y[1:20], genes$score[1:20])
  hits <- find_interactions(sim_snps, "status", snps = 1:20)
  expect_equal(plot_qq(hits[5:9, ])$data, plot_qq(hits)$data)
  expect_refusal(plot_qq(rank_genes(sim_omics, sim_stage, "pso", particles = 5)), "must come from")
})
