#pragma once

#include "core/count/count_table.h"
#include "core/stats/association.h"
#include "core/stats/contrast_fit.h"
#include "core/stats/tests.h"

namespace swarmomics {

/// Tests count tables. It keeps its memory between tables, so use one in each thread.
class TableTester final : private SetModels {
 public:
  TestResult run(Test test, const CountTable& table);

  /// False if a cheap bound shows that the test's log p-value is above `cut`.
  bool may_reach(Test test, const CountTable& table, double cut);

 private:
  std::size_t order() const override { return table_->order; }
  std::size_t n_cells() const override { return table_->cells.size(); }
  double n_samples() const override { return class_totals(*table_).total(); }
  std::size_t n_covariates() const override { return 0; }
  Comparison joint() override;
  Comparison added(std::size_t member) override;
  Comparison interaction() override;
  PatternScores trend_scores() override;
  Statistic trend_ratio(const Pattern& pattern) override;

  bool interaction_may_reach(const CountTable& table, double cut);

  const CountTable* table_ = nullptr;
  Contrasts contrasts_;
  ContrastFitter fitter_;
};

}  // namespace swarmomics
