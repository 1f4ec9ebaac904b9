#include "core/survival/cox_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/stats/cholesky.h"
#include "core/stats/dot.h"

namespace swarmomics {

CoxModel::CoxModel(const CoxLikelihood& likelihood, const Contrasts& cells)
    : likelihood_(likelihood) {
  const std::vector<double> directions = free_directions(cells);
  for (std::size_t start = 0; start < directions.size(); start += cells.cells.size()) {
    std::vector<Part>& parts = basis_.emplace_back();
    for (std::size_t cell = 0; cell < likelihood.n_cells(); ++cell) {
      const double weight = directions[start + cells.group_of_cell[cell]];
      if (weight != 0) parts.push_back({cell, weight});
    }
  }
  for (std::size_t j = 0; j < likelihood.n_covariates(); ++j)
    basis_.push_back({{likelihood.n_cells() + j, 1}});
}

// What the baseline hazards absorb has no information, and so is aliased.
CoxStep CoxModel::step(const CoxPoint& from) const {
  const auto along = [&](std::size_t direction, const double* values) {
    double sum = 0;
    for (const Part& part : basis_[direction]) sum += part.weight * values[part.coefficient];
    return sum;
  };
  const std::size_t size = from.coefficients.size();
  std::vector<double> solution(basis_.size());
  std::vector<double> products(basis_.size() * size);
  for (std::size_t j = 0; j < basis_.size(); ++j) {
    solution[j] = along(j, from.gradient.data());
    for (const Part& part : basis_[j])
      add_multiple(part.weight, &from.information[part.coefficient * size], &products[j * size],
                   size);
  }
  const double least_pivot = 1e-11 * static_cast<double>(likelihood_.n_events() + 100);
  Cholesky information;
  information.factor(
      basis_.size(), [&](std::size_t j, std::size_t k) { return along(k, &products[j * size]); },
      [&](std::size_t) { return least_pivot; });

  CoxStep step{std::vector<double>(size), information.solve(solution.data()), information.rank()};
  for (std::size_t j = 0; j < basis_.size(); ++j) {
    for (const Part& part : basis_[j]) step.change[part.coefficient] += solution[j] * part.weight;
  }
  return step;
}

CoxPoint CoxModel::fit(CoxPoint start) const {
  constexpr int kMaxSteps = 100;
  constexpr double kLongestStep = 4;
  CoxPoint point = std::move(start);
  for (int n_steps = 0; n_steps < kMaxSteps; ++n_steps) {
    const CoxStep proposal = step(point);
    double longest = 0;
    for (const double change : proposal.change) longest = std::max(longest, std::abs(change));
    // The predicted gain errs by less than this product, so the last evaluation is saved.
    if (proposal.gain * std::min(longest, 1.0) < 1e-6) {
      point.deviance -= proposal.gain;
      break;
    }
    for (double share = std::min(1.0, kLongestStep / longest);; share /= 2) {
      if (share * longest < 1e-9) return point;
      std::vector<double> coefficients = point.coefficients;
      add_multiple(share, proposal.change.data(), coefficients.data(), coefficients.size());
      CoxPoint next = likelihood_.evaluate(std::move(coefficients));
      if (!(std::isfinite(next.deviance) && next.deviance < point.deviance)) continue;
      point = std::move(next);
      break;
    }
  }
  return point;
}

CoxPoint fit_covariates(const CoxLikelihood& likelihood, std::vector<double> start) {
  start.resize(1 + likelihood.n_covariates());
  const CoxModel model(likelihood, one_cell_model());
  CoxPoint fit = model.fit(likelihood.evaluate(std::move(start)));
  // A fit stops once its deviance is settled. Two more steps settle the coefficients too.
  for (int round = 0; round < 2; ++round) {
    const CoxStep step = model.step(fit);
    if (!(step.gain < 1e-3) || step.gain < 1e-16) break;
    add_multiple(1, step.change.data(), fit.coefficients.data(), step.change.size());
    fit = likelihood.evaluate(fit.coefficients);
  }
  return fit;
}

}  // namespace swarmomics
