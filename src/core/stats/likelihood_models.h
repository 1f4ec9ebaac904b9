#pragma once

#include <cstddef>

#include "core/stats/tests.h"

namespace swarmomics {

/// A model against a smaller one within it.
struct Comparison {
  double likelihood_ratio = 0;
  double pearson = 0;  // With covariates, its generalisation: the score statistic.
  int df = 0;
  double unbiased_share = 1;  // What is not due to the smallness of cells.
};

/// Models that are fitted by maximum likelihood, and the chi-square tests of their comparisons.
class LikelihoodModels : public SetModels {
 public:
  /// Without safeguards, every p-value is that of its own statistic.
  explicit LikelihoodModels(bool has_safeguards) : has_safeguards_(has_safeguards) {}

  TestResult joint() final { return association_test(compare_joint()); }
  double information() final { return compare_joint().likelihood_ratio; }
  TestResult added(std::size_t member) final { return ratio_test(compare_added(member)); }
  TestResult interaction() final { return ratio_test(compare_interaction()); }
  TestResult trend(const Pattern& pattern, double score) final;

 protected:
  virtual std::size_t n_cells() const = 0;
  virtual std::size_t n_covariates() const = 0;

  /// What the approximations rest on: the samples, or the events.
  virtual double n_observations() const = 0;

  /// Whether the models are of the counts alone, where the joint test is Pearson's.
  virtual bool is_plain_table() const { return false; }

  /// Whether `Comparison::pearson` guards the tests of what members add.
  virtual bool needs_scores() const;

  bool is_guarded_by_scores() const { return has_safeguards_ && needs_scores(); }

  virtual Comparison compare_joint() = 0;
  virtual Comparison compare_added(std::size_t member) = 0;
  virtual Comparison compare_interaction() = 0;
  virtual Statistic trend_ratio(const Pattern& pattern) = 0;

 private:
  TestResult association_test(const Comparison& comparison) const;
  TestResult ratio_test(const Comparison& comparison) const;

  bool has_safeguards_;
};

}  // namespace swarmomics
