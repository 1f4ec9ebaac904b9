#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

#include "core/data/feature_set.h"
#include "core/data/packed.h"

namespace swarmomics {

/// Summed sample weights; plain counts when every weight is 1.
struct Cell {
  double controls = 0;
  double cases = 0;

  double total() const { return controls + cases; }

  void add(bool is_case, double weight) { (is_case ? cases : controls) += weight; }

  Cell& operator+=(const Cell& other) {
    controls += other.controls;
    cases += other.cases;
    return *this;
  }
};

constexpr std::size_t cells_of_order(std::size_t order, std::size_t n_levels = kLevels) {
  std::size_t cells = 1;
  for (std::size_t i = 0; i < order; ++i) cells *= n_levels;
  return cells;
}

constexpr std::size_t kMaxCells = cells_of_order(kMaxOrder);

/// The outcome against every level combination of a feature set, over the samples that have all
/// of its members. A cell's index spells the levels in base `n_levels`, first member first.
struct CountTable {
  explicit CountTable(std::size_t set_size, std::size_t levels = kLevels)
      : order(set_size), n_levels(levels), cells(cells_of_order(set_size, levels)) {
    if (cells.size() > kMaxCells) throw std::length_error("The sets have too many levels.");
  }

  /// The distance between cells that differ by one level of `member`.
  std::size_t stride(std::size_t member) const {
    return cells_of_order(order - 1 - member, n_levels);
  }

  std::size_t order;
  std::size_t n_levels;
  std::vector<Cell> cells;
};

}  // namespace swarmomics
