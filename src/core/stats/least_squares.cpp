#include "core/stats/least_squares.h"

#include <algorithm>
#include <cmath>

#include "core/stats/dot.h"

namespace swarmomics {

void shorten(const Coefficients& from, double share, Coefficients& to) {
  for (const auto part : {&Coefficients::terms, &Coefficients::slopes}) {
    for (std::size_t i = 0; i < (to.*part).size(); ++i) {
      (to.*part)[i] = share * (to.*part)[i] + (1 - share) * (from.*part)[i];
    }
  }
}

CellDerivatives::CellDerivatives(std::size_t n_cells, std::size_t n_covariates)
    : variances(n_cells),
      residuals(n_cells),
      covariate_sums(n_cells * n_covariates),
      information(n_covariates * (n_covariates + 1)) {}

void pool_derivatives(const CellDerivatives& by_cell, const Contrasts& model,
                      Derivatives& by_group) {
  const std::size_t n_cells = by_cell.variances.size();
  const std::size_t n_groups = model.cells.size();
  const auto pool = [&](const std::vector<double>& values, std::vector<double>& sums) {
    sums.assign(values.size() / n_cells * n_groups, 0);
    for (std::size_t column = 0; column * n_cells < values.size(); ++column) {
      for (std::size_t cell = 0; cell < n_cells; ++cell) {
        sums[column * n_groups + model.group_of_cell[cell]] += values[column * n_cells + cell];
      }
    }
  };
  pool(by_cell.variances, by_group.spreads);
  for (double& spread : by_group.spreads) spread = 1 / std::sqrt(spread + kLeastVariance);
  pool(by_cell.residuals, by_group.residuals);
  pool(by_cell.covariate_sums, by_group.covariate_sums);
  by_group.information = by_cell.information;
  by_group.keeps_curvature = false;
}

Step LeastSquares::step(const Contrasts& model, const Derivatives& at, const Coefficients& from,
                        Coefficients& to, double aliasing) {
  const std::size_t n_groups = model.cells.size();
  const std::size_t n_covariates = from.slopes.size();

  // The part of the covariates and of the working response that the groups' terms can absorb, in
  // units of standard errors.
  basis_.resize((model.size() + n_covariates + 1) * n_groups);
  double* next = basis_.data();
  for (const std::vector<double>* columns : {&model.weights, &at.covariate_sums}) {
    for (std::size_t start = 0; start < columns->size(); start += n_groups) {
      for (std::size_t i = 0; i < n_groups; ++i) *next++ = (*columns)[start + i] * at.spreads[i];
    }
  }
  double* response = next;
  for (std::size_t i = 0; i < n_groups; ++i) {
    response[i] = from.terms[i] / at.spreads[i] + at.residuals[i] * at.spreads[i];
  }
  project_out(basis_.data(), n_groups, model.size(), model.size() + n_covariates + 1);
  to.terms.resize(n_groups);
  to.slopes = from.slopes;
  for (std::size_t i = 0; i < n_groups; ++i) {
    to.terms[i] = response[i] * at.spreads[i];
    response[i] -= from.terms[i] / at.spreads[i];
  }
  const double gain = dot(response, response, n_groups);
  if (n_covariates == 0) return {gain, 0};

  const auto absorbed = [&](std::size_t j) { return response - (n_covariates - j) * n_groups; };
  const auto reduced = [&](std::size_t j, std::size_t k) {
    return at.information[j * n_covariates + k] - dot(absorbed(j), absorbed(k), n_groups);
  };
  if (!at.keeps_curvature) {
    curvature_.factor(n_covariates, reduced, [&](std::size_t j) {
      return aliasing * at.information[j * n_covariates + j] + kLeastVariance;
    });
  }
  change_.resize(n_covariates);
  for (std::size_t j = 0; j < n_covariates; ++j) change_[j] = reduced(n_covariates, j);
  const double further_gain = curvature_.solve(change_.data());
  for (std::size_t j = 0; j < n_covariates; ++j) {
    to.slopes[j] += change_[j];
    for (std::size_t i = 0; i < n_groups; ++i)
      to.terms[i] -= change_[j] * absorbed(j)[i] * at.spreads[i];
  }
  return {gain + further_gain, curvature_.rank()};
}

Step LeastSquares::score(const Contrasts& model, const CellDerivatives& at, Coefficients& to) {
  pool_derivatives(at, model, pooled_);
  zero_.terms.resize(model.cells.size());
  zero_.slopes.resize(at.covariate_sums.size() / at.variances.size());
  return step(model, pooled_, zero_, to, 1e-10);
}

std::vector<double> LeastSquares::leverages(const Contrasts& model) const {
  const std::size_t n_groups = model.cells.size();
  std::vector<double> leverages(n_groups, 1);
  for (std::size_t k = 0; k < model.size(); ++k) {
    const double* direction = &basis_[k * n_groups];
    const double inverse_length = 1 / dot(direction, direction, n_groups);
    for (std::size_t i = 0; i < n_groups; ++i) {
      leverages[i] -= direction[i] * direction[i] * inverse_length;
    }
  }
  return leverages;
}

}  // namespace swarmomics
