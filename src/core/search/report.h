#pragma once

#include <array>
#include <vector>

#include "core/search/search_context.h"

namespace swarmomics {

/// All that a result's row says of one set.
struct SetReport {
  FeatureSet set;
  int n_samples = 0;
  double mutual_information = 0;
  TestResult interaction;
  TestResult joint;
  TestResult conditional;
};

std::vector<SetReport> report_sets(const SearchContext& context,
                                   const std::vector<FeatureSet>& sets);

}  // namespace swarmomics
