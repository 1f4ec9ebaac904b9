#include "core/search/screen_bars.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "core/stats/chi_square.h"

namespace swarmomics {
namespace {

// The screen's reciprocals err by 4e-4, in its statistic and in its count of occupied cells.
constexpr double kRelativeMargin = 2e-3;
constexpr double kAbsoluteMargin = 0.05;

double safely_needed(double log_p, int df) {
  return chi_square_needed(log_p, df) * (1 - kRelativeMargin) - kAbsoluteMargin;
}

/// A line under the statistic that each number of occupied cells needs to reach `log_p`, for a
/// test whose null model has at most `n_parameters`.
Bar bar_for(double log_p, int n_parameters) {
  if (log_p >= 0) return {-1, 0};
  const int most_df = 9 - n_parameters;
  const double per_cell =
      (chi_square_needed(log_p, most_df) - chi_square_needed(log_p, 1)) / (most_df - 1);
  double base = std::numeric_limits<double>::infinity();
  for (int df = 1; df <= most_df; ++df) {
    base = std::min(base, safely_needed(log_p, df) - per_cell * (df + n_parameters));
  }
  return {static_cast<float>(base), static_cast<float>(per_cell)};
}

Screen screen_for(const std::deque<Ranking>& rankings) {
  if (rankings.empty()) throw std::invalid_argument("A pair scan needs a ranking.");
  const Test test = rankings.front().test();
  const bool has_conditional = rankings.size() == 2 && rankings[1].test() == Test::kConditional;
  if (test == Test::kInteraction && has_conditional) return Screen::kInteractionOrConditional;
  if (rankings.size() > 1) throw std::invalid_argument("No screen covers these tests together.");
  switch (test) {
    case Test::kJoint:
      return Screen::kJoint;
    case Test::kInformation:
      return Screen::kInformation;
    case Test::kPattern:
      return Screen::kPattern;
    case Test::kConditional:
      return Screen::kConditional;
    case Test::kInteraction:
      break;
  }
  return Screen::kInteractionOrConditional;
}

}  // namespace

ScreenBars::ScreenBars(const std::deque<Ranking>& rankings)
    : rankings_(&rankings), screen_(screen_for(rankings)), refresh_below_(rankings.size(), 1) {}

const Bars& ScreenBars::current() {
  for (std::size_t i = 0; i < refresh_below_.size(); ++i) {
    const Ranking& ranking = (*rankings_)[i];
    const double cut = ranking.cut();
    if (cut >= refresh_below_[i]) continue;
    refresh_below_[i] = cut == 0 ? 0 : cut * 1.005 - 0.05;
    switch (ranking.test()) {
      case Test::kJoint:
        bars_.joint = bar_for(cut, 1);
        break;
      case Test::kInformation:
        bars_.joint = {static_cast<float>(safely_needed(cut, 8)), 0};
        break;
      case Test::kPattern:
        bars_.joint = bar_for(cut < 0 ? cut - std::log(kGeneralPenalty) : 0, 1);
        bars_.trend = static_cast<float>(safely_needed(cut - std::log(kTrendPenalty), 1));
        break;
      case Test::kConditional:
        bars_.conditional = bar_for(cut, 3);
        break;
      case Test::kInteraction:
        bars_.interaction = bar_for(cut, 5);
        break;
    }
  }
  return bars_;
}

}  // namespace swarmomics
