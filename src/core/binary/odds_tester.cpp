#include "core/binary/odds_tester.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/binary/additive_risks.h"
#include "core/stats/distributions.h"

namespace swarmomics {
namespace {

// Covers the difference in rounding between a bound and the statistic that it bounds.
constexpr double kSlack = 1e-6;

// Covers what the rest of a rough fit can add to the guarded statistic.
constexpr double kRoughFitMargin = 1.05;

bool reaches(const Statistic& statistic, double cut) {
  return chi_square_log_p(statistic.value + kSlack, statistic.df) <= cut;
}

}  // namespace

void OddsTester::load(const FeatureSet& set) {
  const std::size_t n_levels = planes_.n_levels();
  if (table_.order != set.size() || table_.n_levels != n_levels)
    table_ = CountTable(set.size(), n_levels);
  kernel_.count_set(planes_, planes_.digits_of(set), table_);
}

double OddsTester::fitness(Fitness fitness) {
  switch (fitness) {
    case Fitness::kChiSquare:
      return pearson_statistic(table_).value;
    case Fitness::kMutualInformation:
      return mutual_information(table_);
    case Fitness::kSValue:
      return mutual_information(table_) / std::max(k2_score(table_), 1e-300);
    case Fitness::kSignificance:
      break;
  }
  const Statistic g = g_statistic(table_);
  return -chi_square_log_p(g.value, g.df) / std::log(10.0);
}

Comparison OddsTester::compare_joint() {
  const Statistic g = g_statistic(table_);
  return {g.value, pearson_statistic(table_).value, g.df};
}

Comparison OddsTester::compare_added(std::size_t member) {
  const Statistic g = added_g_statistic(table_, member);
  return {g.value, added_pearson(table_, member), g.df};
}

Comparison OddsTester::compare_interaction() {
  find_interaction_contrasts(table_, contrasts_);
  drop_free_groups(contrasts_);
  const LackOfFit lack = fitter_.fit(contrasts_);
  return {lack.deviance, lack.pearson, static_cast<int>(contrasts_.size()),
          needs_scores() ? fitter_.unbiased_share(contrasts_) : fitter_.bartlett_share(contrasts_)};
}

TestResult OddsTester::rescaled() { return test_additive_risks(table_); }

PatternScores OddsTester::trend_scores() {
  PatternScores scores{};
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = pearson_trend(table_, kPatterns[i]);
  return scores;
}

Statistic OddsTester::trend_ratio(const Pattern& pattern) {
  find_trend_contrasts(table_, pattern, contrasts_);
  const double ratio = g_statistic(contrasts_.cells).value - fitter_.fit(contrasts_).deviance;
  return {std::max(0.0, ratio), contrasts_.cells.size() > 1 ? 1 : 0};
}

bool OddsTester::may_reach(Test test, double cut) {
  if (cut >= 0) return true;
  switch (test) {
    case Test::kJoint:
      return reaches(pearson_statistic(table_), cut);
    case Test::kInformation:
    case Test::kRescaled:
      return true;
    case Test::kConditional:
      for (std::size_t member = 0; member < table_.order; ++member) {
        if (!reaches(added_g_statistic(table_, member), cut)) return false;
      }
      return true;
    case Test::kPattern: {
      double best = 0;
      for (const Pattern& pattern : kPatterns)
        best = std::max(best, pearson_trend(table_, pattern));
      return reaches({best, 1}, cut - std::log(kTrendPenalty)) ||
             reaches(pearson_statistic(table_), cut - std::log(kGeneralPenalty));
    }
    case Test::kInteraction:
      break;
  }
  return interaction_may_reach(cut);
}

// Leaving a member out is one of the models without interaction, so it fits no better.
bool OddsTester::interaction_may_reach(double cut) {
  double bound = std::numeric_limits<double>::infinity();
  for (std::size_t member = 0; member < table_.order; ++member) {
    bound = std::min(bound, added_g_statistic(table_, member).value);
  }
  const auto n_empty = std::count_if(table_.cells.begin(), table_.cells.end(),
                                     [](const Cell& cell) { return cell.is_empty(); });
  const int least_df =
      std::max(1, static_cast<int>(cells_of_order(table_.order, table_.n_levels - 1)) -
                      static_cast<int>(n_empty));
  if (!reaches({bound, least_df}, cut)) return false;
  find_interaction_contrasts(table_, contrasts_);
  const auto df = static_cast<int>(contrasts_.size());
  if (!reaches({bound, df}, cut)) return false;
  drop_free_groups(contrasts_);
  const LackOfFit rough = fitter_.fit_roughly(contrasts_, cut);
  if (!reaches({rough.deviance, df}, cut)) return false;
  if (!is_guarded_by_scores()) return true;
  // In sparse tables the guarded statistic is far below the deviance.
  const double guarded =
      fitter_.unbiased_share(contrasts_) * std::min(rough.pearson, rough.deviance);
  return reaches({kRoughFitMargin * (guarded + 1), df}, cut);
}

}  // namespace swarmomics
