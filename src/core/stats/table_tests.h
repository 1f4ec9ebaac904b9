#pragma once

#include <optional>

#include "core/count/count_table.h"
#include "core/stats/contrast_fit.h"

namespace swarmomics {

enum class Test { kInteraction, kJoint, kConditional };

struct TestResult {
  double statistic = 0;
  int df = 0;
  double log_p = 0;  // Natural log.
};

/// Tests count tables. It keeps its memory between tables, so use one in each thread.
class TableTester {
 public:
  TestResult run(Test test, const CountTable& table) { return *run_within(test, table, 0); }

  /// Gives up as soon as a cheap bound shows that the log p-value is above `cut`.
  std::optional<TestResult> run_within(Test test, const CountTable& table, double cut);

 private:
  std::optional<TestResult> interaction(const CountTable& table, double cut);

  Contrasts contrasts_;
  ContrastFitter fitter_;
};

}  // namespace swarmomics
