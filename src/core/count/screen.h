#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "core/count/tile.h"

namespace swarmomics {

enum class Screen { kJoint, kConditional, kInteractionOrConditional, kPattern, kInformation };

/// What a statistic must exceed. It rises with the occupied cells, as degrees of freedom do.
struct Bar {
  float base = std::numeric_limits<float>::max();
  float per_cell = 0;
};

struct Bars {
  Bar joint;
  Bar conditional;
  Bar interaction;
  float trend = std::numeric_limits<float>::max();
};

/// One anchor against one tile, after `Kernel::count_tile`.
struct ScreenJob {
  Screen screen;
  Bars bars;
  float odds;  // Of being a case, over all samples.
  float inverse_odds;
  std::size_t class_start[3];  // Blocks from `class_start[c]` to `class_start[c + 1]` are class c.
  const float* weights;        // By block.
  const Tile* tile;
  const AnchorSummary* anchor;
  const std::uint32_t* counts;
  std::size_t first_partner;
};

}  // namespace swarmomics
