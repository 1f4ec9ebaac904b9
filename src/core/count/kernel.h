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

/// The hot loops, compiled for one instruction set from the sources in count/body.
struct Kernel {
  const char* name;

  /// The 32-bit lanes of a vector. A tile holds 32 partners in each.
  std::size_t lanes;

  /// Fills `table` for one set, by counting bits along its members.
  void (*count_set)(const BitPlanes& planes, const FeatureSet& set, CountTable& table);

  /// Counts each anchor against every partner of the tile, into that anchor's `counts`.
  void (*count_tile)(const Tile& tile, const SampleLayout& layout, Anchor* anchors,
                     std::size_t n_anchors);

  /// Appends the positions in the tile of the partners whose table with `anchor` may clear a bar.
  /// Positions below `job.first_partner`, or past the tile's size, may be among them.
  void (*screen_tile)(const ScreenJob& job, std::vector<std::uint32_t>& survivors);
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
