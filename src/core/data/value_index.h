#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace swarmomics {

/// Numbers the distinct values of a column in order of first appearance. A genotype column has
/// only a few, so each can be interpreted once instead of once a sample.
class ValueIndex {
 public:
  static constexpr std::size_t kCapacity = 48;

  /// The value's number, or `kCapacity` for a new value when the index is full.
  std::size_t find_or_add(std::uint64_t value) {
    std::size_t slot = (value * 0x9E3779B97F4A7C15) >> 56;
    for (; numbers_[slot] != 0; slot = (slot + 1) % kSlots) {
      if (values_[slot] == value) return numbers_[slot] - 1U;
    }
    if (size_ == kCapacity) return kCapacity;
    values_[slot] = value;
    numbers_[slot] = static_cast<std::uint8_t>(++size_);
    return size_ - 1;
  }

 private:
  static constexpr std::size_t kSlots = 256;

  std::array<std::uint64_t, kSlots> values_{};
  std::array<std::uint8_t, kSlots> numbers_{};  // One more than the number; 0 marks a free slot.
  std::size_t size_ = 0;
};

}  // namespace swarmomics
