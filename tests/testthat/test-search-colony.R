probe_colony <- function(search, ..., n_loci = 10, order = 2, exploring_share = 0) {
  search <- complete_colony(search, list(names = paste0("r", seq_len(n_loci))))
  probe_colony_cpp(search, order, list(...), exploring_share)
}

ants <- function(..., scores) list(sets = rbind(...), scores = scores)
shares <- function(weights) weights / sum(weights)

# The IEACO paper's example. Its text gives the first iteration; of the second, it says that loci
# 9 and 10 alone go unvisited.
first <- ants(1:2, 3:4, 5:6, scores = c(50, 40, 20))
second <- ants(1:2, 3:4, 7:8, scores = c(50, 40, 10))
tau_after_two <- c(176, 176, 157, 157, 99, 99, 91, 91, 81, 81)

test_that("Eq. 1 weighs pheromone and the heuristic by their powers", {
  expect_equal(probe_colony(search_aco())$probabilities, rep(0.1, 10))
  colony <- probe_colony(
    search_aco(tau0 = 2, rho = 0.5, alpha = 2, beta = 3, eta = c(1, 2, 1)),
    ants(c(1L, 3L), scores = 2),
    n_loci = 3
  )
  expect_equal(colony$probabilities, c(9, 8, 9) / 26)
})

test_that("Eq. 2 evaporates, then adds each ant's chi-square", {
  tau <- function(...) probe_colony(search_aco(rho = 0.1, ...), first)$tau
  expect_equal(tau(), c(140, 140, 130, 130, 110, 110, 90, 90, 90, 90))
  expect_equal(tau(deposit = "best"), c(140, 140, rep(90, 8)))
  expect_equal(tau(deposit_scale = 0.1), c(95, 95, 94, 94, 92, 92, 90, 90, 90, 90))
})

test_that("Eq. 3 gives the example's entropies", {
  expect_equal(probe_colony(search_ieaco())$entropy, log2(10))
  expect_within(log2(10) - probe_colony(search_ieaco(rho = 0.1), first)$entropy, 0.0239, 5e-5)
})

test_that("Eq. 4 switches when the entropy moves by no more than theta", {
  is_negative <- function(theta, ...) {
    probe_colony(search_ieaco(rho = 0.1, theta = theta), ...)$is_negative
  }
  expect_false(is_negative(Inf))
  expect_false(is_negative(0.01, first))
  expect_false(is_negative(0.023, first))
  expect_true(is_negative(0.024, first))
  expect_true(is_negative(0.01, first, ants(1:2, scores = 0)))
})

after_two <- function(..., negative_feedback = "raised") {
  search <- search_ieaco(rho = 0.1, theta = 1, negative_feedback = negative_feedback, ...)
  probe_colony(search, first, second)
}

test_that("Eq. 5 gives the example's w of 219", {
  w <- c(124, 124, 143, 143, 201, 201, 209, 209, 219, 219)
  expect_equal(after_two()$tau, tau_after_two)
  expect_equal(after_two()$probabilities, shares(tau_after_two * w))
  expect_equal(after_two(gamma = 2)$probabilities, shares(tau_after_two * w^2))
  expect_equal(after_two(alpha = 2)$probabilities, shares(tau_after_two^2 * w))
  expect_equal(
    after_two(negative_feedback = "example")$probabilities,
    shares(c(tau_after_two[1:4], w[5:10]))
  )
})

test_that("each reading keeps weights valid when pheromone passes mu", {
  raised <- c(0, 0, 19, 19, 77, 77, 85, 85, 95, 95)
  expect_equal(after_two(mu = 100)$probabilities, shares(tau_after_two * raised))
  expect_equal(after_two(mu = 100, gamma = 0.5)$probabilities, shares(tau_after_two * sqrt(raised)))
  expect_equal(
    after_two(mu = 100, negative_feedback = "clamp")$probabilities,
    shares(tau_after_two * c(0, 0, 0, 0, 1, 1, 9, 9, 19, 19))
  )
  starved <- after_two(mu = 50, negative_feedback = "clamp")
  expect_false(starved$is_negative)
  expect_equal(starved$probabilities, shares(tau_after_two))
})

