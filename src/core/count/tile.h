#pragma once

#include <array>
#include <cstddef>
#include <functional>

#include "core/count/tile_rows.h"
#include "core/data/bit_planes.h"

namespace swarmomics {

/// The levels that a tile holds: the margins give level 0, and missing calls are one more level.
inline std::size_t counted_levels(const BitPlanes& planes) {
  return planes.most_levels() - (planes.has_missing() ? 0 : 1);
}

/// What an outcome family's screens need to know of each partner, beyond its margins.
using PartnerSummary = std::array<float, 8>;
using Summarise = std::function<PartnerSummary(Feature)>;

/// Partners, with a plane for each of their `counted_levels()`.
class Tile : public TileRows {
 public:
  Tile() = default;
  Tile(const BitPlanes& planes, const Feature* partners, std::size_t size, std::size_t lanes,
       const Summarise& summarise);

  // Each of these has one value a partner.
  const float* summary(std::size_t which) const { return &values_.data()[which * capacity_]; }
  const float* margins(std::size_t channel, std::size_t plane) const {
    return summary(PartnerSummary().size() + plane * kChannels + channel);
  }

 private:
  std::size_t capacity_ = 0;
  AlignedArray<float> values_;
};

}  // namespace swarmomics
