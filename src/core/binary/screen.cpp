#include "core/binary/screen.h"

#include <algorithm>
#include <cmath>

#include "core/binary/classes.h"

namespace swarmomics {
namespace {

double overall_odds(const BitPlanes& planes) {
  const Cell& totals = planes.layout().totals();
  return totals[kCases] > 0 && totals[kControls] > 0 ? totals[kCases] / totals[kControls] : 1;
}

/// One sample's worth of the overall odds keeps a level with one class, or none, finite.
double smoothed_odds(const Cell& cell, double overall) {
  return (cell[kCases] + overall / (1 + overall)) / (cell[kControls] + 1 / (1 + overall));
}

}  // namespace

double deviance_ratio(double odds) {
  const double rarer = std::min(odds, 1.0) / (1 + odds);
  return -2 * (1 - rarer) * std::log1p(-rarer) / rarer;
}

PartnerSummary summarise_odds(const BitPlanes& planes, Feature partner) {
  const double overall = overall_odds(planes);
  PartnerSummary summary{};
  for (std::size_t level = 0; level < kLevels; ++level) {
    const double ratio = smoothed_odds(planes.margins(partner).weights[level], overall) / overall;
    // The log of `deviance_ratio()` changes by at most 0.28 times the log odds.
    const double rise = std::min(std::exp(0.28 * std::abs(std::log(ratio))), 2 / deviance_ratio(1));
    summary[kOddsRatios + level] = static_cast<float>(ratio);
    summary[kOddsWeights + level] = static_cast<float>(rise / ratio);
  }
  return summary;
}

// The deviance over n d^2 has convex derivatives of even order, so it and its bend are both
// largest where the cell holds one class.
DevianceCurve::DevianceCurve(double controls, double cases) {
  const double p = (cases + 0.25) / (controls + cases + 0.5);
  const double q = 1 - p;
  const double centre = 1 / (p * q);
  const double tangent = (p - q) * centre * centre / 3;
  const double no_cases = -2 * std::log(q) / (p * p);
  const double only_cases = -2 * std::log(p) / (q * q);
  share = static_cast<float>(p);
  odds = static_cast<float>(p / q);
  at_zero = static_cast<float>(centre);
  slope = static_cast<float>(tangent);
  bend = static_cast<float>(std::max((no_cases - centre + tangent * p) / (p * p),
                                     (only_cases - centre - tangent * q) / (q * q)));
  most = static_cast<float>(std::max(no_cases, only_cases));
}

OddsScreen::OddsScreen(const BitPlanes& planes, const Kernel& kernel)
    : planes_(planes), screens_(*kernel.binary) {
  const double odds = overall_odds(planes);
  job_.odds = static_cast<float>(odds);
  job_.inverse_odds = static_cast<float>(1 / odds);
  job_.weight = static_cast<float>(deviance_ratio(odds) / odds);
}

void OddsScreen::prepare(std::size_t index, const Anchor& anchor, const Bars& bars) {
  anchors_.resize(std::max(anchors_.size(), index + 1));
  AnchorOdds& known = anchors_[index];
  if (anchor.members.size() > 1 || planes_.is_wide()) {
    known.curves.clear();
    if (!bars.interaction.is_set() && !bars.conditional.is_set()) return;
    for (std::size_t cell = 0; cell < anchor.n_cells; ++cell) {
      known.curves.emplace_back(anchor.margins[cell], anchor.margins[anchor.n_cells + cell]);
    }
    return;
  }
  const Margins& margins = planes_.margins(anchor.members[0]);
  const std::array<Level, kLevels> levels = levels_from_commonest(margins);
  for (std::size_t cell = 0; cell < kLevels; ++cell) {
    const double odds = smoothed_odds(margins.weights[levels[cell]], overall_odds(planes_));
    known.odds[cell] = static_cast<float>(odds);
    known.weights[cell] = static_cast<float>(deviance_ratio(odds) / odds);
    for (std::size_t i = 0; i < kPatterns.size(); ++i) {
      known.codings[i][cell] = static_cast<float>(kPatterns[i].first[levels[cell]]);
    }
  }
}

void OddsScreen::run(std::size_t index, const ScreenJob& job,
                     std::vector<std::uint32_t>& survivors) {
  static_cast<ScreenJob&>(job_) = job;
  job_.anchor_odds = &anchors_[index];
  (job.base == nullptr && job.wide_levels == 0 ? screens_.pairs : screens_.sets)(job_, survivors);
}

}  // namespace swarmomics
