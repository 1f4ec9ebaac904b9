#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/binary/screen.h"
#include "core/count/anchor_builder.h"
#include "core/count/locate.h"

namespace swarmomics {

/// Outcomes as the planes of a tile, and what all of them expect of each sample.
struct OutcomeTile {
  /// As for `scan_outcomes()`.
  OutcomeTile(const BitPlanes& outcomes, const std::vector<double>& risks, std::size_t lanes);

  std::size_t size;
  std::size_t capacity;  // Of all planes.
  TileRows rows;
  double share;  // Of cases.

  /// With covariates: each sample's risk, and its variance as a number of samples at `share`. By
  /// block, with a last row of zeros.
  std::vector<std::vector<TwoDoubles>> moments;
  TwoDoubles all_moments = {};
};

/// What is known of a feature's samples: in the cells of its anchor, and then of those that lack
/// it.
struct OutcomeMember {
  Anchor anchor;
  std::array<Level, kLevels> levels;
  std::vector<std::uint64_t> masks;
  std::array<double, kLevels + 1> sizes;
  std::array<TwoDoubles, kLevels + 1> moments;
  std::vector<float> excesses;  // Of cases over those expected, by [cell][outcome].
};

/// Counts pairs under every outcome. Use one in each thread.
class OutcomeCounter {
 public:
  OutcomeCounter(const BitPlanes& planes, const OutcomeTile& tile, const Kernel& kernel);

  void prepare(Feature feature, OutcomeMember& member);

  /// Sets what `job` says of the pair. It holds until the next call of either function.
  void count(const OutcomeMember& first, const OutcomeMember& second, OutcomeJob& job);

 private:
  TwoDoubles sum_moments(std::size_t block, const RowList& list) const;

  const BitPlanes& planes_;
  const OutcomeTile& tile_;
  const Kernel& kernel_;
  std::size_t n_lists_;
  AnchorBuilder builder_;
  AlignedArray<std::uint32_t> counts_;
  std::vector<RowOffset> offsets_;
  std::vector<RowList> lists_;
};

}  // namespace swarmomics
