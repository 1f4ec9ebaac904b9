#pragma once

#include <vector>

#include "core/search/search_context.h"
#include "core/search/shard.h"

namespace swarmomics {

struct OutcomeScan {
  Test test;
  std::size_t n_kept = 1;
  Shard shard;

  /// Each sample's risk under its covariates, by `Sample::index`, if there are any. The tests are
  /// then approximate, so keep several pairs and refit them.
  std::vector<double> risks;
};

/// For each outcome, the best pairs of the space: the same as an exhaustive search for each, at a
/// fraction of the cost.
///
/// `outcomes` has a feature for each, with level 1 for a case, on the same layout as the context's
/// planes. That layout's own classes and weights are ignored. All outcomes have as many cases.
std::vector<std::vector<Hit>> scan_outcomes(const SearchContext& context, const BitPlanes& outcomes,
                                            const OutcomeScan& scan);

}  // namespace swarmomics
