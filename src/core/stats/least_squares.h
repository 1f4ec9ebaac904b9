#pragma once

#include <cstddef>
#include <vector>

#include "core/stats/cholesky.h"
#include "core/stats/contrasts.h"

namespace swarmomics {

/// The distinct rows of a covariate design, one after another. The design has no intercept, and
/// its columns should be of like size and far from collinear.
struct Covariates {
  std::size_t n_columns = 0;
  std::vector<double> values;

  const double* row(std::size_t profile) const { return values.data() + profile * n_columns; }
  std::size_t n_profiles() const { return n_columns == 0 ? 0 : values.size() / n_columns; }
};

/// A predictor that is the sum of a term for each cell or group, and a linear one in the
/// covariates.
struct Coefficients {
  std::vector<double> terms;
  std::vector<double> slopes;
};

/// Moves `to` back, to `share` of the way from `from`.
void shorten(const Coefficients& from, double share, Coefficients& to);

/// A log likelihood's derivatives at one point, by cell of a table.
struct CellDerivatives {
  CellDerivatives(std::size_t n_cells, std::size_t n_covariates);

  std::vector<double> variances;
  std::vector<double> residuals;
  std::vector<double> covariate_sums;  // Weighted by variance, by [covariate][cell].
  std::vector<double> information;     // Of the covariates, with their gradient as a last column.
};

/// The same by group of a model.
struct Derivatives {
  std::vector<double> spreads;  // The standard error of each group's term.
  std::vector<double> residuals;
  std::vector<double> covariate_sums;
  std::vector<double> information;

  /// Whether only the covariates' gradient is new, so that a step takes the rest from the last.
  bool keeps_curvature = false;
};

/// Where a variance heads for zero, this floor keeps the weights well conditioned.
constexpr double kLeastVariance = 1e-11;

void pool_derivatives(const CellDerivatives& by_cell, const Contrasts& model,
                      Derivatives& by_group);

struct Step {
  double gain = 0;  // The fall in deviance that is predicted, from a point within the model.
  std::size_t covariate_rank = 0;
};

/// Newton's step under contrasts. The groups' terms are eliminated first, so its cost hardly
/// depends on their number. It keeps its memory between steps, so use one in each thread.
class LeastSquares {
 public:
  /// A covariate with under `aliasing` of its information left is not moved.
  Step step(const Contrasts& model, const Derivatives& at, const Coefficients& from,
            Coefficients& to, double aliasing = 1e-13);

  /// The step from zero for any model of the cells, whose gain is its score statistic.
  Step score(const Contrasts& model, const CellDerivatives& at, Coefficients& to);

  /// Of each group in the last step, were there no covariates.
  std::vector<double> leverages(const Contrasts& model) const;

 private:
  std::vector<double> basis_;
  Cholesky curvature_;  // Of the slopes, once the terms are eliminated.
  std::vector<double> change_;
  Derivatives pooled_;
  Coefficients zero_;
};

}  // namespace swarmomics
