#pragma once

#include <vector>

#include "core/search/report.h"

namespace swarmomics {

// Where a family needs refits, a search's tests only approximate the exact ones. It therefore
// keeps a longer list, from which exact fits choose the final rows.

/// What the search should keep, for `wanted` to be refitted from it.
RankingOptions shortlist_options(const RankingOptions& wanted);

struct Refits {
  std::vector<FeatureSet> sets;  // Best first.
  std::vector<SetReport> reports;
};

/// The best of `shortlist` by exact refits, each with the `reported` tests.
Refits refit_shortlist(const SearchContext& context, const std::vector<FeatureSet>& shortlist,
                       const RankingOptions& wanted, const std::vector<Test>& reported = {});

}  // namespace swarmomics
