#pragma once

#include <optional>
#include <vector>

#include "core/stats/likelihood_models.h"
#include "core/survival/cox_model.h"

namespace swarmomics {

/// The Cox models of one feature set, which are fitted when a test first needs them.
class CoxSet final : private LikelihoodModels {
 public:
  /// `table` holds the set's expected and observed events, and must outlive it. `likelihood` has
  /// only its occupied cells. `slopes` start the fits.
  CoxSet(CoxLikelihood likelihood, const CountTable& table, const std::vector<double>& slopes,
         bool has_safeguards);

  double n_samples() const { return static_cast<double>(likelihood_.n_samples()); }
  TestResult run(Test test) { return run_test(test, *this); }
  using LikelihoodModels::information;

 private:
  struct Fit {
    CoxModel model;
    CoxPoint point;
    int rank;
  };

  std::size_t order() const override { return table_.order; }
  std::size_t n_cells() const override { return table_.cells.size(); }
  std::size_t n_covariates() const override { return likelihood_.n_covariates(); }
  double n_observations() const override { return static_cast<double>(likelihood_.n_events()); }
  bool needs_scores() const override { return true; }
  Comparison compare_joint() override;
  Comparison compare_added(std::size_t member) override;
  Comparison compare_interaction() override;
  TestResult rescaled() override;
  PatternScores trend_scores() override;
  Statistic trend_ratio(const Pattern& pattern) override;

  Contrasts of_occupied(Contrasts model) const;
  CoxPoint near_fit(const Contrasts& cells) const;
  Fit fit(const Contrasts& of_table) const;
  const Fit& saturated();
  const Fit& one_hazard();
  static Comparison compare(const Fit& larger, const Fit& smaller);

  CoxLikelihood likelihood_;
  const CountTable& table_;
  CoxPoint start_;
  Contrasts cells_;
  std::optional<Fit> saturated_;
  std::optional<Fit> one_hazard_;
};

}  // namespace swarmomics
