#include "core/quantitative/screen.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {
namespace {

// The root of a sum of squares is the length of a projection of the trait. Along that one
// direction, independent rounding errors sum to more than this many steps with a chance under 1e-6
// (Hoeffding 1963), whatever the number of samples.
constexpr double kRoundingMargin = 2.63;

}  // namespace

Rounding::Rounding(const Trait& trait) : step(rounding_step(trait.values.size())) {
  // The long shortlist that covariates need sets low bars, which a wide margin would blur.
  if (trait.covariates.n_columns > 0) step *= 0.6;
  const TraitValues& values = trait.values;
  // Outliers must not make more levels than are quick to count, nor sums that a float rounds.
  constexpr double kMostSteps = 400;
  constexpr double kLargestSum = 1.6e7;
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  step = std::max({step, (*highest - *lowest) / kMostSteps,
                   -*lowest * static_cast<double>(values.size()) / kLargestSum});
  mean = -*lowest / step;
}

PartnerSummary summarise_means(const BitPlanes& planes, Feature feature, const Trait& trait,
                               const Rounding& rounding) {
  const Feature digit = planes.first_digit(feature);
  const Margins& margins = planes.margins(digit);
  PartnerSummary summary{};
  for (std::size_t level = 0; level < kLevels; ++level) {
    const Cell& cell = margins.weights[level];
    if (!cell.is_empty())
      summary[kLevelEffects + level] =
          static_cast<float>(cell[kSum] / cell[kSamples] - rounding.mean);
  }
  if (margins.sizes[kMissing] == 0) return summary;
  double squares = 0;
  for (const Block& block : planes.layout().blocks()) {
    for (std::size_t word = 0; word < block.n_words; ++word) {
      std::uint64_t missing = planes.feature(digit)[block.first_word + word].at(kMissing);
      for (; missing != 0; missing &= missing - 1) {
        const std::size_t i = word * kWordBits + __builtin_ctzll(missing);
        if (i >= block.n_samples) break;
        const double value = trait.values[planes.layout().samples()[block.first_sample + i].index];
        squares += value * value;
      }
    }
  }
  summary[kMissingSquares] = static_cast<float>(squares / (rounding.step * rounding.step));
  return summary;
}

MeansScreen::MeansScreen(const BitPlanes& planes, const Kernel& kernel, const Trait& trait,
                         const Rounding& rounding)
    : planes_(planes), kernel_(kernel), trait_(trait), rounding_(rounding) {
  job_.n_samples = static_cast<float>(trait.values.size());
  job_.mean = static_cast<float>(rounding.mean);
  job_.variance = static_cast<float>(1 / (rounding.step * rounding.step));
}

void MeansScreen::prepare(std::size_t index, const Anchor& anchor, const Bars& /*bars*/) {
  anchors_.resize(std::max(anchors_.size(), index + 1));
  AnchorMeans& known = anchors_[index];
  known.squares = job_.n_samples * job_.variance;
  PartnerSummary own{};
  for (const Feature member : anchor.members) {
    own = summarise_means(planes_, member, trait_, rounding_);
    known.squares -= own[kMissingSquares];
  }
  const std::array<Level, kLevels> levels =
      levels_from_commonest(planes_.margins(anchor.members[0]));
  known.own_squares = 0;
  for (std::size_t cell = 0; cell < kLevels; ++cell) {
    const float effect = own[kLevelEffects + levels[cell]];
    known.means[cell] = job_.mean + effect;
    known.own_squares += anchor.margins[cell] * effect * effect;
    for (std::size_t i = 0; i < kPatterns.size(); ++i)
      known.codings[i][cell] = static_cast<float>(kPatterns[i].first[levels[cell]]);
  }

  // The margin is added to a root. This line lies above that, and touches it near the usual bars.
  const double usual_root =
      std::sqrt(10 + static_cast<double>((planes_.most_levels() - 1) * anchor.n_cells)) /
      rounding_.step;
  job_.factor = static_cast<float>(1.001 + kRoundingMargin / usual_root);
  job_.addend = static_cast<float>(kRoundingMargin * (kRoundingMargin + usual_root));
}

void MeansScreen::run(std::size_t index, const ScreenJob& job,
                      std::vector<std::uint32_t>& survivors) {
  static_cast<ScreenJob&>(job_) = job;
  job_.anchor_means = &anchors_[index];
  kernel_.screen_means(job_, survivors);
}

}  // namespace swarmomics
