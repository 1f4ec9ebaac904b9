#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/aligned.h"
#include "core/data/bit_planes.h"
#include "core/data/patterns.h"

namespace swarmomics {

constexpr std::size_t kPartnersPerLane = 32;

/// The vectors that hold one cell's counts for a whole tile, at 16 bits a partner.
constexpr std::size_t kCountVectors = 16;

/// The levels that a tile holds: the margins give level 0, and missing calls are one more level.
inline std::size_t counted_levels(const BitPlanes& planes) { return planes.has_missing() ? 3 : 2; }

/// One sample's worth of the overall odds keeps a level with one class, or none, finite.
double smoothed_odds(const Margins& margins, std::size_t level, double overall_odds);

/// The most that a cell's deviance from `odds` can exceed Pearson's distance by: from 1.39 at even
/// odds, to 2. It is reached when the cell holds only the commoner class.
double deviance_ratio(double odds);

/// Up to 32 x `lanes` partners, stored as one vector a sample for each of the levels 1, 2 and
/// missing. Position p is in lane p % lanes, at slot p / lanes. Even slots are the low 16 bits.
class Tile {
 public:
  Tile() = default;
  Tile(const BitPlanes& planes, const Feature* partners, std::size_t size, std::size_t lanes);

  std::size_t size() const { return size_; }
  std::size_t n_planes() const { return n_planes_; }

  const std::uint32_t* rows(std::size_t block, std::size_t plane) const {
    return rows_.data() + row_starts_[block * n_planes_ + plane];
  }

  // Each of these has one value a partner. Odds ratios are against all samples. A weight is the
  // inverse of one, times the most that it can raise `deviance_ratio()` by.
  const float* margins(std::size_t is_case, std::size_t plane) const {
    return summary(kMargins + is_case * kLevels + plane);
  }
  const float* odds_ratios(std::size_t level) const { return summary(kOddsRatios + level); }
  const float* weights(std::size_t level) const { return summary(kWeights + level); }

 private:
  enum Summary : std::size_t { kMargins = 0, kOddsRatios = 6, kWeights = 9, kSummaries = 12 };

  const float* summary(std::size_t which) const { return summaries_.data() + which * capacity_; }
  void fill_rows(const BitPlanes& planes, const Feature* partners, std::size_t lanes);
  void fill_summaries(const BitPlanes& planes, const Feature* partners);

  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t n_planes_ = 0;
  std::vector<std::size_t> row_starts_;
  AlignedArray<std::uint32_t> rows_;
  AlignedArray<float> summaries_;
};

}  // namespace swarmomics
