#include "core/binary/logistic.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/binary/association.h"
#include "core/stats/distributions.h"

namespace swarmomics {
namespace {

/// A model's own cells. They are quick to evaluate, so a fit goes on until the deviance stands
/// still.
struct TableLikelihood {
  const Contrasts& model;
  double saturated;
  double least_fall;
  double give_up_above;
  double pearson = 0;

  // Sums over many samples round too coarsely for an absolute tolerance alone.
  double tolerance() const { return least_fall - 1e-14 * saturated; }

  static bool is_last_step(const Step&, const Coefficients&, Coefficients&) { return false; }

  bool is_hopeless(double deviance) const {
    const auto df = static_cast<int>(model.size());
    return give_up_above < 0 && chi_square_log_p(deviance + 2 * saturated, df) > give_up_above;
  }

  double evaluate(const Coefficients& at, Derivatives& derivatives) {
    double deviance = pearson = 0;
    for (std::size_t i = 0; i < model.cells.size(); ++i) {
      const CellFit fit = fit_at(model.cells[i], at.terms[i]);
      const double variance = std::max(fit.variance, kLeastVariance);
      derivatives.residuals[i] = fit.residual;
      derivatives.spreads[i] = 1 / std::sqrt(variance);
      deviance += fit.deviance;
      pearson += fit.residual * fit.residual / variance;
    }
    return deviance;
  }
};

// A fit of samples ends when its deviance is known this closely.
constexpr double kLastError = 1e-6;

Coefficients for_cells(const Contrasts& model, const Coefficients& by_group) {
  Coefficients result{{}, by_group.slopes};
  for (const std::uint32_t group : model.group_of_cell)
    result.terms.push_back(by_group.terms[group]);
  return result;
}

/// Far from the fit, or where a class is absent, a step can be enormous. Returns `is_last`.
bool limit_step(bool is_last, double longest, const Coefficients& from, Coefficients& to) {
  constexpr double kLongestStep = 8;
  if (is_last && longest >= 1) to = from;
  if (longest > kLongestStep) shorten(from, kLongestStep / longest, to);
  return is_last;
}

/// Samples with covariates. Each evaluation is a pass over them, so the last one is saved.
struct SampleLikelihood {
  const Contrasts& model;
  const Observations& observations;
  CellDerivatives by_cell = observations.new_derivatives();
  double last_gain = 0;

  static double tolerance() { return 0; }
  static bool is_hopeless(double /*deviance*/) { return false; }

  bool is_last_step(const Step& step, const Coefficients& from, Coefficients& to) {
    Coefficients change = to;
    for (std::size_t i = 0; i < to.terms.size(); ++i) change.terms[i] -= from.terms[i];
    for (std::size_t j = 0; j < to.slopes.size(); ++j) change.slopes[j] -= from.slopes[j];
    double longest = 0;
    for (const double move : observations.log_odds(for_cells(model, change)))
      longest = std::max(longest, std::abs(move));
    // The predicted gain errs by less than this product.
    const bool is_last = step.gain * std::min(longest, 1.0) < kLastError;
    // On the way to infinite odds, each step is one unit long, and gains 1 / e of the last.
    constexpr double kStride = 5;
    const double ratio = step.gain / std::exchange(last_gain, step.gain);
    if (!is_last && step.gain < 0.1 && std::abs(ratio - 0.37) < 0.03 && std::abs(longest - 1) < 0.2)
      shorten(from, kStride, to);
    return limit_step(is_last, longest, from, to);
  }

  double evaluate(const Coefficients& at, Derivatives& derivatives) {
    const double deviance = observations.evaluate(for_cells(model, at), by_cell);
    pool_derivatives(by_cell, model, derivatives);
    return deviance;
  }
};

/// The same with the slopes' curvature held, so that each step leaves a steady share of the gain.
struct NearNullLikelihood {
  const Contrasts& model;
  NearNull& samples;
  CellDerivatives by_cell = samples.new_derivatives();
  int n_evaluations = 0;
  double last_gain = 0;
  bool has_settled = false;

  static double tolerance() { return 0; }
  bool is_hopeless(double deviance) const { return !std::isfinite(deviance) || n_evaluations > 12; }

  bool is_last_step(const Step& step, const Coefficients& from, Coefficients& to) {
    double longest = 0;
    for (std::size_t i = 0; i < to.terms.size(); ++i)
      longest = std::max(longest, std::abs(to.terms[i] - from.terms[i]));
    const double error = step.gain < last_gain ? longest + std::sqrt(step.gain / last_gain) : 1;
    last_gain = step.gain;
    has_settled = step.gain * std::min(error, 1.0) < 4 * kLastError;
    return limit_step(has_settled, longest, from, to);
  }

