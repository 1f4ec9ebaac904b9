#include "core/search/report.h"

namespace swarmomics {

SetReport report_set(SetTester& tester, const std::vector<Test>& tests,
                     const std::optional<std::pair<Test, TestResult>>& known) {
  SetReport report{
      static_cast<int>(tester.n_samples()), tester.fitness(Fitness::kMutualInformation), {}};
  for (const Test test : tests)
    report.results.push_back(known && known->first == test ? known->second : tester.run(test));
  return report;
}

std::vector<SetReport> report_sets(const SearchContext& context,
                                   const std::vector<FeatureSet>& sets,
                                   const std::vector<Test>& tests, Precision precision) {
  std::vector<SetReport> reports(sets.size());
  const Testers testers = context.new_testers(precision);
  context.executor.begin(sets.size());
  context.executor.run(sets.size(), [&](std::size_t i, std::size_t lane) {
    testers[lane]->load(sets[i]);
    reports[i] = report_set(*testers[lane], tests);
    context.executor.advance(1);
  });
  return reports;
}

}  // namespace swarmomics
