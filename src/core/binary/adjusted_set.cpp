#include "core/binary/adjusted_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/binary/additive_risks.h"
#include "core/binary/association.h"

namespace swarmomics {

AdjustedSet::AdjustedSet(const LocatedSet& set, const NullModel& null_model, NearNull& near_null,
                         bool has_safeguards)
    : LikelihoodModels(has_safeguards),
      set_(set),
      null_model_(null_model),
      near_null_(near_null),
      n_samples_(class_totals(set.counts).total()) {}

// A few small factors make so few observations that Newton's own steps are quicker.
bool AdjustedSet::is_near_null() {
  if (!is_near_null_) {
    const std::size_t n_merged = null_model_.covariates().n_profiles() * n_cells();
    is_near_null_ = n_merged * (n_covariates() * n_covariates() / 32 + 8) > set_.samples.size() &&
                    near_null_.load(set_.cells, n_cells());
  }
  return *is_near_null_;
}

const Observations& AdjustedSet::observations() {
  if (observations_) return *observations_;
  const Covariates& covariates = null_model_.covariates();
  observations_.emplace(
      covariates, list_observations(set_.samples, set_.cells, n_cells(), covariates.n_profiles()),
      n_cells());
  // Covariates that are free of the saturated model are free of every model within it.
  Contrasts every_cell;
  keep_all_cells(set_.weights, every_cell);
  has_aliasing_ = !is_near_null() && covariate_rank(every_cell) < n_covariates();
  return *observations_;
}

CellDerivatives AdjustedSet::derivatives_at(const Coefficients& coefficients, bool is_near_null) {
  CellDerivatives derivatives =
      is_near_null ? near_null_.new_derivatives() : CellDerivatives(n_cells(), n_covariates());
  if (is_near_null) {
    near_null_.evaluate(coefficients, Curvature::kExact, derivatives);
  } else {
    observations_.value().evaluate(coefficients, derivatives);
  }
  return derivatives;
}

// At even odds, so that fitted risks near 0 or 1 cannot pass for aliasing.
std::size_t AdjustedSet::covariate_rank(const Contrasts& model) {
  const Coefficients even{std::vector<double>(n_cells()), std::vector<double>(n_covariates())};
  return solver_.score(model, derivatives_at(even, false), step_).covariate_rank;
}

// Weighted odds are nearly the fitted ones, even where a class is absent. `contrasts` are of the
// weighted table, and the terms are changes from the null fit.
std::vector<double> AdjustedSet::weighted_terms(const Contrasts& contrasts) {
  std::vector<double> terms = fitter_.fit_terms(contrasts);
  const Cell& totals = null_model_.class_totals();
  for (double& term : terms) term -= std::log(totals[kCases] / totals[kControls]);
  return terms;
}

AdjustedSet::Model AdjustedSet::fit(Contrasts contrasts) {
  if (n_samples_ == 0) return {std::move(contrasts), {}, 0, false};
  const auto n_terms = static_cast<int>(contrasts.cells.size() - contrasts.size());
  if (is_near_null() && slopes_.empty()) {
    if (auto fitted = fitter_.fit(contrasts, near_null_, weighted_terms(contrasts))) {
      return {std::move(contrasts), std::move(*fitted), n_terms + static_cast<int>(n_covariates()),
              true};
    }
  }
  Coefficients start{contrasts.size() == 0 ? weighted_terms(contrasts)
                                           : std::vector<double>(contrasts.cells.size()),
                     slopes_.empty() ? null_model_.slopes() : slopes_};
  for (double& term : start.terms) term += null_model_.intercept();
  LogisticFit fitted = fitter_.fit(contrasts, observations(), start);
  if (!has_aliasing_) slopes_ = fitted.coefficients.slopes;
  const std::size_t rank = has_aliasing_ ? covariate_rank(contrasts) : n_covariates();
  return {std::move(contrasts), std::move(fitted), n_terms + static_cast<int>(rank), false};
}

const AdjustedSet::Model& AdjustedSet::saturated() {
  if (!saturated_) {
    Contrasts contrasts;
    keep_all_cells(set_.weights, contrasts);
    saturated_ = fit(std::move(contrasts));
  }
  return *saturated_;
}

const AdjustedSet::Model& AdjustedSet::one_risk() {
  if (!one_risk_) {
    Contrasts contrasts;
    pool_all_cells(set_.weights, contrasts);
    one_risk_ = fit(std::move(contrasts));
  }
  return *one_risk_;
}

Comparison AdjustedSet::compare(const Model& larger, const Model& smaller, bool needs_score) {
  const int df = larger.n_parameters - smaller.n_parameters;
  if (df <= 0) return {};
  const double ratio = std::max(0.0, smaller.fit.deviance - larger.fit.deviance);
  if (!needs_score) return {ratio, ratio, df};
  return {ratio,
          solver_
              .score(larger.contrasts,
                     derivatives_at(smaller.fit.coefficients, smaller.is_near_null), step_)
              .gain,
          df};
}

Comparison AdjustedSet::compare_joint() { return compare(saturated(), one_risk(), true); }

Comparison AdjustedSet::compare_added(std::size_t member) {
  Contrasts contrasts;
  pool_over_member(set_.weights, member, contrasts);
  return compare(saturated(), fit(std::move(contrasts)), needs_scores());
}

Comparison AdjustedSet::compare_interaction() {
  Contrasts contrasts;
  find_interaction_contrasts(set_.weights, contrasts);
  if (contrasts.size() == 0) return {};
  const bool is_large = needs_scores();
  Comparison comparison = compare(saturated(), fit(contrasts), is_large);
  for (std::size_t cell = 0; cell < n_cells(); ++cell) {
    const Cell& counts = set_.counts.cells[cell];
    if (!counts.is_empty()) contrasts.cells[contrasts.group_of_cell[cell]] = counts;
  }
  drop_free_groups(contrasts);
  fitter_.fit(contrasts);
  comparison.unbiased_share =
      is_large ? fitter_.unbiased_share(contrasts) : fitter_.bartlett_share(contrasts);
  return comparison;
}

// The weights take the covariates out of the table.
TestResult AdjustedSet::rescaled() { return test_additive_risks(set_.weights); }

PatternScores AdjustedSet::trend_scores() {
  PatternScores scores{};
  if (n_samples_ == 0) return scores;
  const CellDerivatives derivatives =
      derivatives_at(one_risk().fit.coefficients, one_risk().is_near_null);
  Contrasts model;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    find_trend_contrasts(set_.weights, kPatterns[i], model);
    scores[i] = solver_.score(model, derivatives, step_).gain;
  }
  return scores;
}

Statistic AdjustedSet::trend_ratio(const Pattern& pattern) {
  Contrasts contrasts;
  find_trend_contrasts(set_.weights, pattern, contrasts);
  const Comparison comparison = compare(fit(std::move(contrasts)), one_risk(), false);
  return {comparison.likelihood_ratio, comparison.df};
}

}  // namespace swarmomics
