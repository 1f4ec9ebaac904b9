#pragma once

#include <cstddef>
#include <vector>

#include "core/stats/contrasts.h"
#include "core/survival/likelihood.h"

namespace swarmomics {

/// Newton's step within a model of the cells.
struct CoxStep {
  std::vector<double> change;
  double gain = 0;  // The fall in deviance that it predicts: the score statistic.
  std::size_t rank = 0;
};

/// A model of the cells, beside every covariate.
class CoxModel {
 public:
  /// `likelihood` must outlive it.
  CoxModel(const CoxLikelihood& likelihood, const Contrasts& cells);

  CoxStep step(const CoxPoint& from) const;

  /// `start` must lie within the model.
  CoxPoint fit(CoxPoint start) const;

 private:
  const CoxLikelihood& likelihood_;
  /// One coefficient's part in a direction.
  struct Part {
    std::size_t coefficient;
    double weight;
  };

  std::vector<std::vector<Part>> basis_;
};

/// The fit of the covariates alone, for a likelihood of one cell. `start` is padded with zeros.
CoxPoint fit_covariates(const CoxLikelihood& likelihood, std::vector<double> start = {});

}  // namespace swarmomics
