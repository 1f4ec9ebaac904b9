#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/count/count_table.h"
#include "core/data/bit_planes.h"

namespace swarmomics {

/// The cell of a `CountTable` for each of the layout's samples. One that lacks a member gets the
/// number of cells.
using SampleCells = std::vector<std::uint16_t>;

/// Overwrites `cells`, and keeps its memory.
void locate_samples(const BitPlanes& planes, const FeatureSet& set, SampleCells& cells);

using TwoDoubles = double __attribute__((vector_size(2 * sizeof(double))));

/// Sums `values_of(i)` by cell, over the samples from `first` to `end`. `sums` has an element for
/// each cell.
template <typename ValuesOf>
void sum_by_cell(const SampleCells& cells, std::size_t first, std::size_t end, ValuesOf values_of,
                 std::vector<Cell>& sums) {
  // Neighbours go to different copies of the table, so that one sum need not wait for the last.
  constexpr std::size_t kCopies = 4;
  TwoDoubles copies[kMaxCells + 1][kCopies];
  std::memset(copies, 0, (sums.size() + 1) * sizeof copies[0]);
  std::size_t i = first;
  for (; i + kCopies <= end; i += kCopies) {
    SWARMOMICS_UNROLL
    for (std::size_t copy = 0; copy < kCopies; ++copy)
      copies[cells[i + copy]][copy] += values_of(i + copy);
  }
  for (; i < end; ++i) copies[cells[i]][0] += values_of(i);
  for (std::size_t cell = 0; cell < sums.size(); ++cell) {
    const TwoDoubles* parts = copies[cell];
    const TwoDoubles sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    sums[cell] = {{sum[0], sum[1]}};
  }
}

}  // namespace swarmomics
