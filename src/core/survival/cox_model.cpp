#include "core/survival/cox_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/stats/cholesky.h"
#include "core/stats/dot.h"

namespace swarmomics {

CoxModel::CoxModel(const CoxLikelihood& likelihood, const Contrasts& cells)
    : likelihood_(likelihood) {
  const std::size_t size = likelihood.n_cells() + likelihood.n_covariates();
  const std::vector<double> directions = free_directions(cells);
  for (std::size_t start = 0; start < directions.size(); start += cells.cells.size()) {
    for (const std::uint32_t group : cells.group_of_cell)
      basis_.push_back(directions[start + group]);
    basis_.resize(basis_.size() + likelihood.n_covariates());
  }
  for (std::size_t j = likelihood.n_cells(); j < size; ++j) {
    basis_.resize(basis_.size() + size);
    basis_[basis_.size() - size + j] = 1;
  }
}

// What the baseline hazards absorb has no information, and so is aliased.
CoxStep CoxModel::step(const CoxPoint& from) const {
  const std::size_t size = from.coefficients.size();
  const std::size_t n_free = basis_.size() / size;
  std::vector<double> solution(n_free);
  std::vector<double> products(basis_.size());
  for (std::size_t j = 0; j < n_free; ++j) {
    const double* direction = &basis_[j * size];
    solution[j] = dot(direction, from.gradient.data(), size);
    for (std::size_t i = 0; i < size; ++i) {
      if (direction[i] != 0)
        add_multiple(direction[i], &from.information[i * size], &products[j * size], size);
    }
  }
  const double least_pivot = 1e-11 * static_cast<double>(likelihood_.n_events() + 100);
  Cholesky information;
  information.factor(
      n_free,
      [&](std::size_t j, std::size_t k) {
        return dot(&products[j * size], &basis_[k * size], size);
      },
      [&](std::size_t) { return least_pivot; });

  CoxStep step{std::vector<double>(size), information.solve(solution.data()), information.rank()};
  for (std::size_t j = 0; j < n_free; ++j)
    add_multiple(solution[j], &basis_[j * size], step.change.data(), size);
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
