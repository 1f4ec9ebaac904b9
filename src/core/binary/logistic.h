#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/binary/near_null.h"
#include "core/binary/observations.h"

namespace swarmomics {

/// How far a table's cells lie from a fitted model.
struct LackOfFit {
  double deviance = 0;
  double pearson = 0;
};

struct LogisticFit {
  double deviance = 0;        // -2 log likelihood.
  Coefficients coefficients;  // With a term for each cell.
};

/// The one logistic fitter: iteratively reweighted least squares under `Contrasts`. It keeps its
/// memory between fits, so use one in each thread.
class LogisticFitter {
 public:
  /// Fits the model's own cells. Each step lowers the deviance.
  LackOfFit fit(const Contrasts& model) { return fit_table(model, 1e-9, 0); }

  /// Stops once the deviance hardly falls, or its log p-value passes `give_up_above`.
  LackOfFit fit_roughly(const Contrasts& model, double give_up_above) {
    return fit_table(model, 0.02, give_up_above);
  }

  /// Fits samples with covariates. `start` has a term for each group, and lies within the model.
  LogisticFit fit(const Contrasts& model, const Observations& observations,
                  const Coefficients& start);

  /// Likewise, from the null fit's slopes. Gives nothing unless it settles in a few steps.
  std::optional<LogisticFit> fit(const Contrasts& model, NearNull& samples,
                                 std::vector<double> start);

  /// The fitted log odds of the model's own cells, which are finite even where a class is absent.
  std::vector<double> fit_terms(const Contrasts& model);

  /// For the table just fitted, the share of Pearson's statistic that is not due to overfitting. A
  /// fitted risk understates a cell's variance by its leverage over its size; for a 2 x 2 table
  /// this is the familiar (n - 1) / n.
  double unbiased_share(const Contrasts& model) const;

  /// Likewise, the share of the deviance that is left when each cell's part is divided by its mean
  /// under the fit. That mean is 1 in a large cell, and up to 1.39 in a small one.
  double bartlett_share(const Contrasts& model) const;

 private:
  LackOfFit fit_table(const Contrasts& model, double tolerance, double give_up_above);

  template <typename Likelihood>
  double descend(const Contrasts& model, Likelihood& likelihood, double deviance);

  LeastSquares solver_;
  Derivatives derivatives_;
  Coefficients point_;
  Coefficients proposal_;
};

}  // namespace swarmomics
