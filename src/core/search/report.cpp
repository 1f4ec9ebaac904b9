#include "core/search/report.h"

#include "core/stats/adjusted_set.h"
#include "core/stats/association.h"

namespace swarmomics {
namespace {

template <typename RunTest>
SetReport report(const CountTable& counts, const std::vector<Test>& tests, RunTest run) {
  SetReport result{static_cast<int>(class_totals(counts).total()), mutual_information(counts), {}};
  for (const Test test : tests) result.results.push_back(run(test));
  return result;
}

}  // namespace

std::vector<SetReport> report_sets(const SearchContext& context,
                                   const std::vector<FeatureSet>& sets,
                                   const std::vector<Test>& tests) {
  std::vector<SetReport> reports(sets.size());
  std::vector<Workspace> workspaces(context.executor.lanes(), Workspace(context));
  context.executor.begin(sets.size());
  context.executor.run(sets.size(), [&](std::size_t i, std::size_t lane) {
    if (context.null_model != nullptr) {
      AdjustedSet set(context.planes, *context.null_model, sets[i]);
      reports[i] = report(set.counts(), tests, [&](Test test) { return set.run(test); });
    } else {
      Workspace& workspace = workspaces[lane];
      reports[i] =
          report(workspace.count(sets[i]), tests, [&](Test test) { return workspace.test(test); });
    }
    context.executor.advance(1);
  });
  return reports;
}

}  // namespace swarmomics
