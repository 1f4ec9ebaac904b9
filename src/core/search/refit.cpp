#include "core/search/refit.h"

#include <algorithm>
#include <map>

namespace swarmomics {
namespace {

// Refits come in fixed batches, so that where they stop does not depend on the threads.
constexpr std::size_t kBatch = 32;

// Refitting goes on while a set could enter if its weighted test understated it by this much more
// than any has so far.
constexpr double kSafety = 1.08;

/// Ranks the shortlist again with each sample's exact weight, at a fiftieth of a refit's cost.
std::vector<Hit> rank_by_exact_weights(const SearchContext& context,
                                       const std::vector<FeatureSet>& shortlist, Test test) {
  std::vector<Hit> hits(shortlist.size());
  const Testers testers = context.new_testers(Precision::kShortlist);
  context.executor.run(hits.size(), [&](std::size_t i, std::size_t lane) {
    testers[lane]->load(shortlist[i]);
    hits[i] = {testers[lane]->run(test).log_p, shortlist[i]};
  });
  std::sort(hits.begin(), hits.end());
  return hits;
}

}  // namespace

RankingOptions shortlist_options(const RankingOptions& wanted) {
  const std::size_t spare = std::min<std::size_t>(3000, 200 * wanted.capacity);
  const std::size_t multiple = std::min(10 * wanted.capacity, 4 * wanted.capacity + 600);
  return {wanted.test, multiple + spare, 0.75 * wanted.log_p_limit, wanted.per_feature};
}

Refits refit_shortlist(const SearchContext& context, const std::vector<FeatureSet>& shortlist,
                       const RankingOptions& wanted, const std::vector<Test>& reported) {
  std::vector<Hit> candidates = rank_by_exact_weights(context, shortlist, wanted.test);
  // Where covariates all but give the outcome, the two tests differ so much that refits would go
  // on for the sake of the last rows alone.
  if (!wanted.per_feature)
    candidates.resize(std::min(candidates.size(), 3 * wanted.capacity / 2 + 1000));
  const Testers testers = context.new_testers(Precision::kExact);
  Ranking ranking(wanted);
  std::map<FeatureSet, SetReport> reports;
  double worst_ratio = 1;
  // A short ranking would stop before it has seen how far the two tests can differ.
  const std::size_t least = std::min(8 * wanted.capacity, wanted.capacity + 160);
  context.executor.begin(std::min(candidates.size(), 4 * wanted.capacity));
  for (std::size_t first = 0; first < candidates.size(); first += kBatch) {
    // The 1 keeps ratios steady where p-values are near 1.
    const double hope = (1 - candidates[first].log_p) * worst_ratio * kSafety;
    if (hope < 1 - ranking.cut() && (first >= least || ranking.cut() == wanted.log_p_limit)) break;
    std::vector<double> ratios(std::min(kBatch, candidates.size() - first));
    for (std::size_t i = 0; i < ratios.size(); ++i) reports[candidates[first + i].set] = {};
    context.executor.run(ratios.size(), [&](std::size_t i, std::size_t lane) {
      const Hit& candidate = candidates[first + i];
      testers[lane]->load(candidate.set);
      const TestResult result = testers[lane]->run(wanted.test);
      ranking.offer({result.log_p, candidate.set});
      ratios[i] = (1 - result.log_p) / (1 - candidate.log_p);
      // Most sets that enter stay, and their other tests share the fits that are at hand.
      if (result.log_p <= ranking.cut())
        reports.at(candidate.set) = report_set(*testers[lane], reported, {{wanted.test, result}});
      context.executor.advance(1);
    });
    worst_ratio = std::max(worst_ratio, *std::max_element(ratios.begin(), ratios.end()));
  }
  Refits refits{ranking.sets(), {}};
  for (const FeatureSet& set : refits.sets) refits.reports.push_back(reports.at(set));
  return refits;
}

}  // namespace swarmomics
