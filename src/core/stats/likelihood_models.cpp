#include "core/stats/likelihood_models.h"

#include <algorithm>

#include "core/count/count_table.h"
#include "core/stats/distributions.h"

namespace swarmomics {
namespace {

// Pearson's statistic is too large in sparse cells of unbalanced classes, and the likelihood
// ratio in tables with many sparse cells. The smaller of the two is safe in both.
double guarded_statistic(const Comparison& comparison) {
  return comparison.unbiased_share * std::min(comparison.pearson, comparison.likelihood_ratio);
}

// Williams (1976) gives 1 + 8 / n for an even 3 x 3 x 2 table; each covariate adds about 2 / n.
// Small cells can ask for more. Under one per cent the factor is left out, so that large studies
// get the textbook p-value.
double small_sample_factor(double n_observations, std::size_t n_covariates, double unbiased_share) {
  const double excess = std::max(8 / n_observations, 1 / unbiased_share - 1) +
                        2 * static_cast<double>(n_covariates) / n_observations;
  return excess > 0.01 ? 1 + excess : 1;
}

}  // namespace

bool LikelihoodModels::needs_scores() const { return n_cells() > cells_of_order(2); }

TestResult LikelihoodModels::trend(const Pattern& pattern, double score) {
  const Statistic ratio = trend_ratio(pattern);
  return association_test({ratio.value, score, ratio.df});
}

TestResult LikelihoodModels::association_test(const Comparison& comparison) const {
  const double shown = is_plain_table() ? comparison.pearson : comparison.likelihood_ratio;
  const double tested = has_safeguards_ ? guarded_statistic(comparison) : shown;
  return {shown, comparison.df, chi_square_log_p(tested, comparison.df)};
}

TestResult LikelihoodModels::ratio_test(const Comparison& comparison) const {
  double tested = comparison.likelihood_ratio;
  if (is_guarded_by_scores()) tested = guarded_statistic(comparison);
  if (has_safeguards_ && n_cells() == cells_of_order(2))
    tested /= small_sample_factor(n_observations(), n_covariates(), comparison.unbiased_share);
  return {comparison.likelihood_ratio, comparison.df, chi_square_log_p(tested, comparison.df)};
}

}  // namespace swarmomics
