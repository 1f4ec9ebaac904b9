#include "core/stats/contrasts.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {
namespace {

/// Contrast `index` of a full table: a product over members of (level 1 or 2) minus level 0.
void write_full_contrast(std::size_t order, std::size_t index, double* weights) {
  for (std::size_t corner = 0; corner < (std::size_t{1} << order); ++corner) {
    std::size_t cell = 0;
    double sign = 1;
    for (std::size_t member = 0; member < order; ++member) {
      const bool is_baseline = ((corner >> member) & 1) == 0;
      cell = cell * kLevels + (is_baseline ? 0 : 1 + ((index >> member) & 1));
      if (is_baseline) sign = -sign;
    }
    weights[cell] = sign;
  }
}

/// Combines the contrasts so that none uses `cell`, which costs at most one of them.
void eliminate_cell(std::vector<double>& weights, std::size_t n_cells, std::size_t cell) {
  constexpr double kZero = 1e-9;
  double* pivot = nullptr;
  double largest = kZero;
  for (std::size_t start = 0; start < weights.size(); start += n_cells) {
    if (std::abs(weights[start + cell]) > largest) {
      pivot = &weights[start];
      largest = std::abs(pivot[cell]);
    }
  }
  if (pivot == nullptr) return;
  const std::size_t last = weights.size() - n_cells;
  if (pivot != &weights[last]) std::swap_ranges(pivot, pivot + n_cells, &weights[last]);
  for (std::size_t start = 0; start < last; start += n_cells) {
    if (std::abs(weights[start + cell]) <= kZero) continue;
    const double factor = weights[start + cell] / weights[last + cell];
    for (std::size_t i = 0; i < n_cells; ++i) weights[start + i] -= factor * weights[last + i];
  }
  weights.resize(last);
}

}  // namespace

void find_interaction_contrasts(const CountTable& table, Contrasts& contrasts) {
  const std::size_t n_cells = table.cells.size();
  std::vector<double>& weights = contrasts.weights;
  weights.assign(n_cells << table.order, 0);
  for (std::size_t index = 0; index * n_cells < weights.size(); ++index) {
    write_full_contrast(table.order, index, &weights[index * n_cells]);
  }

  // From the last cell back: the rarest cells are in the fewest contrasts.
  for (std::size_t cell = n_cells; cell-- > 0;) {
    if (table.cells[cell].total() == 0) eliminate_cell(weights, n_cells, cell);
  }

  contrasts.cells.clear();
  for (const Cell& cell : table.cells) {
    if (cell.total() > 0) contrasts.cells.push_back(cell);
  }
  std::size_t kept = 0;
  for (std::size_t start = 0; start < weights.size(); start += n_cells) {
    for (std::size_t cell = 0; cell < n_cells; ++cell) {
      if (table.cells[cell].total() > 0) weights[kept++] = weights[start + cell];
    }
  }
  weights.resize(kept);
}

}  // namespace swarmomics
