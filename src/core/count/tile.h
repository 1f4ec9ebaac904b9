#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/aligned.h"
#include "core/data/bit_planes.h"
#include "core/data/patterns.h"

namespace swarmomics {

// The two sides of a pair scan. Both leave one level out, as the margins give its counts, and
// both treat missing calls as a third counted level when the data has any.

constexpr std::size_t kPartnersPerLane = 32;

/// The vectors that hold one cell's counts for a whole tile, at 16 bits a partner.
constexpr std::size_t kCountVectors = 16;

/// A row's place in its block, in steps of 8 bytes: the largest that x86 scales for free.
using RowOffset = std::uint16_t;
constexpr std::size_t kWordsPerOffset = 2;

/// Lists are padded with a row of zeros to a multiple of this.
constexpr std::size_t kRowListStep = 8;

struct RowList {
  const RowOffset* offsets;
  std::size_t size;
};

/// Up to 32 x `lanes` partners, stored as one vector a sample for each of the levels 1, 2 and
/// missing. The partner at position p is bit p / lanes of lane p % lanes.
class Tile {
 public:
  Tile() = default;
  Tile(const BitPlanes& planes, const Feature* partners, std::size_t size, std::size_t lanes);

  std::size_t size() const { return size_; }
  std::size_t n_planes() const { return n_planes_; }

  const std::uint32_t* rows(std::size_t block, std::size_t plane) const {
    return rows_.data() + row_starts_[block * n_planes_ + plane];
  }

  // Each of these has one value a partner. Odds ratios are against all samples.
  const float* margins(std::size_t is_case, std::size_t plane) const {
    return summary(kMargins + is_case * kLevels + plane);
  }
  const float* odds_ratios(std::size_t level) const { return summary(kOddsRatios + level); }
  const float* inverse_odds_ratios(std::size_t level) const { return summary(kInverses + level); }

 private:
  enum Summary : std::size_t { kMargins = 0, kOddsRatios = 6, kInverses = 9, kSummaries = 12 };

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

/// An anchor's own counts and odds. Its commonest level comes first.
struct AnchorSummary {
  Level levels[kLevels];
  float margins[2][kLevels];
  float odds[kLevels];
  float inverse_odds[kLevels];
  float codings[kPatterns.size()][kLevels];  // Each pattern's first coding.
};

/// A feature as lists of the samples at its rarer levels, with room for its counts against a tile.
class Anchor {
 public:
  Anchor(const BitPlanes& planes, std::size_t lanes);

  /// Becomes `feature`, keeping its memory.
  void assign(Feature feature);

  const AnchorSummary& summary() const { return summary_; }

  RowList list(std::size_t block, std::size_t list) const {
    const std::size_t* start = &list_starts_[block * n_lists_ + list];
    return {offsets_.data() + start[0], start[1] - start[0]};
  }

  std::uint32_t* counts(std::size_t block = 0, std::size_t list = 0, std::size_t plane = 0) {
    return counts_.data() + ((block * n_lists_ + list) * n_lists_ + plane) * kCountVectors * lanes_;
  }

 private:
  const BitPlanes* planes_;
  std::size_t lanes_;
  std::size_t n_lists_;
  AnchorSummary summary_{};
  std::vector<RowOffset> offsets_;
  std::vector<std::size_t> list_starts_;
  AlignedArray<std::uint32_t> counts_;
};

/// The level that an anchor leaves unlisted.
Level commonest_level(const Margins& margins);

}  // namespace swarmomics
