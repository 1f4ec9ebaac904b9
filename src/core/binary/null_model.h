#pragma once

#include <array>
#include <vector>

#include "core/binary/classes.h"
#include "core/binary/observations.h"
#include "core/data/sample_layout.h"

namespace swarmomics {

/// The outcome's logistic regression on the covariates alone.
///
/// It gives each case the weight 1 - risk, and each control the weight risk. In a table of those
/// weights, the odds of a cell no longer depend on the covariates of its samples, so the searches
/// run on weighted tables just as they do on counts.
class NullModel {
 public:
  NullModel(Covariates covariates, const std::vector<Sample>& samples);

  const Covariates& covariates() const { return covariates_; }
  const Cell& class_totals() const { return class_totals_; }
  double intercept() const { return fit_.terms.front(); }
  const std::vector<double>& slopes() const { return fit_.slopes; }

  double log_odds(std::size_t profile) const;

  /// Scaled to be 1 when the covariates explain nothing.
  double weight(const Sample& sample) const { return weights_[sample.profile][class_of(sample)]; }

 private:
  Covariates covariates_;
  Cell class_totals_;
  Coefficients fit_;
  std::vector<std::array<double, 2>> weights_;
};

/// Gives the samples their weights, rounded to a few values in each class so that the kernels can
/// count them in blocks, and so that sums of them are exact in single precision.
void assign_block_weights(const NullModel& model, std::vector<Sample>& samples);

}  // namespace swarmomics
