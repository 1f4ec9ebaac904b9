#pragma once

#include <optional>
#include <vector>

#include "core/binary/logistic.h"
#include "core/binary/near_null.h"
#include "core/stats/likelihood_models.h"

namespace swarmomics {

/// A feature set's samples, of which those that lack a member are in no cell.
struct LocatedSet {
  const std::vector<Sample>& samples;
  SampleCells cells;
  CountTable counts{2};
  CountTable weights{2};  // With each sample's exact weight, which no block of the layout has.
};

/// The logistic models of one feature set beside the covariates, which are fitted when a test first
/// needs them. Its arguments must outlive it.
class AdjustedSet final : private LikelihoodModels {
 public:
  AdjustedSet(const LocatedSet& set, const NullModel& null_model, NearNull& near_null,
              bool has_safeguards);

  TestResult run(Test test) { return run_test(test, *this); }

 private:
  struct Model {
    Contrasts contrasts;
    LogisticFit fit;
    int n_parameters;
    bool is_near_null;  // Whose coefficients the fit has.
  };

  std::size_t order() const override { return set_.counts.order; }
  std::size_t n_cells() const override { return set_.counts.cells.size(); }
  double n_observations() const override { return n_samples_; }
  std::size_t n_covariates() const override { return null_model_.covariates().n_columns; }
  Comparison compare_joint() override;
  Comparison compare_added(std::size_t member) override;
  Comparison compare_interaction() override;
  TestResult rescaled() override;
  PatternScores trend_scores() override;
  Statistic trend_ratio(const Pattern& pattern) override;

  bool is_near_null();
  const Observations& observations();
  std::size_t covariate_rank(const Contrasts& model);
  CellDerivatives derivatives_at(const Coefficients& coefficients, bool is_near_null);
  std::vector<double> weighted_terms(const Contrasts& contrasts);
  Model fit(Contrasts contrasts);
  const Model& saturated();
  const Model& one_risk();
  Comparison compare(const Model& larger, const Model& smaller, bool needs_score);

  const LocatedSet& set_;
  const NullModel& null_model_;
  NearNull& near_null_;
  double n_samples_;
  std::optional<bool> is_near_null_;
  std::optional<Observations> observations_;
  LogisticFitter fitter_;
  LeastSquares solver_;
  Coefficients step_;
  std::vector<double> slopes_;  // Of the last fit by Newton's own steps, which start the next.
  bool has_aliasing_ = false;
  std::optional<Model> saturated_;
  std::optional<Model> one_risk_;
};

}  // namespace swarmomics
