#include "core/search/random_search.h"

#include <algorithm>
#include <vector>

#include "core/search/evaluator.h"

namespace swarmomics {

FeatureSet complete_randomly(const SearchSpace& space, FeatureSet set, std::size_t size,
                             Random& random) {
  while (set.size() < size) {
    const std::vector<Feature>& pool = space.pool(set.size());
    const Feature feature = pool[random.index_below(pool.size())];
    if (!set.contains(feature)) set.insert(feature);
  }
  return set;
}

Effort search_randomly(const SearchContext& context, std::uint64_t evaluations) {
  constexpr std::uint64_t kBatch = 16384;
  Evaluator evaluator(context, Fitness::kChiSquare, evaluations);
  std::vector<FeatureSet> sets;
  for (std::uint64_t first = 0; first < evaluations; first += kBatch) {
    sets.resize(std::min(kBatch, evaluations - first));
    Random random(context.seed, first, 0);
    for (FeatureSet& set : sets)
      set = complete_randomly(context.space, {}, context.space.order(), random);
    evaluator.evaluate(sets);
  }
  return evaluator.effort();
}

}  // namespace swarmomics
