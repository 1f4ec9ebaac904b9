#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/search/search_context.h"

namespace swarmomics {

/// All that a result's row says of one set.
struct SetReport {
  int n_samples = 0;
  double mutual_information = 0;
  std::vector<TestResult> results;  // One for each test asked for.
};

/// Of the set that `tester` has loaded. `known` is the result of one test that has been run.
SetReport report_set(SetTester& tester, const std::vector<Test>& tests,
                     const std::optional<std::pair<Test, TestResult>>& known = {});

std::vector<SetReport> report_sets(const SearchContext& context,
                                   const std::vector<FeatureSet>& sets,
                                   const std::vector<Test>& tests,
                                   Precision precision = Precision::kExact);

}  // namespace swarmomics
