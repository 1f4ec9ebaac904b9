#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/data/bits.h"

namespace swarmomics {

/// A feature's value in one sample: 0, 1, 2 or `kMissing`.
using Level = std::uint8_t;
constexpr std::size_t kLevels = 3;
constexpr Level kMissing = 3;

constexpr Level kLevelOfCode[] = {2, kMissing, 1, 0};

constexpr std::size_t packed_bytes(std::size_t n_samples) { return divide_up(n_samples, 4); }

/// Features as they are stored: one after another, two bits a sample, in the coding of PLINK's
/// .bed with the level counting the first allele. Does not own `bytes`.
struct PackedFeatures {
  const std::uint8_t* bytes;
  std::size_t n_samples;
  std::size_t n_features;

  const std::uint8_t* feature(std::size_t index) const {
    return bytes + index * packed_bytes(n_samples);
  }

  Level level(std::size_t index, std::size_t sample) const {
    return kLevelOfCode[(feature(index)[sample / 4] >> (sample % 4 * 2)) & 3];
  }

  std::vector<Level> levels(std::size_t index, const std::vector<std::uint32_t>& samples) const {
    const PackedFeatures one{feature(index), n_samples, 1};
    std::vector<Level> found(samples.size());
    std::transform(samples.begin(), samples.end(), found.begin(),
                   [one](std::uint32_t sample) { return one.level(0, sample); });
    return found;
  }

  /// The codes of the 32 samples from a feature's `byte` on, padded with zeros.
  std::uint64_t word(std::size_t index, std::size_t byte) const {
    const std::size_t n_left = packed_bytes(n_samples) - byte;
    std::uint64_t codes = 0;
    if (n_left >= sizeof codes) {
      std::memcpy(&codes, feature(index) + byte, sizeof codes);
    } else {
      std::memcpy(&codes, feature(index) + byte, n_left);
    }
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    codes = __builtin_bswap64(codes);
#endif
    return codes;
  }

  /// The sums of `values`, one for each sample, at each level of a feature.
  template <typename Value>
  std::array<Value, kLevels> sum_by_level(std::size_t index, const Value* values) const {
    // Separate sums for the four samples of a byte do not wait for each other.
    Value sums[4][kLevels + 1] = {};
    const std::uint8_t* codes = feature(index);
    for (std::size_t byte = 0; byte < n_samples / 4; ++byte) {
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < 4; ++i)
        sums[i][codes[byte] >> (2 * i) & 3] += values[4 * byte + i];
    }
    for (std::size_t i = 0; i < n_samples % 4; ++i)
      sums[i][codes[n_samples / 4] >> (2 * i) & 3] += values[n_samples / 4 * 4 + i];
    std::array<Value, kLevels> total{};
    for (const std::size_t code : {0, 2, 3})
      total[kLevelOfCode[code]] = (sums[0][code] + sums[1][code]) + (sums[2][code] + sums[3][code]);
    return total;
  }
};

/// Writes one feature, whose level in a sample is `level_of(sample)`.
template <typename LevelOf>
void pack_feature(std::size_t n_samples, LevelOf level_of, std::uint8_t* bytes) {
  static constexpr unsigned kCodeOfLevel[] = {3, 2, 0, 1};
  for (std::size_t first = 0; first < n_samples; first += 4) {
    unsigned byte = 0;
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
      if (first + i < n_samples) byte |= kCodeOfLevel[level_of(first + i)] << (2 * i);
    }
    bytes[first / 4] = static_cast<std::uint8_t>(byte);
  }
}

}  // namespace swarmomics