  double evaluate(const Coefficients& at, Derivatives& derivatives) {
    const bool is_first = n_evaluations++ == 0;
    const double deviance = samples.evaluate(
        for_cells(model, at), is_first ? Curvature::kOfNull : Curvature::kNone, by_cell);
    pool_derivatives(by_cell, model, derivatives);
    derivatives.keeps_curvature = !is_first;
    return deviance;
  }
};

}  // namespace

// From `point_`, which has the given deviance and `derivatives_`, to the fit in `proposal_`.
template <typename Likelihood>
double LogisticFitter::descend(const Contrasts& model, Likelihood& likelihood, double deviance) {
  constexpr int kMaxSteps = 200;
  constexpr int kMaxHalvings = 25;
  for (int n_steps = 0; n_steps < kMaxSteps; ++n_steps) {
    const Step step = solver_.step(model, derivatives_, point_, proposal_);
    if (likelihood.is_last_step(step, point_, proposal_)) return deviance - step.gain;
    double next = likelihood.evaluate(proposal_, derivatives_);
    for (int i = 0; i < kMaxHalvings && next - deviance > likelihood.tolerance(); ++i) {
      shorten(point_, 0.5, proposal_);
      next = likelihood.evaluate(proposal_, derivatives_);
    }
    if (deviance - next < likelihood.tolerance() || likelihood.is_hopeless(next)) return next;
    deviance = next;
    point_ = proposal_;
  }
  return deviance;
}

LackOfFit LogisticFitter::fit_table(const Contrasts& model, double tolerance,
                                    double give_up_above) {
  if (model.size() == 0) return {};
  TableLikelihood likelihood{model, 0, tolerance, give_up_above};
  const std::size_t n_cells = model.cells.size();
  point_.terms.resize(n_cells);
  point_.slopes.clear();
  derivatives_.spreads.resize(n_cells);
  derivatives_.residuals.assign(n_cells, 0);
  derivatives_.covariate_sums.clear();
  for (std::size_t i = 0; i < n_cells; ++i) {
    const Cell& cell = model.cells[i];
    point_.terms[i] = std::log((cell[kCases] + 0.5) / (cell[kControls] + 0.5));
    derivatives_.spreads[i] = std::sqrt(1 / (cell[kCases] + 0.5) + 1 / (cell[kControls] + 0.5));
    likelihood.saturated += saturated_log_likelihood(cell);
  }
  const double deviance = descend(model, likelihood, std::numeric_limits<double>::infinity());
  return {std::max(0.0, deviance + 2 * likelihood.saturated), likelihood.pearson};
}

std::vector<double> LogisticFitter::fit_terms(const Contrasts& model) {
  if (model.size() > 0) {
    fit(model);
    return proposal_.terms;
  }
  std::vector<double> terms;
  terms.reserve(model.cells.size());
  for (const Cell& group : model.cells)
    terms.push_back(std::log((group[kCases] + 1e-9) / (group[kControls] + 1e-9)));
  return terms;
}

LogisticFit LogisticFitter::fit(const Contrasts& model, const Observations& observations,
                                const Coefficients& start) {
  SampleLikelihood likelihood{model, observations};
  point_ = start;
  const double deviance = descend(model, likelihood, likelihood.evaluate(point_, derivatives_));
  return {deviance, for_cells(model, proposal_)};
}

std::optional<LogisticFit> LogisticFitter::fit(const Contrasts& model, NearNull& samples,
                                               std::vector<double> start) {
  NearNullLikelihood likelihood{model, samples};
  point_ = {std::move(start), std::vector<double>(samples.n_covariates())};
  const double deviance = descend(model, likelihood, likelihood.evaluate(point_, derivatives_));
  if (!likelihood.has_settled || !std::isfinite(deviance)) return {};
  return LogisticFit{deviance, for_cells(model, proposal_)};
}

double LogisticFitter::bartlett_share(const Contrasts& model) const {
  double all = 0;
  double corrected = 0;
  for (std::size_t i = 0; i < model.cells.size() && model.size() > 0; ++i) {
    const Cell& cell = model.cells[i];
    const CellFit fit = fit_at(cell, proposal_.terms[i]);
    const double deviance = std::max(0.0, fit.deviance + 2 * saturated_log_likelihood(cell));
    // Williams's term, and then an empirical one with a ceiling, for cells of a few samples.
    const double per_sample = fit.variance / cell.total();
    const double first = (1 - per_sample) / (6 * std::max(fit.variance, kLeastVariance));
    all += deviance;
    corrected += deviance / (1 + std::min(first * (1 + 10 * first), 12 * per_sample * per_sample));
  }
  return all > 0 ? corrected / all : 1;
}

double LogisticFitter::unbiased_share(const Contrasts& model) const {
  if (model.size() == 0) return 1;
  const std::vector<double> leverages = solver_.leverages(model);
  double all = 0;
  double unbiased = 0;
  for (std::size_t i = 0; i < leverages.size(); ++i) {
    const double residual = derivatives_.residuals[i] * derivatives_.spreads[i];
    all += residual * residual;
    unbiased +=
        residual * residual * std::clamp(1 - leverages[i] / model.cells[i].total(), 0.0, 1.0);
  }
  return all > 0 ? unbiased / all : 1;
}

}  // namespace swarmomics
