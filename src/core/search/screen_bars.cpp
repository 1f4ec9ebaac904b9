#include "core/search/screen_bars.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "core/stats/distributions.h"

namespace swarmomics {
namespace {

double safely_needed(double log_p, int df) {
  double needed = chi_square_needed(log_p, df);
  allow_for_rounding(needed);
  return needed;
}

/// A line under the statistic that reaches `log_p` on 1 to `most_df` degrees of freedom. That curve
/// bends one way, so the chord of its ends, lowered for its middle, stays under it.
Bar bar_for(double log_p, int most_df) {
  if (log_p >= 0) return {-1, 0};
  const double least = safely_needed(log_p, 1);
  const double per_df = (safely_needed(log_p, most_df) - least) / (most_df - 1);
  double base = least - per_df;
  // Above about p = 0.5 it bends the other way.
  for (int df = 2; df < most_df && log_p > -2; ++df)
    base = std::min(base, safely_needed(log_p, df) - per_df * df);
  return {static_cast<float>(base), static_cast<float>(per_df)};
}

Bar flat_bar(double log_p, int df) { return {static_cast<float>(safely_needed(log_p, df)), 0}; }

}  // namespace

ScreenBars::ScreenBars(const Rankings& rankings, std::size_t order, std::size_t n_levels)
    : rankings_(rankings), order_(order), n_levels_(n_levels), refresh_below_(rankings.size(), 1) {}

const Bars& ScreenBars::current() {
  for (std::size_t i = 0; i < rankings_.size(); ++i) {
    if (rankings_[i]->cut() < refresh_below_[i]) refresh();
  }
  return bars_;
}

void ScreenBars::refresh() {
  std::map<Test, double> weakest_cuts;
  const auto admit = [&](Test test, double cut) {
    double& weakest = weakest_cuts.try_emplace(test, cut).first->second;
    weakest = std::max(weakest, cut);
  };
  for (std::size_t i = 0; i < rankings_.size(); ++i) {
    const double cut = rankings_[i]->cut();
    refresh_below_[i] = cut == 0 ? 0 : cut * 1.005 - 0.05;
    admit(rankings_[i]->test(), cut);
    if (rankings_[i]->test() == Test::kPattern) {
      admit(Test::kJoint, cut < 0 ? cut - std::log(kGeneralPenalty) : 0);
    }
  }

  const auto n_cells = static_cast<int>(cells_of_order(order_, n_levels_));
  for (const auto& [test, cut] : weakest_cuts) {
    switch (test) {
      case Test::kJoint:
        bars_.joint = bar_for(cut, n_cells - 1);
        break;
      case Test::kConditional:
        bars_.conditional = bar_for(cut, n_cells - n_cells / static_cast<int>(n_levels_));
        break;
      case Test::kInteraction:
        bars_.interaction = bar_for(cut, static_cast<int>(cells_of_order(order_, n_levels_ - 1)));
        break;
      case Test::kPattern:
        bars_.trend = flat_bar(cut - std::log(kTrendPenalty), 1);
        break;
      case Test::kInformation:
        bars_.information = flat_bar(cut, static_cast<int>(cells_of_order(order_)) - 1);
        break;
      case Test::kRescaled:
        throw std::invalid_argument("No screen bounds this test.");
    }
  }
}

}  // namespace swarmomics
