#include "core/count/tile.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace swarmomics {

double smoothed_odds(const Margins& margins, std::size_t level, double overall_odds) {
  return (margins[1][level] + overall_odds / (1 + overall_odds)) /
         (margins[0][level] + 1 / (1 + overall_odds));
}

double deviance_ratio(double odds) {
  const double rarer = std::min(odds, 1.0) / (1 + odds);
  return -2 * (1 - rarer) * std::log1p(-rarer) / rarer;
}

Tile::Tile(const BitPlanes& planes, const Feature* partners, std::size_t size, std::size_t lanes)
    : size_(size),
      capacity_(kPartnersPerLane * lanes),
      n_planes_(counted_levels(planes)),
      summaries_(kSummaries * capacity_) {
  std::size_t n_words = 0;
  for (const Block& block : planes.layout().blocks()) {
    for (std::size_t plane = 0; plane < n_planes_; ++plane) {
      row_starts_.push_back(n_words);
      n_words += (block.n_samples + 1) * lanes;  // The extra row of zeros pads the lists.
    }
  }
  rows_ = AlignedArray<std::uint32_t>(n_words);
  fill_rows(planes, partners, lanes);
  fill_summaries(planes, partners);
}

void Tile::fill_rows(const BitPlanes& planes, const Feature* partners, std::size_t lanes) {
  const std::vector<Block>& blocks = planes.layout().blocks();
  for (std::size_t index = 0; index < row_starts_.size(); ++index) {
    const Block& block = blocks[index / n_planes_];
    const std::size_t level = index % n_planes_ + 1;
    for (std::size_t lane = 0; lane < std::min(lanes, size_); ++lane) {
      for (std::size_t word = 0; word < block.n_words; ++word) {
        std::array<std::uint64_t, kPartnersPerLane> bits{};
        for (std::size_t slot = 0; slot * lanes + lane < size_; ++slot) {
          const LevelWord* words = planes.feature(partners[slot * lanes + lane]);
          bits[slot / 2 + slot % 2 * kCountVectors] = words[block.first_word + word].at(level);
        }
        transpose_bits<kPartnersPerLane, std::uint64_t>(bits.data());
        std::uint32_t* rows = rows_.data() + row_starts_[index] + word * kWordBits * lanes + lane;
        for (std::size_t i = 0; i < std::min(kWordBits, block.n_samples - word * kWordBits); ++i) {
          rows[i * lanes] = static_cast<std::uint32_t>(bits[i % 32] >> (i & 32));
        }
      }
    }
  }
}

void Tile::fill_summaries(const BitPlanes& planes, const Feature* partners) {
  const double overall_odds = planes.layout().odds();
  for (std::size_t position = 0; position < capacity_; ++position) {
    const Margins margins = position < size_ ? planes.margins(partners[position]) : Margins{};
    const auto set = [&](std::size_t which, double value) {
      summaries_.data()[which * capacity_ + position] = static_cast<float>(value);
    };
    for (std::size_t level = 0; level < kLevels; ++level) {
      const double odds_ratio = smoothed_odds(margins, level, overall_odds) / overall_odds;
      set(kMargins + level, margins[0][level + 1]);
      set(kMargins + kLevels + level, margins[1][level + 1]);
      set(kOddsRatios + level, odds_ratio);
      // The log of the ratio changes by at most 0.28 times the log odds.
      const double rise =
          std::min(std::exp(0.28 * std::abs(std::log(odds_ratio))), 2 / deviance_ratio(1));
      set(kWeights + level, rise / odds_ratio);
    }
  }
}

}  // namespace swarmomics
