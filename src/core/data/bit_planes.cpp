#include "core/data/bit_planes.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace swarmomics {
namespace {

using BitSquare = std::array<std::uint64_t, kWordBits>;

void transpose(std::uint64_t* square) { transpose_bits<kWordBits, std::uint64_t>(square); }

// Outside the kernels, the builtin is a call into the compiler's library.
std::size_t count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

/// Two words a sample, holding the two bits of its code for up to 64 features.
std::vector<std::uint64_t> codes_by_sample(const PackedFeatures& packed, const Feature* columns,
                                           std::size_t n_columns) {
  const std::size_t n_bytes = packed_bytes(packed.n_samples);
  std::vector<std::uint64_t> codes(divide_up(n_bytes, 8) * kWordBits);
  for (std::size_t byte = 0; byte < n_bytes; byte += 8) {
    std::uint64_t* square = &codes[byte * 8];
    for (std::size_t i = 0; i < n_columns; ++i) {
      square[i] = packed.word(columns[i], byte);
    }
    transpose(square);
  }
  return codes;
}

}  // namespace

BitPlanes::BitPlanes(const PackedFeatures& packed, const std::vector<Feature>& columns,
                     std::size_t n_digits, SampleLayout layout, Executor& executor)
    : BitPlanes(columns.size(), n_digits, std::move(layout)) {
  fill(0, packed, columns, executor);
}

BitPlanes::BitPlanes(std::size_t n_columns, std::size_t n_digits, SampleLayout layout)
    : n_digits_(n_digits),
      layout_(std::move(layout)),
      words_(n_columns * layout_.n_words()),
      margins_(n_columns) {
  if (n_digits != 1 && n_digits != 2)
    throw std::invalid_argument("A feature has one digit or two.");
}

void BitPlanes::fill(std::size_t start, const PackedFeatures& packed,
                     const std::vector<Feature>& columns, Executor& executor) {
  if (start + columns.size() > margins_.size()) throw std::out_of_range("There is no more room.");
  for (const Feature column : columns) {
    if (column >= packed.n_features) throw std::out_of_range("A feature is not in the data.");
  }
  for (const Sample& sample : layout_.samples()) {
    if (sample.row >= packed.n_samples) throw std::out_of_range("A sample is not in the data.");
  }
  executor.run(divide_up(columns.size(), kWordBits), [&](std::size_t task, std::size_t) {
    const std::size_t first = task * kWordBits;
    gather(packed, &columns[first], std::min(kWordBits, columns.size() - first), start + first);
  });
  for (std::size_t i = start; i < start + columns.size(); ++i)
    has_missing_ = has_missing_ || margins_[i].sizes[kMissing] > 0;
  wide_levels_.resize(is_wide() ? n_features() : 0);
  for (Feature index = 0; index < wide_levels_.size(); ++index) rank_wide_levels(index);
}

void BitPlanes::rank_wide_levels(Feature index) {
  auto& levels = wide_levels_[index];
  std::size_t n_occurring = 0;
  for (std::size_t digits = 0; digits < kMostLevels; ++digits) {
    WideLevel& level = levels[digits] = {static_cast<Level>(digits), 0, {}};
    for (const Block& block : layout_.blocks()) {
      std::size_t size = 0;
      for (std::size_t word = block.first_word; word < block.first_word + block.n_words; ++word) {
        size += __builtin_popcountll(feature(2 * index)[word].at(digits / kLevels) &
                                     feature(2 * index + 1)[word].at(digits % kLevels));
      }
      level.size += size;
      level.weights.add(block.weights, static_cast<double>(size));
    }
    if (level.size > 0) ++n_occurring;
  }
  std::stable_sort(levels.begin(), levels.end(),
                   [](const WideLevel& a, const WideLevel& b) { return a.size > b.size; });
  most_levels_ = std::max(most_levels_, n_occurring);
}

// Reordering samples between two transposes moves 64 features at a time.
void BitPlanes::gather(const PackedFeatures& packed, const Feature* columns, std::size_t n_columns,
                       std::size_t first) {
  const std::vector<std::uint64_t> codes = codes_by_sample(packed, columns, n_columns);
  for (const Block& block : layout_.blocks()) {
    for (std::size_t word = 0; word < block.n_words; ++word) {
      BitSquare low;
      BitSquare high;
      low.fill(~std::uint64_t{0});
      high.fill(~std::uint64_t{0});
      const Sample* samples = &layout_.samples()[block.first_sample + word * kWordBits];
      for (std::size_t i = 0; i < std::min(kWordBits, block.n_samples - word * kWordBits); ++i) {
        const std::uint64_t* code = &codes[std::size_t{2} * samples[i].row];
        low[i] = code[0] ^ code[1];
        high[i] = ~code[1];
      }
      transpose(low.data());
      transpose(high.data());
      for (std::size_t i = 0; i < n_columns; ++i) {
        words_[(first + i) * layout_.n_words() + block.first_word + word] = {low[i], high[i]};
      }
    }
  }
  for (std::size_t i = 0; i < n_columns; ++i) tally_and_orient(first + i);
}

void BitPlanes::tally_and_orient(std::size_t index) {
  LevelWord* words = &words_[index * layout_.n_words()];
  Margins& margins = margins_[index];
  for (const Block& block : layout_.blocks()) {
    std::array<std::size_t, kLevels + 1> counts{};
    for (std::size_t word = 0; word < block.n_words; ++word) {
      SWARMOMICS_UNROLL
      for (std::size_t level = 0; level < kLevels; ++level) {
        counts[level] += count_bits(words[block.first_word + word].at(level));
      }
    }
    counts[kMissing] = block.n_samples - counts[0] - counts[1] - counts[2];
    for (std::size_t level = 0; level <= kLevels; ++level) {
      margins.sizes[level] += counts[level];
      margins.weights[level].add(block.weights, static_cast<double>(counts[level]));
    }
  }
  if (margins.sizes[2] > margins.sizes[0]) {
    for (std::size_t word = 0; word < layout_.n_words(); ++word) {
      words[word].high ^= ~words[word].low;
    }
    std::swap(margins.sizes[0], margins.sizes[2]);
    std::swap(margins.weights[0], margins.weights[2]);
  }
}

}  // namespace swarmomics
