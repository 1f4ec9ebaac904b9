#' Ant colony searches
#'
#' In each iteration every ant draws a set of loci, in proportion to their pheromone
#' \eqn{\tau^\alpha \eta^\beta}{tau^alpha eta^beta}. Pheromone then evaporates by `rho`, and each
#' ant adds its set's chi-square to its loci. IEACO also watches the entropy of the pheromone. When
#' that has moved by no more than `theta`, it weighs loci by
#' \eqn{(\mu - \tau)^\gamma}{(mu - tau)^gamma}, which sends ants to neglected ones. The defaults are
#' the paper's.
#'
#' A colony follows single-locus signal. It finds a set whose members have none no more often than
#' [search_random()] does. For pairs, [search_exhaustive()] is exact and usually as quick.
#'
#' # Negative feedback
#'
#' The paper's worked example and its equation apply \eqn{\mu - \tau}{mu - tau} differently, and it
#' turns negative once a locus holds more than `mu`. `negative_feedback` chooses a reading:
#'
#' * `"example"`: as in the worked example, the factor takes the place of the pheromone on weak
#'   loci, which here are those below both the mean and `mu / 2`.
#' * `"raised"`: as in the equation, the factor multiplies every weight, and `mu` rises to the
#'   highest pheromone. A locus whose pheromone has evaporated stays out of reach.
#' * `"clamp"`: the same, but the factor stops at zero.
#'
#' `vignette("power-study")` compares the first two.
#' An iteration in which too few loci keep any weight uses positive feedback.
#'
#' @param ants The number of ants. By default 500 for up to 500 loci, and 200 for more.
#' @param iterations The number of iterations. By default a fifth of the number of loci.
#' @param tau0 The pheromone that every locus starts with.
#' @param rho The share of pheromone that evaporates in each iteration, from 0 to 1.
#' @param alpha,beta,gamma The powers of the pheromone, the heuristic factor and the negative
#'   feedback, from 0 to 10.
#' @param eta The heuristic factor: one positive number, or one for each locus, by name or in order.
#' @param mu The upper bound of the negative feedback.
#' @param theta The change in entropy, in bits, at or below which feedback is negative.
#' @param negative_feedback `"example"`, `"raised"` or `"clamp"`: see below.
#' @param deposit Whether `"all"` ants leave pheromone, or only each iteration's `"best"`.
#' @param deposit_scale A number that multiplies each deposit.
#' @inherit search_exhaustive return
#' @family searches
#' @references Guan and Zhao (2019). Self-Adjusting Ant Colony Optimization Based on Information
#'   Entropy for Detecting Epistatic Interactions. \doi{10.3390/genes10020114}
#' @examples
#' set.seed(1)
#' hits <- find_interactions(sim_snps, "status", method = search_ieaco(rho = 0.1), top = 3)
#' hits
#' iteration_trace(hits)
#' @export
search_ieaco <- function(ants = NULL, iterations = NULL, tau0 = 100, rho = 0.05, alpha = 1,
                         beta = 1, eta = 1, mu = 300, gamma = 1, theta = 0.001,
                         negative_feedback = "example", deposit = "all", deposit_scale = 1) {
  check_number(mu, 1e-6, 1e9)
  check_number(gamma, 0, 10)
  check_number(theta, 0, Inf)
  check_choice(negative_feedback, c("example", "raised", "clamp"))
  new_colony(
    "ieaco", ants, iterations, tau0, rho, alpha, beta, eta, deposit, deposit_scale,
    mu = mu, gamma = gamma, theta = theta, negative_feedback = negative_feedback
  )
}

#' @rdname search_ieaco
#' @export
search_aco <- function(ants = NULL, iterations = NULL, tau0 = 100, rho = 0.05, alpha = 1, beta = 1,
                       eta = 1, deposit = "all", deposit_scale = 1) {
  new_colony("aco", ants, iterations, tau0, rho, alpha, beta, eta, deposit, deposit_scale)
}

new_colony <- function(name, ants, iterations, tau0, rho, alpha, beta = 1, eta = 1, deposit = "all",
                       deposit_scale = 1, ..., call = caller_env()) {
  check_number(ants, 1, max_agents, whole = TRUE, allow_null = TRUE, call = call)
  check_number(iterations, 1, max_iterations, whole = TRUE, allow_null = TRUE, call = call)
  check_number(tau0, 1e-6, 1e9, call = call)
  check_number(rho, 0, 1, call = call)
  check_number(alpha, 0, 10, call = call)
  check_number(beta, 0, 10, call = call)
  if (!is.numeric(eta) || length(eta) == 0 || !all(is.finite(eta) & eta > 0)) {
    abort("{.arg eta} must be positive numbers, not {describe_value(eta)}.", call)
  }
  check_choice(deposit, c("all", "best"), call = call)
  check_number(deposit_scale, 0, 1e3, call = call)
  new_search(
    name, "colony",
    ants = ants, iterations = iterations, tau0 = tau0, rho = rho, alpha = alpha, beta = beta,
    eta = eta, deposit = deposit, deposit_scale = deposit_scale, ...
  )
}

colony_budget <- function(n_loci) {
  list(ants = if (n_loci <= 500) 500 else 200, iterations = ceiling(n_loci / 5))
}

colony_evaluations <- function(n_loci) do.call(`*`, colony_budget(n_loci))

complete_colony <- function(search, study, call) {
  n_loci <- length(study$names)
  search$ants <- search$ants %||% colony_budget(n_loci)$ants
  search$iterations <- search$iterations %||% colony_budget(n_loci)$iterations
  eta <- search$eta
  if (!is.null(names(eta))) {
    eta <- eta[study$names]
    if (anyNA(eta)) {
      abort("{.arg eta} has no value for {.val {some(study$names[is.na(eta)])}}.", call)
    }
  } else if (!length(eta) %in% c(1, n_loci)) {
    abort("{.arg eta} must have one value, or one for each of the {n_loci} loci searched.", call)
  }
  search$eta <- rep_len(as.numeric(eta), n_loci)
  search
}

#' @export
search_seconds.colony_search <- function(search, study) {
  search$ants * search$iterations * scattered_seconds(study)
}

#' @export
with_budget.colony_search <- function(search, evaluations, n_snps) {
  search$ants <- min(colony_budget(n_snps)$ants, evaluations)
  search$iterations <- round(evaluations / search$ants)
  search
}

#' @export
describe_steps.pheromone_search <- function(search, found) {
  steps <- found$trace
  trace <- tibble(
    iteration = seq_along(steps$entropy), entropy = steps$entropy,
    feedback = c("positive", "negative")[steps$is_negative + 1],
    iteration.score = steps$best_score, best.score = cummax(steps$best_score)
  )
  list(trace = trace, pheromone = found$pheromone)
}
