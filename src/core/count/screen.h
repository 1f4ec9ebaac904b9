#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/count/anchor.h"
#include "core/count/flights.h"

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

/// One anchor against one tile, with `counts` by [tally][list][plane].
struct ScreenJob {
  Bars bars;
  const Terms* terms;  // Null if the tallies are plain.
  const Tile* tile;
  const Anchor* anchor;
  const std::uint32_t* counts;
  std::size_t first_partner;
  std::size_t wide_levels;  // Of each member, if they are wide features. Otherwise 0.

  // Above order 2, the anchor extends this one.
  const Anchor* base;
  const std::uint32_t* base_counts;

  // Above order 2, the screen can also keep each partner that may have the highest joint
  // statistic less occupied cells. `best` is then a lower bound on that, which the screen raises.
  float* best;
  const Feature* partners;  // The tile's.
};

/// Rules out the sets of a job that cannot clear any bar. Use one in each thread.
class Screen {
 public:
  virtual ~Screen() = default;

  /// Sees each anchor once, before the jobs that name it by `index`.
  virtual void prepare(std::size_t index, const Anchor& anchor, const Bars& bars) = 0;

  /// Appends the positions in the tile that may clear a bar, and perhaps some that the job does not
  /// ask for.
  virtual void run(std::size_t index, const ScreenJob& job,
                   std::vector<std::uint32_t>& survivors) = 0;
};

}  // namespace swarmomics
