#pragma once

#include <cstddef>
#include <cstdint>

// Builds under a sanitizer do without these, which would take them many minutes to compile.
#ifndef SWARMOMICS_INLINE
#define SWARMOMICS_INLINE inline __attribute__((always_inline))
#define SWARMOMICS_UNROLL _Pragma("GCC unroll 32")
#endif

// For a loop over levels, of which there are mostly three.
#define SWARMOMICS_UNROLL_LEVELS _Pragma("GCC unroll 3")

namespace swarmomics {

constexpr std::size_t kWordBits = 64;

constexpr std::size_t divide_up(std::size_t count, std::size_t size) {
  return (count + size - 1) / size;
}

/// Transposes each square of `Size` x `Size` bits that lies side by side in `rows[0..Size)`.
/// `Row` is `Scalar`, or a vector of it. Narrow swaps come first, so that rows known to be zero
/// stay zero for longest and the compiler drops their work.
template <std::size_t Size, typename Scalar, std::size_t Width = 1, typename Row>
SWARMOMICS_INLINE void transpose_bits(Row* rows) {
  constexpr Scalar kLowHalves = static_cast<Scalar>(~Scalar{0}) / ((Scalar{1} << Width) + 1);
  SWARMOMICS_UNROLL
  for (std::size_t pair = 0; pair < Size / 2; ++pair) {
    const std::size_t upper = pair / Width * 2 * Width + pair % Width;
    const Row swapped = ((rows[upper] >> Width) ^ rows[upper + Width]) & kLowHalves;
    rows[upper + Width] ^= swapped;
    rows[upper] ^= swapped << Width;
  }
  if constexpr (2 * Width < Size) transpose_bits<Size, Scalar, 2 * Width>(rows);
}

}  // namespace swarmomics
