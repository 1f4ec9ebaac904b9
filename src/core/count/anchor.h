#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/tile.h"

namespace swarmomics {

/// A row's place in its block, in steps of 8 bytes: the largest that x86 scales for free.
using RowOffset = std::uint16_t;
constexpr std::size_t kWordsPerOffset = 2;

constexpr std::size_t offsets_per_row(std::size_t lanes) {
  return kPlanesPerRow * lanes / kWordsPerOffset;
}

/// Lists are padded with a row of zeros to a multiple of this.
constexpr std::size_t kRowListStep = 4;

struct RowList {
  const RowOffset* offsets;
  std::size_t size;
};

/// A feature's levels with the commonest first, and the others in cyclic order.
std::array<Level, kLevels> levels_from_commonest(const Margins& margins);

/// Features that are counted against a tile together, as lists of samples. Their cells spell
/// `levels_from_commonest()` in base 3.
///
/// An anchor lists each cell but cell 0, whose counts follow from the partners' margins. If the
/// data has missing calls, a last list holds the samples that lack a member.
///
/// One that extends a base anchor by a feature lists only that feature's `counted_levels()`, within
/// each of the base's cells. The base's counts give the rest, and many extensions share them.
struct Anchor {
  FeatureSet members;
  std::size_t n_cells = 0;
  std::size_t n_lists = 0;     // In each block.
  std::vector<float> margins;  // By [channel][cell].
  std::vector<RowOffset> offsets;
  std::vector<RowList> all_lists;  // They point into `offsets`.

  const RowList* lists(std::size_t block) const { return &all_lists[block * n_lists]; }
};

}  // namespace swarmomics
