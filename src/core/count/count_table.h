#pragma once

#include <cstddef>
#include <vector>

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

constexpr std::size_t cells_of_order(std::size_t order) {
  std::size_t cells = 1;
  for (std::size_t i = 0; i < order; ++i) cells *= kLevels;
  return cells;
}

/// The outcome against every level combination of a feature set, over the samples that have all
/// of its members. A cell's index spells the levels in base 3, first member first.
struct CountTable {
  explicit CountTable(std::size_t set_size) : order(set_size), cells(cells_of_order(set_size)) {}

  std::size_t order;
  std::vector<Cell> cells;
};

}  // namespace swarmomics
