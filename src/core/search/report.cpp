#include "core/search/report.h"

#include <algorithm>

#include "core/stats/association.h"

namespace swarmomics {

std::vector<SetReport> report_sets(const SearchContext& context,
                                   const std::vector<FeatureSet>& sets) {
  constexpr std::size_t kSetsPerTask = 8;
  std::vector<SetReport> reports(sets.size());
  context.executor.begin(sets.size());
  context.executor.run(divide_up(sets.size(), kSetsPerTask), [&](std::size_t task, std::size_t) {
    Workspace workspace(context);
    TableTester tester;
    const std::size_t end = std::min(sets.size(), (task + 1) * kSetsPerTask);
    for (std::size_t i = task * kSetsPerTask; i < end; ++i) {
      const CountTable& table = workspace.count(sets[i]);
      reports[i] = {sets[i],
                    static_cast<int>(class_totals(table).total()),
                    mutual_information(table),
                    tester.run(Test::kInteraction, table),
                    tester.run(Test::kJoint, table),
                    tester.run(Test::kConditional, table)};
      context.executor.advance(1);
    }
  });
  return reports;
}

}  // namespace swarmomics
