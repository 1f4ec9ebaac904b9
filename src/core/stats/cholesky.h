#pragma once

#include <cstddef>
#include <vector>

#include "core/stats/dot.h"

namespace swarmomics {

/// The factor of a positive semidefinite matrix. It keeps its memory from one matrix to the next.
class Cholesky {
 public:
  /// `entry(j, k)` is asked for k <= j. An unknown whose pivot falls to `least_pivot(j)` is aliased
  /// with the earlier ones, and is zero in every solution.
  template <typename Entry, typename LeastPivot>
  void factor(std::size_t size, Entry entry, LeastPivot least_pivot) {
    lower_.resize(size * size);
    inverse_diagonal_.resize(size);
    rank_ = 0;
    for (std::size_t j = 0; j < size; ++j) {
      double* row = &lower_[j * size];
      for (std::size_t k = 0; k < j; ++k)
        row[k] = (entry(j, k) - dot(row, &lower_[k * size], k)) * inverse_diagonal_[k];
      set_pivot(j, entry(j, j) - dot(row, row, j), least_pivot(j));
    }
  }

  std::size_t rank() const { return rank_; }

  /// Replaces the right-hand side by the solution, and returns the product of the two.
  double solve(double* values) const;

 private:
  void set_pivot(std::size_t unknown, double pivot, double least);

  std::vector<double> lower_;
  std::vector<double> inverse_diagonal_;
  std::size_t rank_ = 0;
};

}  // namespace swarmomics
