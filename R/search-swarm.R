#' Particle swarm searches
#'
#' A particle is a set of features, moved by whole-number velocities. In plain PSO each particle is
#' drawn to its own best set and to the swarm's. DSFPSO first grows a network: at each step the
#' fittest outsider joins, and links to the fittest members. Members are drawn to all of their
#' neighbours' best sets, while outsiders move as in PSO. On the finished network, hubs stay fully
#' informed and the other particles follow their best neighbour.
#'
#' DSFPSO makes `particles * (particles - 1 + iterations)` evaluations, and PSO
#' `particles * (1 + iterations)`. Compare them at equal evaluations, not at equal iterations.
#' A swarm ranks at most `particles * order` genes.
#'
#' @param particles The number of particles.
#' @param iterations The number of steps; for DSFPSO, those after the network is complete.
#' @param c1,c2 The pulls towards a particle's own best and towards others'. For DSFPSO their sum
#'   must exceed 4.
#' @param inertia Two numbers: the inertia at the start and at the end. For DSFPSO it falls over the
#'   growth of the network.
#' @param links The number of members that a newcomer links to.
#' @param hub_degree Particles with more neighbours than this are hubs.
#' @param fitness `"information"` is the paper's mutual information, in bits. `"significance"` is
#'   -log10 of the G test's p-value. `"auto"` takes that when features cover different samples,
#'   because mutual information is inflated in small samples.
#' @param shuffle Whether to shuffle the features first. Moving by arithmetic favours the middle
#'   positions, so without it results depend on the order of the columns.
#' @inherit search_exhaustive return
#' @family searches
#' @references Li, Li, Shang, Liu and Zheng (2019). A Dynamic Scale-Free Network Particle Swarm
#'   Optimization for Extracting Features on Multi-Omics Data. \doi{10.1089/cmb.2018.0185}
#' @examples
#' set.seed(1)
#' genes <- rank_genes(sim_omics, sim_stage, method = search_dsfpso(particles = 200))
#' genes
#' swarm_network(genes)
#' @export
search_dsfpso <- function(particles = 1000, iterations = 100, c1 = 2.05, c2 = 2.05,
                          inertia = c(0.9, 0.4), links = 2, hub_degree = 5, fitness = "auto",
                          shuffle = TRUE) {
  check_number(hub_degree, 0, max_agents, whole = TRUE)
  new_swarm(
    "dsfpso", particles, iterations, c1, c2, fitness, shuffle, inertia = inertia, links = links,
    hub_degree = hub_degree
  )
}

#' @rdname search_dsfpso
#' @export
search_pso <- function(particles = 1000, iterations = 100, c1 = 2.05, c2 = 2.05,
                       inertia = c(0.9, 0.4), fitness = "auto", shuffle = TRUE) {
  new_swarm("pso", particles, iterations, c1, c2, fitness, shuffle, inertia = inertia)
}

new_swarm <- function(name, particles, iterations, c1, c2, fitness, shuffle, ...,
                      call = caller_env()) {
  check_number(particles, 2, max_agents, whole = TRUE, call = call)
  check_number(iterations, 0, max_iterations, whole = TRUE, call = call)
  check_number(c1, 0, 100, call = call)
  check_number(c2, 0, 100, call = call)
  check_choice(fitness, c("auto", "information", "significance"), call = call)
  check_flag(shuffle, call = call)
  search <- new_search(
    name, "swarm",
    particles = particles, iterations = iterations, c1 = c1, c2 = c2, ..., fitness = fitness,
    shuffle = shuffle
  )
  if ("inertia" %in% names(search)) {
    check_inertia(search$inertia, call)
  }
  if ("links" %in% names(search)) {
    check_number(search$links, 1, 1000, whole = TRUE, arg = "links", call = call)
    if (c1 + c2 <= 4) {
      abort("{.arg c1} and {.arg c2} must sum to more than 4, for a constriction factor.", call)
    }
  }
  search
}

check_inertia <- function(inertia, call) {
  if (!is.numeric(inertia) || length(inertia) != 2 || !all(is.finite(inertia) & inertia >= 0)) {
    abort("{.arg inertia} must be two numbers of at least 0, not {describe_value(inertia)}.", call)
  }
}

#' @export
complete_search.swarm_search <- function(search, study, call) {
  if (search$fitness == "auto") {
    study <- with_calls_held(study)
    is_even <- covers_same_samples_cpp(study$packed, study$n_rows, study$rows, study$columns)
    search$fitness <- if (is_even) "information" else "significance"
  }
  search
}

swarm_links <- function(links) {
  tibble(from = links$newcomer + 1L, to = links$member + 1L, iteration = links$step)
}

# The steps in which DSFPSO grows its network.
growth_steps <- function(search) if (search$name == "dsfpso") search$particles - 2 else 0

#' @export
search_seconds.swarm_search <- function(search, study) {
  search$particles * (1 + growth_steps(search) + search$iterations) * scattered_seconds(study)
}

#' @export
with_budget.swarm_search <- function(search, evaluations, n_snps) {
  # DSFPSO spends half on growing its network.
  search$particles <- floor(sqrt(evaluations / 2))
  search$iterations <- round(evaluations / search$particles) - 1 - growth_steps(search)
  search
}

#' @export
describe_steps.swarm_search <- function(search, found) {
  steps <- found$trace
  steps$inertia[is.nan(steps$inertia)] <- NA
  list(
    trace = tibble(iteration = seq_along(steps$inertia), !!!steps),
    network = if (length(found$links$step) > 0) swarm_links(found$links)
  )
}
