#include "core/search/colony_variants.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "core/stats/relief.h"

namespace swarmomics {
namespace {

// A `Hit` orders sets best first when it holds minus their score.

/// Only the last `n_new` hits are out of order.
std::vector<Hit> up_to_elbow(std::vector<Hit> hits, std::size_t n_new) {
  const auto first_new = hits.end() - static_cast<std::ptrdiff_t>(n_new);
  std::sort(first_new, hits.end());
  std::inplace_merge(hits.begin(), first_new, hits.end());
  const auto is_same_set = [](const Hit& a, const Hit& b) {
    return a.log_p == b.log_p && a.set == b.set;
  };
  hits.erase(std::unique(hits.begin(), hits.end(), is_same_set), hits.end());
  std::vector<double> scores(hits.size());
  std::transform(hits.begin(), hits.end(), scores.begin(),
                 [](const Hit& hit) { return -hit.log_p; });
  hits.resize(count_to_elbow(scores));
  return hits;
}

class EpiacoPolicy final : public ColonyPolicy {
 public:
  explicit EpiacoPolicy(double xi) : xi_(xi) {}

  Fitness fitness() const override { return Fitness::kSValue; }
  double exploring_share(double progress) const override { return 1 - progress; }

  void review(const std::vector<FeatureSet>& sets, std::vector<double>& scores) override {
    for (std::size_t ant = 0; ant < sets.size(); ++ant)
      memory_.push_back({-scores[ant], sets[ant]});
    memory_ = up_to_elbow(std::move(memory_), sets.size());
    for (std::size_t ant = 0; ant < sets.size(); ++ant) {
      if (!(memory_.back() < Hit{-scores[ant], sets[ant]})) scores[ant] *= 1 + xi_;
    }
  }

  std::vector<FeatureSet> candidates() const override { return sets_of(memory_); }

 private:
  double xi_;
  std::vector<Hit> memory_;
};

class KeepBestSets final : public ColonyPolicy {
 public:
  explicit KeepBestSets(std::size_t capacity) : kept_({Test::kJoint, capacity}) {}

  void review(const std::vector<FeatureSet>& sets, std::vector<double>& scores) override {
    for (std::size_t ant = 0; ant < sets.size(); ++ant) kept_.offer({-scores[ant], sets[ant]});
  }

  std::vector<FeatureSet> candidates() const override { return kept_.sets(); }

 private:
  Ranking kept_;
};

/// AntEpiSeeker's second stage.
class SubsetTester {
 public:
  SubsetTester(const SearchContext& context, std::uint64_t budget)
      : space_(context.space), evaluator_(context, Fitness::kChiSquare, budget) {}

  void test_subsets(const std::vector<Feature>& loci, std::size_t from = 0,
                    const FeatureSet& set = {}) {
    constexpr std::size_t kBatch = 16384;
    if (set.size() < space_.order()) {
      for (std::size_t i = from; i < loci.size(); ++i) test_subsets(loci, i + 1, set.with(loci[i]));
    } else if (space_.holds(set)) {
      waiting_.push_back(set);
      if (waiting_.size() == kBatch) finish();
    }
  }

  Effort finish() {
    evaluator_.evaluate(waiting_);
    waiting_.clear();
    return evaluator_.effort();
  }

 private:
  const SearchSpace& space_;
  Evaluator evaluator_;
  std::vector<FeatureSet> waiting_;
};

std::vector<Feature> loci_with_most(const std::vector<double>& pheromone, std::size_t n_loci) {
  std::vector<Feature> loci(pheromone.size());
  std::iota(loci.begin(), loci.end(), 0);
  std::stable_sort(loci.begin(), loci.end(),
                   [&](Feature a, Feature b) { return pheromone[a] > pheromone[b]; });
  loci.resize(std::min(n_loci, loci.size()));
  return loci;
}

}  // namespace

std::size_t count_to_elbow(const std::vector<double>& scores) {
  const auto bend = [&](std::size_t i) { return scores[i] - 2 * scores[i - 1] + scores[i - 2]; };
  std::size_t sharpest = 2;
  double highest = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 2; i < scores.size(); ++i) {
    if (bend(i) > highest) {
      highest = bend(i);
      sharpest = i;
    }
  }
  return std::min(sharpest + 1, scores.size());
}

ColonyResult run_epiaco(const SearchContext& context, const ColonyOptions& options, double xi) {
  EpiacoPolicy policy(xi);
  return run_colony(context, options, policy);
}

ColonyResult run_antepiseeker(const SearchContext& context, const SeekerOptions& options) {
  const std::size_t on_large = options.colony.iterations / 3;
  const std::pair<std::size_t, std::size_t> rounds[] = {
      {options.large_size, on_large}, {options.small_size, options.colony.iterations - on_large}};
  ColonyResult result;
  std::vector<std::vector<Feature>> suspects;
  double n_subsets = 0;
  for (const auto& [size, iterations] : rounds) {
    if (iterations == 0) continue;
    const SearchSpace space(size, context.space.leads(), context.space.partners());
    ColonyOptions colony = options.colony;
    colony.iterations = iterations;
    KeepBestSets policy(options.top_sets);
    SearchContext of_round = context.with(space, {});
    of_round.seed = scramble(context.seed + result.trace.size());
    const ColonyResult round = run_colony(of_round, colony, policy);
    for (const FeatureSet& set : round.candidates) suspects.emplace_back(set.begin(), set.end());
    suspects.push_back(loci_with_most(round.pheromone, options.top_loci));
    result.effort.evaluations += round.effort.evaluations;
    result.trace.insert(result.trace.end(), round.trace.begin(), round.trace.end());
    result.pheromone = round.pheromone;
  }
  for (const auto& loci : suspects) n_subsets += choose(loci.size(), context.space.order());
  SubsetTester tester(context, static_cast<std::uint64_t>(n_subsets));
  for (const auto& loci : suspects) tester.test_subsets(loci);
  const Effort second_stage = tester.finish();
  result.effort = {result.effort.evaluations + second_stage.evaluations,
                   second_stage.distinct_sets};
  return result;
}

ColonyResult run_antminer(const SearchContext& context, ColonyOptions options) {
  constexpr double kLeastEta = 0.01;
  options.eta = surf_scores(context.planes, context.kernel, context.executor);
  const auto [lowest, highest] = std::minmax_element(options.eta.begin(), options.eta.end());
  const double offset = *lowest;
  const double range = *highest - *lowest;
  for (double& eta : options.eta) {
    eta = range > 0 ? kLeastEta + (1 - kLeastEta) * (eta - offset) / range : 1;
  }
  return run_colony(context, options);
}

}  // namespace swarmomics
