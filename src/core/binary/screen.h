#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/count/kernel.h"
#include "core/data/patterns.h"

namespace swarmomics {

/// The most that a cell's deviance from `odds` can exceed Pearson's distance by: from 1.39 at even
/// odds, to 2. It is reached when the cell holds only the commoner class.
double deviance_ratio(double odds);

/// A partner's summary has, for each level, its odds ratio against all samples, and the inverse of
/// that times the most that it can raise `deviance_ratio()` by.
constexpr std::size_t kOddsRatios = 0;
constexpr std::size_t kOddsWeights = kLevels;
PartnerSummary summarise_odds(const BitPlanes& planes, Feature partner);

/// A cell's deviance from `share` is at most n d^2 min(most, at_zero + slope d + bend d^2), where
/// its own share of cases is `share` + d.
struct DevianceCurve {
  DevianceCurve(double controls, double cases);

  float share;
  float odds;
  float at_zero;
  float slope;
  float bend;
  float most;
};

/// What the screens know of an anchor, by cell.
struct AnchorOdds {
  std::vector<DevianceCurve> curves;  // Where the screen of sets needs them.

  // For an anchor of one feature.
  std::array<float, kLevels> odds{};
  std::array<float, kLevels> weights{};  // `deviance_ratio()` over the odds.
  std::array<std::array<float, kLevels>, kPatterns.size()> codings{};
};

struct OddsJob : ScreenJob {
  const AnchorOdds* anchor_odds;
  float odds;  // Of being a case, over all samples.
  float inverse_odds;
  float weight;  // `deviance_ratio()` over the odds.
};

/// One pair against a tile of outcomes.
struct OutcomeJob {
  std::size_t n_lists;  // Of each feature.
  std::size_t n_blocks;
  std::size_t n_outcomes;
  std::size_t capacity;

  /// The cases in the cells that both features list, by [block][first's list][second's list], and
  /// how many are expected there.
  const std::uint32_t* counts;
  float expected[9];

  /// The samples in each of the pair's cells. With covariates, as many as would give its variance.
  float totals[9];

  // These have a value for each outcome, and further rows at multiples of `capacity`.
  const float* first_excesses;   // Of cases, at its three levels.
  const float* second_excesses;  // In each of its lists.
  const float* bars;             // `Bar::base`, then `Bar::per_df`.

  float share;  // Of cases among all samples.
  float df;
  bool bounds_deviance;  // Of leaving either member out, rather than Pearson's joint statistic.
  float deviance_ratio;  // At that share, or else 1.
};

struct OutcomeSurvivor {
  std::uint32_t outcome;
  float controls[9];
  float cases[9];
};

/// Compiled for each kernel, from the sources in binary/kernel.
struct BinaryScreens {
  void (*pairs)(const OddsJob& job, std::vector<std::uint32_t>& survivors);
  void (*sets)(const OddsJob& job, std::vector<std::uint32_t>& survivors);
  void (*outcomes)(const OutcomeJob& job, std::vector<OutcomeSurvivor>& survivors);
};

class OddsScreen final : public Screen {
 public:
  OddsScreen(const BitPlanes& planes, const Kernel& kernel);

  void prepare(std::size_t index, const Anchor& anchor, const Bars& bars) override;
  void run(std::size_t index, const ScreenJob& job, std::vector<std::uint32_t>& survivors) override;

 private:
  const BitPlanes& planes_;
  const BinaryScreens& screens_;
  std::vector<AnchorOdds> anchors_;
  OddsJob job_{};
};

}  // namespace swarmomics
