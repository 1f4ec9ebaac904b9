#include "core/search/colony.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>

namespace swarmomics {
namespace {

// Keeps a weight positive when a high power would round it to zero.
constexpr double kLeastWeight = 1e-200;

double power(double base, double exponent) {
  return exponent == 1 ? base : std::pow(base, exponent);
}

template <typename SlotOf>
void fill_wheels(std::vector<Wheel>& wheels, const SearchSpace& space, const SlotOf& slot_of) {
  if (wheels.empty()) wheels.resize(space.leads() == space.partners() ? 1 : 2);
  for (std::size_t wheel = 0; wheel < wheels.size(); ++wheel) {
    const std::vector<Feature>& pool = space.pool(wheel);
    wheels[wheel].fill(pool.size(), [&](std::size_t slot) { return slot_of(pool[slot]); });
  }
}

class KeepIterationBests final : public ColonyPolicy {
 public:
  void review(const std::vector<FeatureSet>& sets, std::vector<double>& scores) override {
    bests_.insert(sets[std::max_element(scores.begin(), scores.end()) - scores.begin()]);
  }

  std::vector<FeatureSet> candidates() const override { return {bests_.begin(), bests_.end()}; }

 private:
  std::set<FeatureSet> bests_;
};

}  // namespace

Colony::Colony(const SearchSpace& space, const ColonyOptions& options)
    : space_(space), options_(options), pheromone_(options.eta.size(), options.tau0) {
  if (std::max(space.leads().back(), space.partners().back()) >= options.eta.size()) {
    throw std::invalid_argument("Every locus needs a heuristic factor.");
  }
  const double highest = *std::max_element(options.eta.begin(), options.eta.end());
  for (const double eta : options.eta) heuristic_.push_back(power(eta / highest, options.beta));
  fill_positive_wheels();
}

// Eq. 1. The pheromone's scale is common to all loci, so it cancels.
Wheel::Slot Colony::positive_slot(Feature locus) const {
  const double tau = pheromone_.stored(locus);
  return {std::max(power(tau, options_.alpha) * heuristic_[locus], kLeastWeight), tau};
}

void Colony::fill_positive_wheels() {
  fill_wheels(wheels_, space_, [this](Feature locus) { return positive_slot(locus); });
}

// The second case of Eq. 4, with Eq. 5.
void Colony::fill_negative_wheels() {
  if (options_.negative_feedback == NegativeFeedback::kExample) {
    const double weak_below = std::min(pheromone_.mean(), options_.mu / 2);
    fill_wheels(negative_wheels_, space_, [&](Feature locus) {
      const double tau = pheromone_.at(locus);
      const double pull =
          tau < weak_below ? power(options_.mu - tau, options_.gamma) : power(tau, options_.alpha);
      return Wheel::Slot{pull * heuristic_[locus], 0};
    });
    return;
  }
  const double mu = options_.negative_feedback == NegativeFeedback::kRaised
                        ? std::max(options_.mu, pheromone_.highest_stored() * pheromone_.scale())
                        : options_.mu;
  fill_wheels(negative_wheels_, space_, [&](Feature locus) {
    const double room = std::max(1 - pheromone_.at(locus) / mu, 0.0);
    return Wheel::Slot{positive_slot(locus).weight * power(room, options_.gamma), 0};
  });
}

void Colony::use_feedback(bool is_negative) {
  is_negative_ = is_negative;
  ceiling_.reset();
  if (!is_negative) return;
  if (options_.negative_feedback == NegativeFeedback::kRaised && options_.gamma == 1) {
    ceiling_ = std::max(options_.mu / pheromone_.scale(), pheromone_.highest_stored());
  } else {
    fill_negative_wheels();
  }
}

void Colony::update_neglected(Random random) {
  while (neglected_.size() < wheels_.size()) {
    neglected_.emplace_back(space_.pool(neglected_.size()), pheromone_);
  }
  for (NeglectedLoci& loci : neglected_) loci.update(random);
}

std::vector<FeatureSet> Colony::release_ants(std::uint64_t seed, std::size_t iteration,
                                             double exploring_share) {
  exploring_share_ = exploring_share;
  if (exploring_share > 0) update_neglected(Random(seed, iteration, options_.ants));
  const double entropy = pheromone_.entropy();
  use_feedback(options_.negative_feedback != NegativeFeedback::kNone && last_entropy_ &&
               std::abs(entropy - *last_entropy_) <= options_.theta);
  last_entropy_ = entropy;

  std::vector<FeatureSet> sets;
  sets.reserve(options_.ants);
  while (sets.size() < options_.ants) {
    Random random(seed, iteration, sets.size());
    if (const std::optional<FeatureSet> set = draw_set(random)) {
      sets.push_back(*set);
    } else if (is_negative_) {
      // Negative feedback has left too few loci with any weight.
      use_feedback(false);
      sets.clear();
    } else {
      throw std::overflow_error("The colony's weights are beyond the range of numbers.");
    }
  }
  return sets;
}

std::optional<FeatureSet> Colony::draw_set(Random& random) {
  FeatureSet set;
  while (set.size() < space_.order()) {
    const std::optional<Feature> locus = draw_locus(set, random);
    if (!locus) return std::nullopt;
    set.insert(*locus);
  }
  return set;
}

std::optional<Feature> Colony::draw_locus(const FeatureSet& taken, Random& random) {
  const std::size_t index = std::min(taken.size(), wheels_.size() - 1);
  if (exploring_share_ > 0 && random.uniform() < exploring_share_) {
    const Feature locus = neglected_[index].at(random.index_below(neglected_[index].size()));
    if (!taken.contains(locus)) return locus;
  }
  Wheel& wheel = (uses_negative_wheels() ? negative_wheels_ : wheels_)[index];
  const auto spin = [&]() -> std::optional<Feature> {
    if (!(wheel.total_mass(ceiling_) > 0)) return std::nullopt;
    return space_.pool(index)[wheel.spin(random.uniform(), ceiling_)];
  };
  for (int attempt = 0; attempt < 4; ++attempt) {
    const std::optional<Feature> locus = spin();
    if (!locus || !taken.contains(*locus)) return locus;
  }

  // The taken loci hold most of the wheel, so spin once without them.
  std::vector<std::pair<std::size_t, Wheel::Slot>> removed;
  for (const Feature locus : taken) {
    if (const std::optional<std::size_t> slot = slot_in(index, locus)) {
      removed.emplace_back(*slot, wheel.get(*slot));
      wheel.set(*slot, {});
    }
  }
  const std::optional<Feature> locus = spin();
  for (const auto& [slot, value] : removed) wheel.set(slot, value);
  return locus;
}

std::optional<std::size_t> Colony::slot_in(std::size_t wheel, Feature locus) const {
  const std::vector<Feature>& pool = space_.pool(wheel);
  if (pool.size() == heuristic_.size()) return locus;
  const auto found = std::lower_bound(pool.begin(), pool.end(), locus);
  if (found == pool.end() || *found != locus) return std::nullopt;
  return static_cast<std::size_t>(found - pool.begin());
}

std::vector<double> Colony::first_locus_probabilities() const {
  const Wheel& wheel = (uses_negative_wheels() ? negative_wheels_ : wheels_).front();
  std::vector<double> probabilities(space_.leads().size());
  for (std::size_t slot = 0; slot < probabilities.size(); ++slot) {
    probabilities[slot] = wheel.mass(slot, ceiling_) / wheel.total_mass(ceiling_);
  }
  return probabilities;
}

ColonyStep Colony::describe_step(const std::vector<double>& scores) const {
  return {pheromone_.entropy(), is_negative_, *std::max_element(scores.begin(), scores.end())};
}

void Colony::reward(const std::vector<FeatureSet>& sets, const std::vector<double>& scores) {
  if (pheromone_.evaporate(options_.rho)) {
    fill_positive_wheels();
    neglected_.clear();
  }
  const auto best = std::max_element(scores.begin(), scores.end());
  for (std::size_t ant = 0; ant < sets.size(); ++ant) {
    if (options_.only_best_deposits && &scores[ant] != &*best) continue;
    for (const Feature locus : sets[ant]) {
      pheromone_.deposit(locus, scores[ant] * options_.deposit_scale);
    }
  }
  for (const FeatureSet& set : sets) {
    for (const Feature locus : set) {
      for (std::size_t wheel = 0; wheel < wheels_.size(); ++wheel) {
        const std::optional<std::size_t> slot = slot_in(wheel, locus);
        if (slot && wheels_[wheel].get(*slot).height != pheromone_.stored(locus)) {
          wheels_[wheel].change(*slot, positive_slot(locus));
          if (!neglected_.empty()) neglected_[wheel].note_deposit(*slot);
        }
      }
    }
  }
  for (Wheel& wheel : wheels_) wheel.settle();
}

ColonyResult run_colony(const SearchContext& context, const ColonyOptions& options,
                        ColonyPolicy& policy) {
  Colony colony(context.space, options);
  Evaluator evaluator(context, policy.fitness(), std::uint64_t{options.ants} * options.iterations);
  ColonyResult result;
  for (std::size_t iteration = 0; iteration < options.iterations; ++iteration) {
    const double progress =
        static_cast<double>(iteration + 1) / static_cast<double>(options.iterations);
    const std::vector<FeatureSet> sets =
        colony.release_ants(context.seed, iteration, policy.exploring_share(progress));
    std::vector<double> scores = evaluator.evaluate(sets);
    result.trace.push_back(colony.describe_step(scores));
    policy.review(sets, scores);
    colony.reward(sets, scores);
  }
  result.effort = evaluator.effort();
  result.pheromone = colony.pheromone().all();
  result.candidates = policy.candidates();
  return result;
}

ColonyResult run_colony(const SearchContext& context, const ColonyOptions& options) {
  KeepIterationBests policy;
  return run_colony(context, options, policy);
}

}  // namespace swarmomics
