#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/binary/classes.h"
#include "core/stats/least_squares.h"

namespace swarmomics {

struct CellFit {
  double deviance;  // -2 log likelihood.
  double residual;  // Cases seen less cases expected.
  double variance;
};

/// Keeps its precision at odds near zero or infinity.
inline CellFit fit_at(const Cell& cell, double log_odds) {
  const double distance = std::abs(log_odds);
  const double smaller_odds = std::exp(-distance);
  const double smaller_share = smaller_odds / (1 + smaller_odds);
  const bool favours_cases = log_odds > 0;
  const double unlikely = favours_cases ? cell[kControls] : cell[kCases];
  const double excess = unlikely - cell.total() * smaller_share;
  return {2 * (unlikely * distance + cell.total() * std::log(1 + smaller_odds)),
          favours_cases ? -excess : excess, cell.total() * smaller_share * (1 - smaller_share)};
}

/// Samples that share a row of covariates and a cell.
struct Observation {
  std::uint32_t profile;
  std::uint32_t cell;
  Cell counts;
};

/// Those of `samples` whose cell is below `n_cells`. With only factors, many share a profile, and
/// are then one observation.
std::vector<Observation> list_observations(const std::vector<Sample>& samples,
                                           const std::vector<std::uint16_t>& cells,
                                           std::size_t n_cells, std::size_t n_profiles);

/// The logistic likelihood of samples with covariates. Coefficients have a term for each cell.
class Observations {
 public:
  Observations(const Covariates& covariates, const std::vector<Observation>& observations,
               std::size_t n_cells);

  /// In order of cell, and then as they were given.
  std::vector<double> log_odds(const Coefficients& at) const;

  /// Returns -2 log likelihood.
  double evaluate(const Coefficients& at, CellDerivatives& derivatives) const;

  /// Of as many cells and covariates, and all zero.
  CellDerivatives new_derivatives() const { return {cell_starts_.size() - 1, n_covariates_}; }

 private:
  const double* column(std::size_t covariate) const { return &design_[covariate * counts_.size()]; }
  double add_run(std::size_t cell, std::size_t first, const double* log_odds,
                 CellDerivatives& at) const;

  std::size_t n_covariates_;
  std::vector<double> design_;
  std::vector<Cell> counts_;
  std::vector<std::size_t> cell_starts_;
};

}  // namespace swarmomics
