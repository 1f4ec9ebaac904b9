#pragma once

#include <vector>

#include "core/data/sample_layout.h"
#include "core/stats/logistic.h"

namespace swarmomics {

struct OwnEffect {
  double log_p = 0;
  int direction = 0;  // 1 if higher values go with being a case, -1 if lower; 0 for categories.
};

/// Tests one feature at a time against the outcome, beside the covariates and without binning.
/// It remembers the last null model, so use one in each thread.
///
/// A numeric feature enters as its standardised rank, which no outlier can dominate, plus a tenth
/// of its standardised value, which tells apart features that both separate the classes perfectly.
class OwnEffectTester {
 public:
  /// Both must outlive the tester.
  OwnEffectTester(const Covariates& covariates, const std::vector<Sample>& samples)
      : covariates_(&covariates), samples_(&samples) {}

  /// `values` has one for each sample, and NaN for missing. Categories are whole numbers.
  OwnEffect run(const std::vector<double>& values, bool is_nominal);

 private:
  void fit_null_model(const std::vector<std::uint32_t>& present);
  LogisticProblem problem_with(const std::vector<std::vector<double>>& columns) const;

  const Covariates* covariates_;
  const std::vector<Sample>* samples_;
  std::vector<std::uint32_t> present_;
  Contrasts one_risk_;
  LogisticFit null_fit_;
};

}  // namespace swarmomics
