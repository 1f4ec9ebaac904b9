#pragma once

#include <cstddef>

#include "core/data/bits.h"

namespace swarmomics {

/// Independent sums keep the processor's adders busy, which one running sum cannot.
inline double dot(const double* a, const double* b, std::size_t size) {
  constexpr std::size_t kSums = 8;
  double sums[kSums] = {};
  std::size_t i = 0;
  for (; i + kSums <= size; i += kSums) {
    SWARMOMICS_UNROLL
    for (std::size_t k = 0; k < kSums; ++k) sums[k] += a[i + k] * b[i + k];
  }
  double rest = 0;
  for (; i < size; ++i) rest += a[i] * b[i];
  return ((sums[0] + sums[2]) + (sums[4] + sums[6])) + ((sums[1] + sums[3]) + (sums[5] + sums[7])) +
         rest;
}

}  // namespace swarmomics
