#include "core/stats/table_tester.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/stats/chi_square.h"

namespace swarmomics {
namespace {

// Covers the difference in rounding between a bound and the statistic that it bounds.
constexpr double kSlack = 1e-6;

bool reaches(const Statistic& statistic, double cut) {
  return chi_square_log_p(statistic.value + kSlack, statistic.df) <= cut;
}

}  // namespace

TestResult TableTester::run(Test test, const CountTable& table) {
  table_ = &table;
  return run_test(test, *this);
}

Comparison TableTester::joint() {
  const Statistic g = g_statistic(*table_);
  return {g.value, pearson_statistic(*table_).value, g.df};
}

Comparison TableTester::added(std::size_t member) {
  const Statistic g = added_g_statistic(*table_, member);
  return {g.value, added_pearson(*table_, member), g.df};
}

Comparison TableTester::interaction() {
  find_interaction_contrasts(*table_, contrasts_);
  const LackOfFit lack = fitter_.fit(contrasts_);
  return {lack.deviance, lack.pearson, static_cast<int>(contrasts_.size()),
          n_cells() > cells_of_order(2) ? fitter_.unbiased_share(contrasts_) : 1};
}

PatternScores TableTester::trend_scores() {
  PatternScores scores{};
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = pearson_trend(*table_, kPatterns[i]);
  return scores;
}

Statistic TableTester::trend_ratio(const Pattern& pattern) {
  find_trend_contrasts(*table_, pattern, contrasts_);
  const double ratio = g_statistic(contrasts_.cells).value - fitter_.fit(contrasts_).deviance;
  return {std::max(0.0, ratio), contrasts_.cells.size() > 1 ? 1 : 0};
}

bool TableTester::may_reach(Test test, const CountTable& table, double cut) {
  if (cut >= 0) return true;
  switch (test) {
    case Test::kJoint:
      return reaches(pearson_statistic(table), cut);
    case Test::kInformation:
      return true;
    case Test::kConditional:
      for (std::size_t member = 0; member < table.order; ++member) {
        if (!reaches(added_g_statistic(table, member), cut)) return false;
      }
      return true;
    case Test::kPattern: {
      double best = 0;
      for (const Pattern& pattern : kPatterns) best = std::max(best, pearson_trend(table, pattern));
      return reaches({best, 1}, cut - std::log(kTrendPenalty)) ||
             reaches(pearson_statistic(table), cut - std::log(kGeneralPenalty));
    }
    case Test::kInteraction:
      break;
  }
  return interaction_may_reach(table, cut);
}

// Leaving a member out is one of the models without interaction, so it fits no better.
bool TableTester::interaction_may_reach(const CountTable& table, double cut) {
  double bound = std::numeric_limits<double>::infinity();
  for (std::size_t member = 0; member < table.order; ++member) {
    bound = std::min(bound, added_g_statistic(table, member).value);
  }
  const auto n_empty = std::count_if(table.cells.begin(), table.cells.end(),
                                     [](const Cell& cell) { return cell.total() == 0; });
  const int least_df =
      std::max(1, static_cast<int>(cells_of_order(table.order, table.n_levels - 1)) -
                      static_cast<int>(n_empty));
  if (!reaches({bound, least_df}, cut)) return false;
  find_interaction_contrasts(table, contrasts_);
  const auto df = static_cast<int>(contrasts_.size());
  return reaches({bound, df}, cut) && reaches({fitter_.fit(contrasts_, cut).deviance, df}, cut);
}

}  // namespace swarmomics
