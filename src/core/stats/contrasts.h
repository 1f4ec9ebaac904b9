#pragma once

#include <cstddef>
#include <vector>

#include "core/count/count_table.h"

namespace swarmomics {

/// A logistic model of some cells, given by what it forbids: each contrast of the cells' log odds
/// must be zero. An interaction of order K has at most 2^K contrasts where its lower-order terms
/// have 3^K - 2^K coefficients, so this form is far smaller.
struct Contrasts {
  std::vector<Cell> cells;      // None is empty.
  std::vector<double> weights;  // One contrast after another, each with a weight for every cell.

  std::size_t size() const { return cells.empty() ? 0 : weights.size() / cells.size(); }
};

/// The model with every term but the highest, on the table's occupied cells. The contrasts are
/// independent, so their number is the interaction's degrees of freedom.
void find_interaction_contrasts(const CountTable& table, Contrasts& contrasts);

}  // namespace swarmomics
