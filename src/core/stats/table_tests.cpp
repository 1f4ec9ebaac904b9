#include "core/stats/table_tests.h"

#include <algorithm>
#include <limits>

#include "core/stats/association.h"
#include "core/stats/chi_square.h"

namespace swarmomics {
namespace {

// Pearson's statistic is too large in sparse cells of unbalanced classes, and the likelihood
// ratio in tables with many sparse cells. The smaller of the two is safe in both.
double guarded_log_p(double pearson, double likelihood_ratio, int df) {
  return chi_square_log_p(std::min(pearson, likelihood_ratio), df);
}

std::optional<TestResult> joint(const CountTable& table, double cut) {
  const Statistic pearson = pearson_statistic(table);
  if (chi_square_log_p(pearson.value, pearson.df) > cut) return std::nullopt;
  return TestResult{pearson.value, pearson.df,
                    guarded_log_p(pearson.value, g_statistic(table).value, pearson.df)};
}

std::optional<TestResult> conditional(const CountTable& table, double cut) {
  TestResult weakest{0, 0, -std::numeric_limits<double>::infinity()};
  for (std::size_t member = 0; member < table.order; ++member) {
    const Statistic added = added_g_statistic(table, member);
    const double log_p = table.order == 2
                             ? chi_square_log_p(added.value, added.df)
                             : guarded_log_p(added_pearson(table, member), added.value, added.df);
    if (log_p > cut) return std::nullopt;
    if (log_p > weakest.log_p) weakest = {added.value, added.df, log_p};
  }
  return weakest;
}

}  // namespace

std::optional<TestResult> TableTester::run_within(Test test, const CountTable& table, double cut) {
  switch (test) {
    case Test::kJoint:
      return joint(table, cut);
    case Test::kConditional:
      return conditional(table, cut);
    case Test::kInteraction:
      break;
  }
  return interaction(table, cut);
}

std::optional<TestResult> TableTester::interaction(const CountTable& table, double cut) {
  // Leaving a member out is one of the models without interaction, so it fits no better.
  double bound = std::numeric_limits<double>::infinity();
  for (std::size_t member = 0; member < table.order; ++member) {
    bound = std::min(bound, added_g_statistic(table, member).value);
  }
  bound += 1e-6;  // Covers rounding.
  const auto n_empty = std::count_if(table.cells.begin(), table.cells.end(),
                                     [](const Cell& cell) { return cell.total() == 0; });
  const int least_df = std::max(1, (1 << table.order) - static_cast<int>(n_empty));
  if (chi_square_log_p(bound, least_df) > cut) return std::nullopt;

  find_interaction_contrasts(table, contrasts_);
  const auto df = static_cast<int>(contrasts_.size());
  if (df != least_df && chi_square_log_p(bound, df) > cut) return std::nullopt;
  const LackOfFit lack = fitter_.fit(contrasts_);
  return TestResult{lack.deviance, df,
                    table.order == 2 ? chi_square_log_p(lack.deviance, df)
                                     : guarded_log_p(lack.pearson, lack.deviance, df)};
}

}  // namespace swarmomics
