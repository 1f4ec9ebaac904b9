test_that("the velocity rules give the values worked out by hand", {
  velocities <- probe_velocity_cpp(
    position = 10, velocity = 4, own_best = 14, others = c(20, 6, 13), inertia = 0.5,
    c1 = 2.05, c2 = 2.05, uniforms = c(0.5, 0.25, 1)
  )
  expect_within(velocities$constriction, 0.72984, 5e-6)
  # 0.5 x 4 + 1.025 x 4 + 0.5125 x 10
  expect_equal(velocities$global, 11.225)
  expect_within(velocities$best_neighbour, 0.72984 * 13.225, 1e-4)
  # The pulls are 2.05 x 10, 1.025 x -4 and 4.1 x 3.
  expect_within(velocities$fully_informed, 0.72984 * (4 + 28.7 / 3), 1e-4)
})

test_that("the network admits and links by current fitness", {
  fitness <- list(
    c(1, 5, 3, 2, 4), c(1, 5, 3, 2, 4), c(9, 1, 3, 2, 4), c(7, 1, 3, 4, 6), c(1, 8, 3, 9, 2)
  )
  links <- swarm_links(c(probe_network_cpp(fitness, 2), step = 0))
  expect_equal(paste(links$from, links$to), c("5 2", "1 5", "1 2", "4 1", "4 5", "3 4", "3 2"))
})

test_that("DSFPSO grows its network, then moves hubs and others by their own rules", {
  withr::local_seed(1)
  genes <- rank_genes(sim_omics, sim_stage, method = search_dsfpso(particles = 60, iterations = 7))
  trace <- iteration_trace(genes)
  network <- swarm_network(genes)
  n_hubs <- sum(tabulate(c(network$from, network$to), 60) > 5)

  expect_equal(glance(genes)$evaluations, 60 * (60 - 1 + 7))
  expect_equal(network$iteration, c(0, rep(1:58, each = 2)))
  expect_equal(trace$inertia, c(0.9 - 0.5 * (3:60) / 60, rep(NA, 7)))
  expect_gt(n_hubs, 0)
  expect_equal(trace$n.fully.informed, c(3:60, rep(n_hubs, 7)))
  expect_equal(trace$n.global, c(57:0, rep(0, 7)))
  expect_equal(trace$n.best.neighbour, c(rep(0, 58), rep(60 - n_hubs, 7)))
  expect_false(is.unsorted(trace$mean.score))
  expect_equal(trace$best.score[[65]], feature_sets(genes)$information[[1]])
  expect_equal(trace$mean.score[[65]], mean(feature_sets(genes)$information))
})

test_that("PSO moves every particle by the global rule, and has no network", {
  genes <- rank_genes(sim_omics, sim_stage, method = "pso", particles = 20, iterations = 10)
  expect_equal(iteration_trace(genes)$n.global, rep(20, 10))
  expect_equal(iteration_trace(genes)$inertia, 0.9 - 0.05 * 1:10)
  expect_equal(glance(genes)$evaluations, 220)
  expect_refusal(swarm_network(genes), "no network")
})

test_that("a swarm climbs where neighbouring features are alike", {
  withr::local_seed(1)
  y <- rep(0:1, 100)
  strength <- 2 * exp(-((1:2000 - 1700) / 300)^2)
  layer <- matrix(rnorm(200 * 2000), 200, dimnames = list(NULL, 1:2000)) + outer(y, strength)
  mean_best <- function(method, shuffle) {
    mean(feature_sets(rank_genes(layer, y, method, particles = 50, shuffle = shuffle))$information)
  }
  for (method in c("dsfpso", "pso")) {
    expect_gt(mean_best(method, shuffle = FALSE), mean_best(method, shuffle = TRUE) + 0.05)
  }
})

test_that("a particle never holds a feature twice", {
  layer <- sim_omics$expression[, 1:4]
  sets <- feature_sets(rank_genes(layer, sim_stage, "dsfpso", order = 4, particles = 30))
  expect_equal(unique(do.call(paste, sets[1:4])), "GENE001 GENE002 GENE003 GENE004")
})

test_that("a layer on few samples has no advantage", {
  withr::local_seed(1)
  y <- setNames(rep(0:1, 100), paste0("p", 1:200))
  noise <- function(n) {
    matrix(rnorm(n * 1500), n, dimnames = list(names(y)[1:n], paste0(n, "_", 1:1500)))
  }
  layers <- list(full = noise(200), small = noise(50))
  share_full <- function(fitness) {
    sets <- feature_sets(rank_genes(layers, y, "pso", fitness = fitness, iterations = 10))
    mean(startsWith(sets$feature2[1:300], "full"))
  }
  expect_lt(share_full("information"), 0.01)
  expect_gt(share_full("auto"), 0.08)
})

test_that("bad parameters are named", {
  expect_refusal(search_dsfpso(c1 = 1), "sum to more than 4")
  expect_refusal(search_pso(particles = 1), "`particles` must be")
  expect_refusal(search_pso(inertia = 0.5), "`inertia` must be two numbers")
})
