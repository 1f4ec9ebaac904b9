#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.h"
#include "core/search/colony_neglected.h"
#include "core/search/evaluator.h"
#include "core/search/pheromone.h"
#include "core/search/search_context.h"
#include "core/search/wheel.h"

namespace swarmomics {

/// Eq. 5's w = mu - tau turns negative once a locus holds more than mu. These are its readings.
enum class NegativeFeedback {
  kNone,     // Plain ACO.
  kRaised,   // mu rises to the highest pheromone.
  kClamp,    // w stops at zero.
  kExample,  // As in the paper's example: w replaces tau on the weakest loci.
};

/// Named as in the IEACO paper.
struct ColonyOptions {
  std::size_t ants = 200;
  std::size_t iterations = 1000;
  double tau0 = 100;
  double rho = 0.05;
  double alpha = 1;
  double beta = 1;
  std::vector<double> eta;  // One for each locus.
  NegativeFeedback negative_feedback = NegativeFeedback::kExample;
  double mu = 300;
  double gamma = 1;
  double theta = 0.001;
  bool only_best_deposits = false;
  double deposit_scale = 1;
};

struct ColonyStep {
  double entropy;  // Before the ants draw.
  bool is_negative;
  double best_score;
};

/// The state of a colony, and the paper's rules for changing it. It knows nothing of the data.
class Colony {
 public:
  /// Both arguments must outlive the colony.
  Colony(const SearchSpace& space, const ColonyOptions& options);

  const Pheromone& pheromone() const { return pheromone_; }

  /// Starts an iteration: chooses the feedback (Eq. 4) and draws a set for each ant. A share of
  /// the loci is drawn evenly from the half with least pheromone instead.
  std::vector<FeatureSet> release_ants(std::uint64_t seed, std::size_t iteration,
                                       double exploring_share = 0);

  bool used_negative_feedback() const { return is_negative_; }

  /// The chance of each lead to be an ant's first locus, in this iteration.
  std::vector<double> first_locus_probabilities() const;

  ColonyStep describe_step(const std::vector<double>& scores) const;

  /// Ends an iteration (Eq. 2).
  void reward(const std::vector<FeatureSet>& sets, const std::vector<double>& scores);

 private:
  Wheel::Slot positive_slot(Feature locus) const;
  void fill_positive_wheels();
  void fill_negative_wheels();
  bool uses_negative_wheels() const { return is_negative_ && !ceiling_; }
  void use_feedback(bool is_negative);
  void update_neglected(Random random);
  std::optional<FeatureSet> draw_set(Random& random);
  std::optional<Feature> draw_locus(const FeatureSet& taken, Random& random);
  std::optional<std::size_t> slot_in(std::size_t wheel, Feature locus) const;

  const SearchSpace& space_;
  const ColonyOptions& options_;
  Pheromone pheromone_;
  std::vector<double> heuristic_;  // eta^beta
  std::optional<double> last_entropy_;
  bool is_negative_ = false;

  // A wheel for the leads and, if they differ, one for the partners.
  std::vector<Wheel> wheels_;
  std::vector<Wheel> negative_wheels_;  // Stand in for them where a ceiling cannot express Eq. 4.
  Wheel::Ceiling ceiling_;

  double exploring_share_ = 0;
  std::vector<NeglectedLoci> neglected_;  // For each wheel, once ants explore.
};

/// What a published colony does differently from ACO.
class ColonyPolicy {
 public:
  virtual ~ColonyPolicy() = default;

  virtual Fitness fitness() const { return Fitness::kChiSquare; }

  /// See `Colony::release_ants()`. `progress` reaches 1 in the last iteration.
  virtual double exploring_share(double /*progress*/) const { return 0; }

  /// Sees an iteration's sets, and may change their scores before they are deposited.
  virtual void review(const std::vector<FeatureSet>& sets, std::vector<double>& scores) = 0;

  /// The sets that the method puts forward in the end.
  virtual std::vector<FeatureSet> candidates() const = 0;
};

struct ColonyResult {
  Effort effort;
  std::vector<ColonyStep> trace;
  std::vector<double> pheromone;
  std::vector<FeatureSet> candidates;
};

ColonyResult run_colony(const SearchContext& context, const ColonyOptions& options,
                        ColonyPolicy& policy);

/// ACO or IEACO, whose candidates are each iteration's best set.
ColonyResult run_colony(const SearchContext& context, const ColonyOptions& options);

}  // namespace swarmomics
