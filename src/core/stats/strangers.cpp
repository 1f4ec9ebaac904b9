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

StrangerScreen::StrangerScreen(const SampleBits& bits, double least, const Kernel& kernel,
                               Executor& executor)
    : bits_(bits),
      kernel_(kernel),
      n_words_(std::min(bits.n_words(), SampleLayout::kMaxBlockSamples / kWordBits / 2)),
      block_{0, 2 * n_words_ * kWordBits, 0, 2 * n_words_, {}},
      tiles_(divide_up(bits.n_samples(), kPlanesPerRow * plane_size())) {
  executor.run(tiles_.size(), [&](std::size_t tile, std::size_t) {
    const auto bits_of = [&](std::size_t position, std::size_t plane, std::size_t word) {
      const std::size_t sample = (kPlanesPerRow * tile + plane) * plane_size() + position;
      if (sample >= bits.n_samples()) return std::uint64_t{0};
      return bits.plane(sample, word < n_words_ ? Plane::kZeros : Plane::kTwos)[word % n_words_];
    };
    tiles_[tile] = TileRows({block_}, kPlanesPerRow, plane_size(), kernel.lanes, bits_of);
  });
  for (std::size_t sample = 0; sample < bits.n_samples(); ++sample)
    most_.push_back(most_opposite(sample, least));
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
                                                                   std::size_t end) const {
  std::vector<RowOffset> offsets((end - first) * (n_words_ * kWordBits + kListSlack));
  RowOffset* free = offsets.data();
  std::vector<RowList> lists;
  std::vector<std::uint64_t> opposites(2 * n_words_);
  for (std::size_t one = first; one < end; ++one) {
    std::copy_n(bits_.plane(one, Plane::kTwos), n_words_, opposites.data());
    std::copy_n(bits_.plane(one, Plane::kZeros), n_words_, opposites.data() + n_words_);
    append_list(kernel_, opposites.data(), opposites.data(), block_, free, lists);
  }

  const std::size_t lanes = kernel_.lanes;
  std::vector<std::vector<std::uint32_t>> found(end - first);
  AlignedArray<std::uint32_t> counts(kPlanesPerRow * kCountVectors * lanes);
  for (std::size_t tile = 0, start = 0; start < end;
       ++tile, start += kPlanesPerRow * plane_size()) {
    for (std::size_t one = std::max(first, start + 1); one < end; ++one) {
      kernel_.count_lists(tiles_[tile], 0, &lists[one - first], 1, counts.data());
      for (std::size_t v = 0; v < kPlanesPerRow * kCountVectors; ++v) {
        const std::uint32_t* vector = counts.data() + v * lanes;
        if (!has_count_within(vector, lanes, most_[one])) continue;
        for (std::size_t k = 0; k < 2 * lanes; ++k) {
          const std::size_t other = start + (2 * v + k % 2) * lanes + k / 2;
          const std::uint32_t count = vector[k / 2] >> k % 2 * 16 & 0xFFFF;
          if (count <= most_[one] && other < one && count <= most_[other])
            found[one - first].push_back(static_cast<std::uint32_t>(other));
        }
      }
    }
  }
  return found;
}

}  // namespace swarmomics
