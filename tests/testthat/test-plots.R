labels_in <- function(plot) unlist(lapply(drawn(plot), `[[`, "label"))

bed <- read_genotypes(example_file("sim.bed"))
hits <- find_interactions(bed, top = 30)
genes <- rank_genes(sim_omics, sim_stage)

test_that("the plots of interactions show the result's values", {
  cell <- sim_snps$status[sim_snps$snp12 %in% 1 & sim_snps$snp57 %in% 0]
  expect_match(
    labels_in(plot_genotype_risk(bed, hits))[[2]], paste(sum(cell == "case"), "of", length(cell))
  )
  expect_setequal(labels_in(autoplot(hits, top = 12)), c(hits$snp1[1:12], hits$snp2[1:12]))
  expect_equal(nrow(drawn(autoplot(hits, "genome"))[[1]]), 30)
  triples <- quietly(find_interactions(bed, order = 3, snps = 1:9, top = 4))
  expect_equal(nrow(drawn(plot_genome_map(triples))[[1]]), 12)
  expect_refusal(plot_genome_map(find_interactions(sim_snps, "status")), "no positions")
})

test_that("a grid shows every cell of a triple, and colours only those with enough samples", {
  snps <- c("snp12", "snp57", "snp3")
  layers <- drawn(plot_genotype_risk(bed, snps))
  counts <- table(c(sim_snps[snps], sim_snps["status"]))
  n <- c(counts[, , , "case"] + counts[, , , "control"])
  cases <- c(counts[, , , "case"])
  expect_equal(sub(".*\n", "", layers[[2]]$label), ifelse(n == 0, "none", paste(cases, "of", n)))
  expect_equal(layers[[1]]$fill == "white", n < 10)
  expect_equal(layers[[3]]$xmax - layers[[3]]$xmin, 0.84 * n / max(n))
  expect_refusal(plot_genotype_risk(bed, paste0("snp", 1:5)), "too many genotypes")
})

test_that("a grid of survival has the log-rank test's ratios", {
  skip_if_not_installed("survival")
  withr::local_seed(1)
  calls <- (random_calls(300, 3, c(0.3, 0.3)) > 0) + 0
  y <- survival::Surv(rexp(300, 1 + calls[, 1]), rbinom(300, 1, 0.7))
  ranks <- survival::survdiff(y ~ calls[, 3] + calls[, 2] + calls[, 1])
  plot <- quietly(plot_genotype_risk(calls, colnames(calls), outcome = y))
  expect_equal(plot$data$value, c(ranks$obs / ranks$exp), ignore_attr = TRUE)
})

test_that("no two names of a network share a place", {
  names <- Filter(\(layer) !is.null(layer$label), drawn(autoplot(hits, top = 30)))[[1]]
  for (rows in split(names$y, names$x)) expect_gte(min(diff(sort(rows)), 1), 1 - 1e-9)
})

test_that("positions may sum past 2^31", {
  hits[c("pos1", "pos2")] <- list(2000000000L, 2100000000L)
  points <- drawn(plot_genome_map(hits))[[1]]
  expect_true(all(points$x <= points$y) && max(points$y) > 8000)
})

test_that("the plots of searches show their traces", {
  withr::local_seed(1)
  colony <- find_interactions(bed, method = "ieaco", theta = 0.05, top = 500)
  n_negative <- sum(iteration_trace(colony)$feedback == "negative")
  expect_equal(vapply(drawn(autoplot(colony, "entropy")), nrow, 1), c(20, n_negative))
  expect_equal(
    labels_in(plot_pheromone(colony, 1)), names(which.max(search_record(colony)$run$pheromone))
  )
  swarm <- rank_genes(sim_omics, sim_stage, "dsfpso", particles = 30, iterations = 5)
  expect_equal(drawn(plot_convergence(swarm))[[1]]$xintercept, 28)
  expect_equal(vapply(drawn(plot_swarm_network(swarm)), nrow, 1), c(57, 30))
  degree <- table(unlist(swarm_network(swarm)[c("from", "to")]))
  expect_equal(10^drawn(plot_degrees(swarm))[[1]]$y, unname(rev(cumsum(rev(table(degree))))) / 30)
  expect_equal(sum(autoplot(swarm, top = 3)$data$score), sum(swarm$score[1:3]))
  expect_refusal(plot_entropy(swarm), "is of a colony")
})

test_that("the plots of genes and of power show theirs", {
  overlap <- plot_overlap(list(a = c("A", "B", "C"), b = c("B", "C", "D"), c = c("C", "E", "F")))
  expect_equal(labels_in(overlap), c("1 alone", "2", "1 alone", "1", "1", "2 alone"))
  expect_equal(rev(levels(autoplot(genes, top = 4)$data$gene)), genes$gene[1:4])
  enriched <- enrich_genes(
    genes, list(early = sprintf("GENE%03d", 1:15), rest = genes$gene[-(1:9)])
  )
  expect_equal(drawn(autoplot(enriched))[[2]]$x, -log10(enriched$p.value[[1]]))
  study <- power_study(7, 30, "exhaustive", 2, threads = 1)
  expect_equal(drawn(autoplot(study))[[1]]$x, 100)
  expect_output(print(study), "Simulated")
})

test_that("empty results and pure noise are drawn too", {
  none <- hits[0, ]
  plots <- list(autoplot(none), plot_genome_map(none), plot_genotype_risk(bed, none))
  for (plot in c(plots, list(autoplot(genes[0, ])))) {
    expect_match(labels_in(plot), "^No ")
  }
  noise <- simulate_epistasis(NULL, 10, 5, 5)
  found <- find_interactions(noise, method = "aco", iterations = 1)
  plots <- c(
    lapply(c("network", "genome", "entropy", "pheromone"), autoplot, object = found),
    list(plot_genotype_risk(noise, found))
  )
  for (plot in plots) expect_gt(nrow(drawn(plot)[[1]]), 0)
})
