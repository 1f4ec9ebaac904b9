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

/// Lists are padded with a row of zeros to a multiple of this.
constexpr std::size_t kRowListStep = 4;

struct RowList {
  const RowOffset* offsets;
  std::size_t size;
};

/// A feature's levels with the commonest first, and the others in cyclic order.
std::array<Level, kLevels> levels_from_commonest(const Margins& margins);

/// All of a set but its last member, as a list of samples for each of its cells. The cells spell
/// `levels_from_commonest()` in base 3. Cell 0 is not listed, as the partners' margins give its
/// counts. If the data has missing calls, a last list holds the samples that lack any member.
struct Anchor {
  FeatureSet members;
  std::size_t n_cells = 0;
  std::size_t n_lists = 0;     // In each block.
  std::vector<float> margins;  // By [is_case][cell].
  std::vector<RowOffset> offsets;
  std::vector<RowList> all_lists;  // They point into `offsets`.

  // Only for an anchor of one feature, by cell.
  std::array<float, kLevels> odds{};
  std::array<float, kLevels> weights{};  // `deviance_ratio()` over the odds.
  std::array<std::array<float, kLevels>, kPatterns.size()> codings{};

  const RowList* lists(std::size_t block) const { return &all_lists[block * n_lists]; }
};

}  // namespace swarmomics
