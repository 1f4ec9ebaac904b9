#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/count/count_table.h"
#include "core/count/screen.h"
#include "core/count/tile.h"
#include "core/data/bit_planes.h"

// MinGW's GCC misaligns wide vectors on the stack, so Windows stops at 128 bits.
#if defined(__x86_64__) && !defined(_WIN32)
#define SWARMOMICS_WIDE_KERNELS
#endif

namespace swarmomics {

struct WordRange {
  std::size_t first;
  std::size_t end;
};

struct BinaryScreens;
struct MeansJob;

/// The hot loops, compiled for one instruction set in core/kernels. Each outcome family adds its
/// screens.
struct Kernel {
  const char* name;

  /// The 32-bit lanes of a vector. A tile holds 32 partners in each.
  std::size_t lanes;

  /// Fills `table` for one set, by counting bits along its members.
  void (*count_set)(const BitPlanes& planes, const FeatureSet& set, CountTable& table);

  /// Counts the bits that one row shares with each of the `others`, within `words`.
  void (*count_shared)(const std::uint64_t* one, const std::uint64_t* const* others,
                       std::size_t n_others, WordRange words, std::uint32_t* counts);

  /// Lists the rows of a block's samples that are in both masks, and returns their number. It
  /// writes eight more, which name the row of zeros.
  std::size_t (*list_rows)(const std::uint64_t* first, const std::uint64_t* second,
                           const Block& block, RowOffset* offsets);

  /// Adds up the rows of a tile's block that each list names. `counts` are by [list][plane].
  void (*count_lists)(const TileRows& tile, std::size_t block, const RowList* lists,
                      std::size_t n_lists, std::uint32_t* counts);

  /// Likewise for an anchor's lists in a flight of several blocks. The tally of steps follows that
  /// of samples.
  void (*count_flight)(const TileRows& tile, const Flight& flight, const Anchor& anchor,
                       std::uint32_t* counts);

  /// Adds one list's counts to `sums`, which has a value for each position in the tile.
  void (*sum_counts)(const std::uint32_t* counts, float* sums);

  const BinaryScreens* binary;
  void (*screen_means)(const MeansJob& job, std::vector<std::uint32_t>& survivors);
};

/// The kernels that this processor can run, fastest first.
std::vector<const Kernel*> usable_kernels();

/// Throws unless a usable kernel has this name.
const Kernel& find_kernel(const std::string& name);

extern const Kernel kKernel128;
#ifdef SWARMOMICS_WIDE_KERNELS
extern const Kernel kKernelAvx2;
extern const Kernel kKernelAvx512;
#endif

}  // namespace swarmomics
