// Lets the tests feed the papers' equations with numbers worked out by hand.

#include <Rcpp/Lightest>
#include <numeric>
#include <vector>

#include "core/search/swarm_network.h"
#include "core/search/velocity.h"
#include "core/stats/distributions.h"
#include "core/stats/relief.h"
#include "r_convert.h"
#include "r_study.h"

using namespace swarmomics;

/// Rewards the given sets in turn, and shows the colony at the start of the iteration after.
// [[Rcpp::export(rng = false)]]
Rcpp::List probe_colony_cpp(const Rcpp::List& method, int order, const Rcpp::List& iterations,
                            double exploring_share) {
  const ColonyOptions options = as_colony_options(method);
  std::vector<Feature> loci(options.eta.size());
  std::iota(loci.begin(), loci.end(), 0);
  const SearchSpace space(order, loci, loci);
  Colony colony(space, options);
  std::vector<FeatureSet> drawn = colony.release_ants(1, 0, exploring_share);
  for (const Rcpp::List iteration : iterations) {
    colony.reward(as_sets(field<Rcpp::IntegerMatrix>(iteration, "sets"), loci.size()),
                  field<std::vector<double>>(iteration, "scores"));
    drawn = colony.release_ants(1, 0, exploring_share);
  }
  const auto tau_of = [&](Feature locus) { return colony.pheromone().at(locus); };
  return named_list({{"tau", column_of<Rcpp::NumericVector>(loci, tau_of)},
                     {"entropy", Rcpp::wrap(colony.pheromone().entropy())},
                     {"is_negative", Rcpp::wrap(colony.used_negative_feedback())},
                     {"probabilities", Rcpp::wrap(colony.first_locus_probabilities())},
                     {"drawn", wrap_sets(drawn, order)}});
}

/// Each rule's new velocity, when its random numbers are `uniforms`. The first of `others` is the
/// swarm's or the neighbourhood's best.
// [[Rcpp::export(rng = false)]]
Rcpp::List probe_velocity_cpp(double position, double velocity, double own_best,
                              const std::vector<double>& others, double inertia, double c1,
                              double c2, const std::vector<double>& uniforms) {
  struct Replay {
    const std::vector<double>& values;
    std::size_t next = 0;
    double uniform() { return values.at(next++); }
  };
  Replay first{uniforms};
  Replay second{uniforms};
  Replay third{uniforms};
  const VelocityRules rules(c1, c2);
  const Motion motion{position, velocity, own_best};
  const auto best_of = [&](std::size_t j) { return others[j]; };
  return named_list(
      {{"constriction", Rcpp::wrap(rules.constriction())},
       {"global", Rcpp::wrap(rules.global(motion, others.at(0), inertia, first))},
       {"best_neighbour", Rcpp::wrap(rules.best_neighbour(motion, others.at(0), second))},
       {"fully_informed",
        Rcpp::wrap(rules.fully_informed(motion, others.size(), best_of, third))}});
}

/// The links made when the particles' fitness at each admission is an element of `fitness`.
// [[Rcpp::export(rng = false)]]
Rcpp::List probe_network_cpp(const std::vector<std::vector<double>>& fitness, int n_links) {
  SwarmNetwork network(fitness.size());
  for (const std::vector<double>& current : fitness) network.admit(current, n_links, 0);
  return named_list({{"newcomer", column_of<Rcpp::IntegerVector>(network.links(), &Link::newcomer)},
                     {"member", column_of<Rcpp::IntegerVector>(network.links(), &Link::member)}});
}

// [[Rcpp::export(rng = false)]]
double probe_log_p_cpp(double statistic, int df) { return chi_square_log_p(statistic, df); }

// [[Rcpp::export(rng = false)]]
int probe_elbow_cpp(const std::vector<double>& scores) {
  return static_cast<int>(count_to_elbow(scores));
}

// [[Rcpp::export(rng = false)]]
std::vector<double> probe_surf_cpp(const Rcpp::List& study, const Rcpp::List& host) {
  RStudy owner(study, host);
  const SearchContext context = owner.context();
  return surf_scores(context.planes, context.kernel, context.executor);
}
