#include "core/search/random_search.h"

#include <algorithm>
#include <vector>

#include "core/search/evaluator.h"
#include "core/search/random.h"

namespace swarmomics {

Effort search_randomly(const SearchContext& context, std::uint64_t evaluations) {
  constexpr std::uint64_t kBatch = 16384;
  Evaluator evaluator(context, Fitness::kChiSquare, evaluations);
  std::vector<FeatureSet> sets;
  for (std::uint64_t first = 0; first < evaluations; first += kBatch) {
    sets.assign(std::min(kBatch, evaluations - first), FeatureSet());
    Random random(context.seed, first, 0);
    for (FeatureSet& set : sets) {
      while (set.size() < context.space.order()) {
        const std::vector<Feature>& pool = context.space.pool(set.size());
        const Feature feature = pool[random.index_below(pool.size())];
        if (!set.contains(feature)) set.insert(feature);
      }
    }
    evaluator.evaluate(sets);
  }
  return evaluator.effort();
}

}  // namespace swarmomics
