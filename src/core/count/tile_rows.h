#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/aligned.h"
#include "core/data/bits.h"
#include "core/data/sample_layout.h"

namespace swarmomics {

constexpr std::size_t kPartnersPerLane = 32;

/// The vectors that hold one cell's counts for a whole tile, at 16 bits a partner.
constexpr std::size_t kCountVectors = 16;

/// Planes are stored in twos, so that a row that is fetched for one brings the other's along.
constexpr std::size_t kPlanesPerRow = 2;

/// Planes of bits for up to 32 x `lanes` partners, stored as one vector a sample. Position p is in
/// lane p % lanes, at slot p / lanes. Even slots are the low 16 bits.
class TileRows {
 public:
  TileRows() = default;

  /// `bits_of(position, plane, word)` gives 64 samples, in the words of `blocks`.
  template <typename BitsOf>
  TileRows(const std::vector<Block>& blocks, std::size_t n_planes, std::size_t size,
           std::size_t lanes, BitsOf bits_of)
      : size_(size), n_planes_(n_planes) {
    std::size_t n_words = 0;
    for (const Block& block : blocks) {
      has_longer_next_.push_back(&block != &blocks.back() &&
                                 (&block)[1].n_samples >= block.n_samples);
      for (std::size_t plane = 0; plane < n_planes; ++plane)
        starts_.push_back(n_words + start_of(plane, block, lanes));
      n_words += start_of(divide_up(n_planes, kPlanesPerRow) * kPlanesPerRow, block, lanes);
    }
    words_ = AlignedArray<std::uint32_t>(n_words);
    for (std::size_t index = 0; index < starts_.size(); ++index) {
      fill(blocks[index / n_planes], lanes, words_.data() + starts_[index],
           [&](std::size_t position, std::size_t word) {
             return bits_of(position, index % n_planes, word);
           });
    }
  }

  std::size_t size() const { return size_; }
  std::size_t n_planes() const { return n_planes_; }

  const std::uint32_t* rows(std::size_t block, std::size_t plane) const {
    return words_.data() + starts_[block * n_planes_ + plane];
  }

  /// Those of the next block, if it is at least as long. Otherwise the block's own.
  const std::uint32_t* rows_after(std::size_t block, std::size_t plane) const {
    return rows(has_longer_next_[block] != 0 ? block + 1 : block, plane);
  }

 private:
  // An extra row of zeros pads the lists.
  static std::size_t start_of(std::size_t plane, const Block& block, std::size_t lanes) {
    const std::size_t within = plane % kPlanesPerRow;
    return ((plane - within) * (block.n_samples + 1) + within) * lanes;
  }

  template <typename BitsOf>
  void fill(const Block& block, std::size_t lanes, std::uint32_t* rows, BitsOf bits_of) const {
    const std::size_t row_size = kPlanesPerRow * lanes;
    for (std::size_t word = 0; word < block.n_words; ++word, rows += kWordBits * row_size) {
      const std::size_t n_rows = std::min(kWordBits, block.n_samples - word * kWordBits);
      for (std::size_t lane = 0; lane < std::min(lanes, size_); ++lane) {
        std::array<std::uint64_t, kPartnersPerLane> bits{};
        for (std::size_t slot = 0; slot * lanes + lane < size_; ++slot) {
          bits[slot / 2 + slot % 2 * kCountVectors] =
              bits_of(slot * lanes + lane, block.first_word + word);
        }
        transpose_bits<kPartnersPerLane, std::uint64_t>(bits.data());
        for (std::size_t i = 0; i < n_rows; ++i)
          rows[i * row_size + lane] = static_cast<std::uint32_t>(bits[i % 32] >> (i & 32));
      }
    }
  }

  std::size_t size_ = 0;
  std::size_t n_planes_ = 0;
  std::vector<std::size_t> starts_;
  std::vector<std::uint8_t> has_longer_next_;
  AlignedArray<std::uint32_t> words_;
};

}  // namespace swarmomics