test_that("pheromone and entropy stay exact over many iterations", {
  withr::local_seed(1)
  iterations <- replicate(300, ants(sample(10, 2), sample(10, 2), scores = rexp(2, 0.01)), FALSE)
  tau <- rep(100, 10)
  for (step in iterations) {
    tau <- 0.7 * tau + vapply(1:10, \(k) sum(step$scores[rowSums(step$sets == k) > 0]), 1)
  }
  after_all <- function(...) {
    do.call(probe_colony, c(list(search_ieaco(rho = 0.3, theta = Inf, ...)), iterations))
  }
  colony <- after_all()
  expect_equal(colony$tau, tau)
  expect_equal(colony$entropy, -sum(shares(tau) * log2(shares(tau))))
  expect_equal(colony$probabilities, shares(ifelse(tau < min(mean(tau), 150), 300 - tau, tau)))
  expect_equal(
    after_all(negative_feedback = "raised")$probabilities, shares(tau * (max(300, tau) - tau))
  )
})

test_that("exploring ants draw from the half with least pheromone, with any ties at its edge", {
  withr::local_seed(1)
  # Few distinct scores make ties, and the higher rate passes through several rescalings.
  iterations <- replicate(70, ants(sample(71, 2), sample(71, 2), scores = sample(0:2, 2)), FALSE)
  for (rho in c(0, 0.5)) {
    for (n in c(0, 5, 20, 29, 30, 45, 70)) {
      colony <- rlang::inject(probe_colony(
        search_aco(ants = 1500, rho = rho), !!!iterations[seq_len(n)],
        n_loci = 71, exploring_share = 1
      ))
      # An ant that draws its first locus again spins the wheel instead.
      often <- tabulate(colony$drawn, 71) > 45
      expect_equal(sort(colony$tau[often]), sort(colony$tau)[1:36])
    }
  }
})

test_that("a set that is drawn again deposits its own score again", {
  withr::local_seed(1)
  three <- sim_snps[c("status", "snp12", "snp57", "snp1")]
  scores <- quietly(find_interactions(three, "status", method = "aco", iterations = 1))$statistic
  hits <- quietly(find_interactions(three, "status", 2, search_aco(1, 60, alpha = 0)))
  expect_equal(sort(unique(iteration_trace(hits)$iteration.score)), sort(scores))
})

test_that("ants draw without replacement, in proportion to weight", {
  eta <- c(1e9, 6, 3, 1)
  drawn <- probe_colony(search_aco(ants = 20000, eta = eta), n_loci = 4)$drawn
  expect_true(all(drawn[, 1] == 1))
  expect_within(tabulate(drawn[, 2])[2:4] / 20000, c(0.6, 0.3, 0.1), 0.015)
})

test_that("the trace follows the switching rule, and the defaults are the paper's", {
  withr::local_seed(1)
  hits <- quietly(find_interactions(sim_snps, "status", method = "ieaco", theta = 0.05))
  trace <- iteration_trace(hits)
  expect_equal(glance(hits)$evaluations, 500 * 20)
  expect_equal(trace$feedback == "negative", c(FALSE, abs(diff(trace$entropy)) <= 0.05))
  expect_setequal(trace$feedback, c("positive", "negative"))
  expect_equal(trace$best.score[[20]], max(hits$statistic))
  plain <- quietly(find_interactions(sim_snps, "status", method = "aco", iterations = 200))
  expect_setequal(iteration_trace(plain)$feedback, "positive")
})

test_that("extreme parameters still give a finite search", {
  searches <- list(search_ieaco(rho = 1), search_ieaco(rho = 0), search_aco(alpha = 10, rho = 0.9))
  for (search in searches) {
    hits <- quietly(find_interactions(sim_snps, "status", 3, search))
    expect_false(anyNA(iteration_trace(hits)))
  }
})

test_that("bad parameters are named", {
  expect_refusal(search_ieaco(rho = 1.5), "`rho` must be a number from 0 to 1, not 1.5")
  expect_refusal(search_aco(eta = c(1, 0)), "`eta` must be positive")
  expect_refusal(find_interactions(sim_snps, "status", method = "aco", eta = 1:2), "100 loci")
  expect_refusal(find_interactions(sim_snps, "status", method = "aco", eta = c(snp1 = 1)), "snp2")
})
