#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/count/anchor.h"

namespace swarmomics {

constexpr float kUnreachable = std::numeric_limits<float>::max();

/// What a statistic must exceed, as a line in its degrees of freedom.
struct Bar {
  float base = kUnreachable;
  float per_df = 0;

  bool is_set() const { return base != kUnreachable; }
};

/// A set survives a screen if it may clear any of these.
struct Bars {
  Bar joint;
  Bar conditional;
  Bar interaction;
  Bar information;
  Bar trend;
};

/// The screens' reciprocals err by 4e-4. Bars are lowered by this much to cover that.
template <typename Value>
SWARMOMICS_INLINE void allow_for_rounding(Value& statistic) {
  statistic = statistic * 0.998F - 0.05F;
}

/// One anchor against one tile, after `Kernel::count_lists` has filled `counts` by
/// [block][list][plane].
struct ScreenJob {
  Bars bars;
  float odds;  // Of being a case, over all samples.
  float inverse_odds;
  float weight;                // `deviance_ratio()` over the odds.
  std::size_t class_start[3];  // Blocks from `class_start[c]` to `class_start[c + 1]` are class c.
  const float* weights;        // By block; null if each class is one block of weight 1.
  const Tile* tile;
  const Anchor* anchor;
  const std::uint32_t* counts;
  std::size_t first_partner;

  // Above order 2, the anchor extends this one.
  const Anchor* base;
  const std::uint32_t* base_counts;

  // Above order 2, the screen can also keep each partner that may have the highest Pearson
  // statistic less occupied cells. `best` is then a lower bound on that, which the screen raises.
  float* best;
  const Feature* partners;  // The tile's.
};

/// One pair against a tile of outcomes, after `Kernel::count_lists` has filled `counts` with the
/// cases in the cells that both features list, by [block][first's list][second's list].
struct OutcomeJob {
  std::size_t n_lists;
  std::size_t n_blocks;
  std::size_t n_outcomes;
  const std::uint32_t* counts;
  float totals[kLevels][kLevels];  // Of the pair's cells.

  // These have a value for each outcome, and further rows at multiples of `stride`.
  const float* first_cases;   // At its three levels.
  const float* second_cases;  // In each of its lists.
  const float* bars;          // `Bar::base`, then `Bar::per_df`.
  std::size_t stride;

  float share;           // Of cases among all samples.
  float deviance_ratio;  // At that share.
  float df;
  bool bounds_deviance;  // Of leaving either member out, rather than Pearson's joint statistic.
};

struct OutcomeSurvivor {
  std::uint32_t position;
  float cases[kLevels][kLevels];
};

}  // namespace swarmomics
