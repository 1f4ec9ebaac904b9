#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/count_table.h"
#include "core/data/patterns.h"

namespace swarmomics {

/// A model of a table, given by what it forbids. Some cells are pooled into groups, and
/// each contrast of the groups' terms must be zero. An interaction of order K has at most 2^K
/// contrasts where its lower-order terms have 3^K - 2^K coefficients, so this form is far smaller.
struct Contrasts {
  std::vector<Cell> cells;                   // One for each group. None is empty.
  std::vector<std::uint32_t> group_of_cell;  // Meaningless for the table's empty cells.
  std::vector<double> weights;  // One contrast after another, each with a weight for every group.

  /// The contrasts are independent, so each takes one degree of freedom.
  std::size_t size() const { return cells.empty() ? 0 : weights.size() / cells.size(); }
};

/// The model of one cell, whose only terms are the covariates.
inline Contrasts one_cell_model() { return {{Cell{{1, 1}}}, {0}, {}}; }

// Each of these overwrites `model`, and keeps its memory.

void keep_all_cells(const CountTable& table, Contrasts& model);
void pool_all_cells(const CountTable& table, Contrasts& model);
void pool_over_member(const CountTable& table, std::size_t member, Contrasts& model);

/// Every term but the highest.
void find_interaction_contrasts(const CountTable& table, Contrasts& model);

/// Terms that are linear in a pair's score.
void find_trend_contrasts(const CountTable& table, const Pattern& pattern, Contrasts& model);

/// Leaves out the groups that are in no contrast, which any fit matches exactly. The model then no
/// longer knows its table's cells.
void drop_free_groups(Contrasts& model);

/// A basis of the groups' terms that meet every contrast, one vector after another.
std::vector<double> free_directions(const Contrasts& model);

/// Makes the last vector of `basis` orthogonal to the others, which are orthonormal, and of unit
/// length. Drops it if they span it. Each has `size` elements.
void extend_basis(std::vector<double>& basis, std::size_t size);

/// Makes each of `n_vectors` vectors orthogonal to the first `n_directions` that precede it, by
/// Gram-Schmidt. They lie one after another, and have `size` elements.
void project_out(double* vectors, std::size_t size, std::size_t n_directions,
                 std::size_t n_vectors);

}  // namespace swarmomics
