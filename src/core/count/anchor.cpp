#include "core/count/anchor.h"

#include <algorithm>
#include <cstring>

#include "core/count/count_table.h"

namespace swarmomics {
namespace {

constexpr std::size_t kMostLists = kMaxCells / kLevels + 1;

/// Each bit of a byte as a byte of its own, in memory order.
const std::array<std::uint64_t, 256> kBytesOfBits = []() noexcept {
  std::array<std::uint64_t, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    std::array<std::uint8_t, 8> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = bits >> i & 1;
    std::memcpy(&table[bits], bytes.data(), bytes.size());
  }
  return table;
}();

}  // namespace

std::array<Level, kLevels> levels_from_commonest(const Margins& margins) {
  Level commonest = 0;
  for (Level level = 1; level < kLevels; ++level) {
    if (margins[0][level] + margins[1][level] > margins[0][commonest] + margins[1][commonest]) {
      commonest = level;
    }
  }
  return {commonest, static_cast<Level>((commonest + 1) % kLevels),
          static_cast<Level>((commonest + 2) % kLevels)};
}

void AnchorBuilder::build(const FeatureSet& members, Anchor& anchor) {
  anchor.members = members;
  anchor.n_cells = cells_of_order(members.size());
  anchor.n_lists = anchor.n_cells - (planes_->has_missing() ? 0 : 1);
  anchor.margins.assign(2 * anchor.n_cells, 0);
  anchor.all_lists.clear();
  const SampleLayout& layout = planes_->layout();
  anchor.offsets.resize(layout.samples().size() +
                        layout.blocks().size() * anchor.n_lists * kRowListStep);
  RowOffset* free = anchor.offsets.data();
  for (const Block& block : layout.blocks()) list_block(block, anchor, free);
  if (members.size() == 1) summarise_feature(anchor);
}

// Eight samples at a time, as the bytes of a word. No code exceeds 243, so none carries.
void AnchorBuilder::code_samples(const FeatureSet& members, const Block& block,
                                 std::uint8_t* codes) const {
  std::array<std::array<Level, kLevels>, kMaxOrder> levels{};
  for (std::size_t k = 0; k < members.size(); ++k) {
    levels[k] = levels_from_commonest(planes_->margins(members[k]));
  }
  const std::uint64_t n_cells = cells_of_order(members.size());
  for (std::size_t word = 0; word < block.n_words; ++word) {
    std::array<std::uint64_t, 8> eights{};
    std::uint64_t lacking = 0;
    for (std::size_t k = 0; k < members.size(); ++k) {
      const LevelWord& bits = planes_->feature(members[k])[block.first_word + word];
      const std::uint64_t second = bits.at(levels[k][1]);
      const std::uint64_t third = bits.at(levels[k][2]);
      lacking |= bits.at(kMissing);
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < 8; ++i) {
        eights[i] = kLevels * eights[i] + kBytesOfBits[second >> 8 * i & 0xFF] +
                    2 * kBytesOfBits[third >> 8 * i & 0xFF];
      }
    }
    for (std::size_t i = 0; lacking != 0; ++i, lacking >>= 8) {
      const std::uint64_t ones = kBytesOfBits[lacking & 0xFF];
      eights[i] = (eights[i] & ~(ones * 0xFF)) | ones * n_cells;
    }
    std::memcpy(codes + word * kWordBits, eights.data(), kWordBits);
  }
}

void AnchorBuilder::list_block(const Block& block, Anchor& anchor, RowOffset*& free) {
  std::array<std::uint8_t, SampleLayout::kMaxBlockSamples> codes;
  code_samples(anchor.members, block, codes.data());

  // An odd number of cache lines keeps the lists' ends from evicting each other.
  const std::size_t stride = (divide_up(block.n_samples + kRowListStep, 32) | 1) * 32;
  scratch_.resize(std::max(scratch_.size(), (anchor.n_cells + 1) * stride));
  std::array<RowOffset*, kMostLists> ends;
  for (std::size_t cell = 0; cell <= anchor.n_cells; ++cell) ends[cell] = &scratch_[cell * stride];
  const std::size_t step = lanes_ / kWordsPerOffset;
  for (std::size_t row = 0; row < block.n_samples; ++row) {
    *ends[codes[row]]++ = static_cast<RowOffset>(row * step);
  }

  for (std::size_t cell = 0; cell <= anchor.n_lists; ++cell) {
    const RowOffset* start = &scratch_[cell * stride];
    const auto size = static_cast<std::size_t>(ends[cell] - start);
    if (cell < anchor.n_cells) {
      anchor.margins[block.is_case * anchor.n_cells + cell] +=
          static_cast<float>(block.weight * static_cast<int>(size));
    }
    if (cell == 0) continue;
    std::fill_n(ends[cell], kRowListStep, static_cast<RowOffset>(block.n_samples * step));
    const std::size_t padded = divide_up(size, kRowListStep) * kRowListStep;
    anchor.all_lists.push_back({free, padded});
    free = std::copy_n(start, padded, free);
  }
}

void AnchorBuilder::summarise_feature(Anchor& anchor) const {
  const Margins& margins = planes_->margins(anchor.members[0]);
  const std::array<Level, kLevels> levels = levels_from_commonest(margins);
  for (std::size_t cell = 0; cell < kLevels; ++cell) {
    const double odds = smoothed_odds(margins, levels[cell], planes_->layout().odds());
    anchor.odds[cell] = static_cast<float>(odds);
    anchor.inverse_odds[cell] = static_cast<float>(1 / odds);
    for (std::size_t i = 0; i < kPatterns.size(); ++i) {
      anchor.codings[i][cell] = static_cast<float>(kPatterns[i].first[levels[cell]]);
    }
  }
}

}  // namespace swarmomics
