#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace swarmomics {

/// A zeroed array that starts on a cache line, so that no vector load straddles two.
template <typename Value>
class AlignedArray {
 public:
  explicit AlignedArray(std::size_t size = 0) : storage_(size + kLine / sizeof(Value)) {
    void* start = storage_.data();
    std::size_t space = storage_.size() * sizeof(Value);
    data_ = static_cast<Value*>(std::align(kLine, size * sizeof(Value), start, space));
  }

  // A copy would point into the original's storage.
  AlignedArray(AlignedArray&&) noexcept = default;
  AlignedArray& operator=(AlignedArray&&) noexcept = default;

  Value* data() { return data_; }
  const Value* data() const { return data_; }

 private:
  static constexpr std::size_t kLine = 64;

  std::vector<Value> storage_;
  Value* data_;
};

}  // namespace swarmomics
