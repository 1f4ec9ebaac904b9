#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/data/packed.h"

namespace swarmomics {

/// Copies chosen samples of one feature after another.
class SampleSelection {
 public:
  SampleSelection(const std::vector<std::uint32_t>& rows, std::size_t n_samples)
      : size_(rows.size()), n_samples_(n_samples), is_everyone_(size_ == n_samples) {
    std::size_t place = 0;
    for (const std::uint32_t row : rows) {
      is_everyone_ = is_everyone_ && row == place++;
      const bool goes_on = !runs_.empty() && runs_.back().first + runs_.back().size == row &&
                           runs_.back().size < kLongestRun;
      if (!goes_on) runs_.push_back({row, 0});
      ++runs_.back().size;
    }
  }

  std::size_t size() const { return size_; }
  bool is_everyone() const { return is_everyone_; }

  void copy(const std::uint8_t* feature, std::uint8_t* to) const {
    if (is_everyone_) {
      std::copy_n(feature, packed_bytes(n_samples_), to);
      return;
    }
    const PackedFeatures from{feature, n_samples_, 1};
    std::uint64_t waiting = 0;
    std::size_t n_bits = 0;
    for (const Run run : runs_) {
      const std::uint64_t codes = from.word(0, run.first / 4) >> (run.first % 4 * 2);
      waiting |= (codes & ~(~std::uint64_t{0} << (2 * run.size))) << n_bits;
      for (n_bits += std::size_t{2} * run.size; n_bits >= 8; n_bits -= 8, waiting >>= 8)
        *to++ = static_cast<std::uint8_t>(waiting);
    }
    if (n_bits > 0) *to = static_cast<std::uint8_t>(waiting);
  }

 private:
  /// Neighbours move together, as many as fit one word wherever they start in a byte.
  struct Run {
    std::uint32_t first;
    std::uint32_t size;
  };
  static constexpr std::uint32_t kLongestRun = 28;

  std::vector<Run> runs_;
  std::size_t size_;
  std::size_t n_samples_;
  bool is_everyone_;
};

}  // namespace swarmomics
