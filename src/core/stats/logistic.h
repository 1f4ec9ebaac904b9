#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/stats/contrasts.h"

namespace swarmomics {

/// The distinct rows of a covariate design, one after another. The design has no intercept, and
/// its columns should be of like size and far from collinear.
struct Covariates {
  std::size_t n_columns = 0;
  std::vector<double> values;

  std::size_t n_profiles() const { return n_columns == 0 ? 0 : values.size() / n_columns; }
};

/// Samples that share a row of covariates and a cell.
struct Observation {
  std::uint32_t profile;
  std::uint32_t cell;
  Cell counts;
};

/// Log odds that are the sum of a term for the cell and a linear one in the covariates.
struct LogisticFit {
  double deviance = 0;  // -2 log likelihood.
  std::vector<double> cell_terms;
  std::vector<double> slopes;
};

struct Score {
  double statistic;
  double last_slope;  // Newton's first step for the last covariate.
};

/// Fits models of one set's cells, with covariates, to fixed observations. The cell terms are
/// eliminated from each Newton step, so its cost hardly depends on their number.
class LogisticProblem {
 public:
  LogisticProblem(const Covariates& covariates, const std::vector<Observation>& observations,
                  std::size_t n_cells);
  ~LogisticProblem();

  /// `start` must be a fit of a model within `model`.
  LogisticFit fit(const Contrasts& model, const LogisticFit& start) const;

  /// The score statistic for each of `models`, at the fit of a model within them all.
  std::vector<Score> scores(const std::vector<Contrasts>& models, const LogisticFit& at) const;

  /// The number of covariates that are not aliased with the model's cell terms.
  std::size_t covariate_rank(const Contrasts& model) const;

 private:
  struct Data;  // Keeps Armadillo out of every other file.
  std::unique_ptr<const Data> data_;
};

}  // namespace swarmomics
