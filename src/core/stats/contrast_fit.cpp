#include "core/stats/contrast_fit.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/stats/association.h"
#include "core/stats/chi_square.h"
#include "core/stats/dot.h"

namespace swarmomics {
namespace {

constexpr int kMaxSteps = 200;
constexpr double kTolerance = 1e-9;

// Where a class is absent the odds head for zero. This floor keeps the weights well conditioned.
constexpr double kLeastVariance = 1e-11;

}  // namespace

LackOfFit ContrastFitter::fit(const Contrasts& model, double give_up_above) {
  if (model.size() == 0) return {};
  const std::size_t n_cells = model.cells.size();
  log_odds_.resize(n_cells);
  residuals_.assign(n_cells, 0);
  spreads_.resize(n_cells);
  double saturated = 0;
  for (std::size_t i = 0; i < n_cells; ++i) {
    const Cell& cell = model.cells[i];
    log_odds_[i] = std::log((cell.cases + 0.5) / (cell.controls + 0.5));
    spreads_[i] = std::sqrt(1 / (cell.cases + 0.5) + 1 / (cell.controls + 0.5));
    saturated += saturated_log_likelihood(cell);
  }

  // Sums over many samples round too coarsely for an absolute tolerance alone.
  const double tolerance = kTolerance - 1e-14 * saturated;
  LackOfFit best{std::numeric_limits<double>::infinity(), 0};
  propose(model);
  for (int step = 0; step < kMaxSteps; ++step) {
    const LackOfFit next = move_to_proposal(model.cells);
    const double gain = best.deviance - next.deviance;
    if (gain < -tolerance) {
      for (std::size_t i = 0; i < n_cells; ++i) proposal_[i] = (proposal_[i] + log_odds_[i]) / 2;
      continue;
    }
    best = next;
    if (gain < tolerance) break;
    const auto df = static_cast<int>(model.size());
    if (give_up_above < 0 && chi_square_log_p(best.deviance + 2 * saturated, df) > give_up_above)
      break;
    log_odds_.swap(proposal_);
    propose(model);
  }
  return {std::max(0.0, best.deviance + 2 * saturated), best.pearson};
}

double ContrastFitter::unbiased_share(const Contrasts& model) const {
  const std::size_t n_cells = model.cells.size();
  std::vector<double> leverages(n_cells, 1);
  for (std::size_t k = 0; k < model.size(); ++k) {
    const double* direction = &basis_[k * n_cells];
    const double inverse_length = 1 / dot(direction, direction, n_cells);
    for (std::size_t i = 0; i < n_cells; ++i)
      leverages[i] -= direction[i] * direction[i] * inverse_length;
  }
  double all = 0;
  double unbiased = 0;
  for (std::size_t i = 0; i < n_cells && model.size() > 0; ++i) {
    const double term = residuals_[i] * spreads_[i] * residuals_[i] * spreads_[i];
    all += term;
    unbiased += term * std::clamp(1 - leverages[i] / model.cells[i].total(), 0.0, 1.0);
  }
  return all > 0 ? unbiased / all : 1;
}

// Projects the working response onto the model, in units of standard errors.
void ContrastFitter::propose(const Contrasts& model) {
  const std::size_t n_cells = model.cells.size();
  const std::size_t n_weights = model.weights.size();
  basis_.resize(n_weights + n_cells);
  for (std::size_t start = 0; start < n_weights; start += n_cells) {
    for (std::size_t i = 0; i < n_cells; ++i) {
      basis_[start + i] = model.weights[start + i] * spreads_[i];
    }
  }
  double* response = &basis_[n_weights];
  for (std::size_t i = 0; i < n_cells; ++i) {
    response[i] = log_odds_[i] / spreads_[i] + residuals_[i] * spreads_[i];
  }
  project_out(basis_.data(), n_cells, model.size(), model.size() + 1);
  proposal_.resize(n_cells);
  for (std::size_t i = 0; i < n_cells; ++i) proposal_[i] = response[i] * spreads_[i];
}

// The deviance returned leaves out the saturated model's constant.
LackOfFit ContrastFitter::move_to_proposal(const std::vector<Cell>& cells) {
  LackOfFit lack;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const CellFit fit = fit_at(cells[i], proposal_[i]);
    const double variance = std::max(fit.variance, kLeastVariance);
    residuals_[i] = fit.residual;
    spreads_[i] = 1 / std::sqrt(variance);
    lack.deviance += fit.deviance;
    lack.pearson += fit.residual * fit.residual / variance;
  }
  return lack;
}

}  // namespace swarmomics
