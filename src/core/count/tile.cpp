#include "core/count/tile.h"

#include <algorithm>
#include <array>

namespace swarmomics {
namespace {

std::size_t counted_levels(const BitPlanes& planes) { return planes.has_missing() ? 3 : 2; }

/// One sample's worth of the overall odds keeps a level with one class, or none, finite.
double smoothed_odds(const Margins& margins, std::size_t level, double overall_odds) {
  return (margins[1][level] + overall_odds / (1 + overall_odds)) /
         (margins[0][level] + 1 / (1 + overall_odds));
}

}  // namespace

Level commonest_level(const Margins& margins) {
  Level commonest = 0;
  for (Level level = 1; level < kLevels; ++level) {
    if (margins[0][level] + margins[1][level] > margins[0][commonest] + margins[1][commonest]) {
      commonest = level;
    }
  }
  return commonest;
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
        for (std::size_t bit = 0; bit * lanes + lane < size_; ++bit) {
          const LevelWord* words = planes.feature(partners[bit * lanes + lane]);
          bits[bit] = words[block.first_word + word].at(level);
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
      set(kInverses + level, 1 / odds_ratio);
    }
  }
}

Anchor::Anchor(const BitPlanes& planes, std::size_t lanes)
    : planes_(&planes), lanes_(lanes), n_lists_(counted_levels(planes)) {
  const std::size_t n_lists = planes.layout().blocks().size() * n_lists_;
  offsets_.resize(planes.layout().samples().size() + n_lists * kRowListStep);
  list_starts_.resize(n_lists + 1);
  counts_ = AlignedArray<std::uint32_t>(n_lists * n_lists_ * kCountVectors * lanes);
}

void Anchor::assign(Feature feature) {
  const Margins& margins = planes_->margins(feature);
  const Level commonest = commonest_level(margins);
  for (std::size_t row = 0; row < kLevels; ++row) {
    const Level level = summary_.levels[row] = static_cast<Level>((commonest + row) % kLevels);
    const double odds = smoothed_odds(margins, level, planes_->layout().odds());
    summary_.margins[0][row] = static_cast<float>(margins[0][level]);
    summary_.margins[1][row] = static_cast<float>(margins[1][level]);
    summary_.odds[row] = static_cast<float>(odds);
    summary_.inverse_odds[row] = static_cast<float>(1 / odds);
    for (std::size_t i = 0; i < kPatterns.size(); ++i) {
      summary_.codings[i][row] = static_cast<float>(kPatterns[i].first[level]);
    }
  }

  const Level listed[] = {summary_.levels[1], summary_.levels[2], kMissing};
  const std::size_t offsets_per_row = lanes_ / kWordsPerOffset;
  const LevelWord* words = planes_->feature(feature);
  std::size_t size = 0;
  std::size_t n_lists = 0;
  for (const Block& block : planes_->layout().blocks()) {
    for (std::size_t list = 0; list < n_lists_; ++list) {
      for (std::size_t word = 0; word < block.n_words; ++word) {
        std::uint64_t samples =
            words[block.first_word + word].at(listed[list]) & samples_in_word(block, word);
        for (; samples != 0; samples &= samples - 1) {
          const std::size_t row = word * kWordBits + __builtin_ctzll(samples);
          offsets_[size++] = static_cast<RowOffset>(row * offsets_per_row);
        }
      }
      while (size % kRowListStep != 0) {
        offsets_[size++] = static_cast<RowOffset>(block.n_samples * offsets_per_row);
      }
      list_starts_[++n_lists] = size;
    }
  }
}

}  // namespace swarmomics
