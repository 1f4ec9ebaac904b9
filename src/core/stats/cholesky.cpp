#include "core/stats/cholesky.h"

#include <cmath>

namespace swarmomics {

void Cholesky::set_pivot(std::size_t unknown, double pivot, double least) {
  inverse_diagonal_[unknown] = pivot > least ? 1 / std::sqrt(pivot) : 0;
  if (pivot > least) ++rank_;
}

double Cholesky::solve(double* values) const {
  const std::size_t size = inverse_diagonal_.size();
  for (std::size_t j = 0; j < size; ++j)
    values[j] = (values[j] - dot(&lower_[j * size], values, j)) * inverse_diagonal_[j];
  const double product = dot(values, values, size);
  for (std::size_t j = size; j-- > 0;) {
    values[j] *= inverse_diagonal_[j];
    add_multiple(-values[j], &lower_[j * size], values, j);
  }
  return product;
}

}  // namespace swarmomics
