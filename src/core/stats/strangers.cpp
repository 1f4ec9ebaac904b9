#include "core/stats/strangers.h"

#include <algorithm>
#include <bitset>
#include <cstring>

#include "core/count/anchor_builder.h"

namespace swarmomics {
namespace {

using Plane = SampleBits::Plane;

/// Whether any of the 16-bit counts is at most `most`.
bool has_count_within(const std::uint32_t* counts, std::size_t n_words, std::uint16_t most) {
  using Counts = std::int16_t __attribute__((vector_size(16)));
  Counts found = {};
  for (std::size_t word = 0; word < n_words; word += sizeof(Counts) / sizeof *counts) {
    Counts some;
    std::memcpy(&some, counts + word, sizeof some);
    found |= some <= static_cast<std::int16_t>(most);
  }
  std::uint64_t halves[2];
  std::memcpy(halves, &found, sizeof halves);
  return (halves[0] | halves[1]) != 0;
}

}  // namespace

StrangerScreen::StrangerScreen(const SampleBits& bits, const Kernel& kernel, Executor& executor)
    : bits_(bits),
      kernel_(kernel),
      n_words_(std::min(bits.n_words(), SampleLayout::kMaxBlockSamples / kWordBits / 2)),
      tiles_(divide_up(bits.n_samples(), tile_size())) {
  executor.run(tiles_.size(), [&](std::size_t tile, std::size_t) { fill_tile(tile); });
}

// A row for each SNP's zeros, one for each SNP's twos, and one of nothing. Bit b of lane l is
// sample 32 l + b.
void StrangerScreen::fill_tile(std::size_t tile) {
  const std::size_t lanes = kernel_.lanes;
  tiles_[tile] = AlignedArray<std::uint32_t>((2 * n_words_ * kWordBits + 1) * lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const std::size_t first = tile * tile_size() + lane * kPartnersPerLane;
    for (std::size_t word = 0; word < 2 * n_words_; ++word) {
      const Plane plane = word < n_words_ ? Plane::kZeros : Plane::kTwos;
      std::uint64_t square[kPartnersPerLane] = {};
      for (std::size_t i = 0; i < kPartnersPerLane && first + i < bits_.n_samples(); ++i)
        square[i] = bits_.plane(first + i, plane)[word % n_words_];
      transpose_bits<kPartnersPerLane, std::uint64_t>(square);
      std::uint32_t* rows = tiles_[tile].data() + word * kWordBits * lanes + lane;
      for (std::size_t i = 0; i < kWordBits; ++i)
        rows[i * lanes] = static_cast<std::uint32_t>(square[i % 32] >> (i & 32));
    }
  }
}

// Strangers are opposite at half the square of the share of heterozygotes, and relatives at about
// 1 - 4 `least` times that.
std::uint16_t StrangerScreen::most_opposite(std::size_t sample, double least) const {
  const auto count = [&](Plane plane) {
    std::size_t sum = 0;
    for (std::size_t word = 0; word < n_words_; ++word)
      sum += std::bitset<kWordBits>(bits_.plane(sample, plane)[word]).count();
    return static_cast<double>(sum);
  };
  const double ones = count(Plane::kOnes);
  const double n_called = std::max(1.0, ones + count(Plane::kZeros) + count(Plane::kTwos));
  return static_cast<std::uint16_t>(std::max(1 - 2.2 * least, 0.5) * ones * ones / (2 * n_called) +
                                    1);
}

std::vector<std::vector<std::uint32_t>> StrangerScreen::candidates(std::size_t first,
                                                                   std::size_t end,
                                                                   double least) const {
  const Block block{0, 2 * n_words_ * kWordBits, 0, 2 * n_words_, {}};
  std::vector<RowOffset> offsets((end - first) * (n_words_ * kWordBits + kListSlack));
  RowOffset* free = offsets.data();
  std::vector<RowList> lists;
  std::vector<std::uint16_t> most;
  std::vector<std::uint64_t> opposites(2 * n_words_);
  for (std::size_t one = first; one < end; ++one) {
    std::copy_n(bits_.plane(one, Plane::kTwos), n_words_, opposites.data());
    std::copy_n(bits_.plane(one, Plane::kZeros), n_words_, opposites.data() + n_words_);
    append_list(kernel_, opposites.data(), opposites.data(), block, free, lists);
    most.push_back(most_opposite(one, least));
  }

  const std::size_t lanes = kernel_.lanes;
  std::vector<std::vector<std::uint32_t>> found(end - first);
  AlignedArray<std::uint32_t> counts(kCountVectors * lanes);
  for (std::size_t start = 0; start < end; start += tile_size()) {
    for (std::size_t i = std::max(first, start + 1) - first; i < found.size(); ++i) {
      kernel_.count_lists(tiles_[start / tile_size()].data(), &lists[i], 1, counts.data(), 0);
      for (std::size_t v = 0; v < kCountVectors; ++v) {
        const std::uint32_t* vector = counts.data() + v * lanes;
        if (!has_count_within(vector, lanes, most[i])) continue;
        for (std::size_t k = 0; k < 2 * lanes; ++k) {
          const std::size_t other = start + k / 2 * kPartnersPerLane + k % 2 * kCountVectors + v;
          if ((vector[k / 2] >> k % 2 * 16 & 0xFFFF) <= most[i] && other < first + i)
            found[i].push_back(static_cast<std::uint32_t>(other));
        }
      }
    }
  }
  return found;
}

}  // namespace swarmomics
