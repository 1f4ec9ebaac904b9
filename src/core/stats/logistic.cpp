#include "core/stats/logistic.h"

#include <algorithm>
#include <cmath>

#include "core/stats/armadillo.h"

namespace swarmomics {
namespace {

using arma::mat;
using arma::uword;
using arma::vec;

constexpr int kMaxSteps = 200;
constexpr double kTolerance = 1e-7;

// Far from the fit, or where a class is absent, Newton's step in log odds can be enormous.
constexpr double kLongestStep = 8;
constexpr double kLeastVariance = 1e-11;

struct Solution {
  vec values;
  std::size_t rank = 0;
};

/// Solves a positive semidefinite system by Gauss-Jordan sweeps. An unknown whose pivot falls to
/// its `least_pivot` is aliased with the earlier ones, and is set to zero.
Solution solve_semidefinite(mat system, const vec& right, const vec& least_pivot) {
  const uword size = right.n_elem;
  Solution solution{right};
  for (uword k = 0; k < size; ++k) {
    const double pivot = system(k, k);
    if (!(pivot > least_pivot[k])) {
      system.row(k).zeros();
      solution.values[k] = 0;
      continue;
    }
    vec factors = system.col(k) / pivot;
    factors[k] = 1 - 1 / pivot;
    for (uword j = k + 1; j < size; ++j) system.col(j) -= factors * double{system(k, j)};
    solution.values -= factors * double{solution.values[k]};
    ++solution.rank;
  }
  return solution;
}

/// What the likelihood's derivatives need from each observation.
struct Evaluation {
  double deviance = 0;
  vec residuals;
  vec variances;
};

struct Step {
  vec group_terms;
  vec slopes;
  double gain = 0;  // The fall in deviance that the quadratic model predicts.
  std::size_t covariate_rank = 0;
};

}  // namespace

struct LogisticProblem::Data {
  mat design;
  std::vector<Observation> observations;

  vec log_odds(const std::vector<double>& cell_terms, const vec& slopes) const {
    vec result(observations.size());
    for (uword i = 0; i < result.n_elem; ++i) result[i] = cell_terms[observations[i].cell];
    for (uword j = 0; j < slopes.n_elem; ++j) result += slopes[j] * design.unsafe_col(j);
    return result;
  }

  Evaluation evaluate(const vec& log_odds) const {
    Evaluation at{0, vec(log_odds.n_elem), vec(log_odds.n_elem)};
    for (uword i = 0; i < log_odds.n_elem; ++i) {
      const CellFit fit = fit_at(observations[i].counts, log_odds[i]);
      at.deviance += fit.deviance;
      at.residuals[i] = fit.residual;
      at.variances[i] = fit.variance;
    }
    return at;
  }

  Step newton_step(const Contrasts& model, const Evaluation& at, double aliasing) const {
    const uword n_covariates = design.n_cols;
    const uword n_groups = model.cells.size();
    vec variances(n_groups, arma::fill::value(kLeastVariance));
    // A row for each group: its sums of the weighted covariates, then of the residuals.
    mat sums(n_groups, n_covariates + 1);
    std::vector<std::uint32_t> groups(observations.size());
    for (uword i = 0; i < groups.size(); ++i) {
      groups[i] = model.group_of_cell[observations[i].cell];
      variances[groups[i]] += at.variances[i];
      sums.at(groups[i], n_covariates) += at.residuals[i];
    }
    mat information(n_covariates, n_covariates + 1);
    for (uword j = 0; j < n_covariates; ++j) {
      const vec weighted = design.unsafe_col(j) % at.variances;
      for (uword i = 0; i < groups.size(); ++i) sums.at(groups[i], j) += weighted[i];
      for (uword k = 0; k <= j; ++k) {
        information(j, k) = information(k, j) = arma::dot(weighted, design.unsafe_col(k));
      }
      information(j, n_covariates) = arma::dot(design.unsafe_col(j), at.residuals);
    }

    // The part of the sums that the model's cell terms can absorb, in units of standard errors.
    const vec spreads = 1 / arma::sqrt(variances);
    mat basis = arma::join_rows(mat(model.weights.data(), n_groups, model.size()), sums);
    basis.each_col() %= spreads;
    project_out(basis.memptr(), n_groups, model.size(), basis.n_cols);
    const mat absorbed = basis.tail_cols(n_covariates + 1);
    const mat on_covariates = absorbed.head_cols(n_covariates);
    const vec on_residuals = absorbed.col(n_covariates);

    const mat reduced = information - on_covariates.t() * absorbed;
    const vec gradient = reduced.col(n_covariates);
    const Solution slopes = solve_semidefinite(reduced.head_cols(n_covariates), gradient,
                                               aliasing * information.diag() + kLeastVariance);
    return {spreads % (on_residuals - on_covariates * slopes.values), slopes.values,
            arma::dot(on_residuals, on_residuals) + arma::dot(gradient, slopes.values),
            slopes.rank};
  }
};

LogisticProblem::LogisticProblem(const Covariates& covariates,
                                 const std::vector<Observation>& observations) {
  auto data = std::make_unique<Data>();
  data->observations = observations;
  data->design.set_size(observations.size(), covariates.n_columns);
  for (uword i = 0; i < observations.size(); ++i) {
    const double* row = &covariates.values[observations[i].profile * covariates.n_columns];
    for (uword j = 0; j < covariates.n_columns; ++j) data->design.at(i, j) = row[j];
  }
  data_ = std::move(data);
}

LogisticProblem::~LogisticProblem() = default;

LogisticFit LogisticProblem::fit(const Contrasts& model, const LogisticFit& start) const {
  LogisticFit fit = start;
  vec log_odds = data_->log_odds(fit.cell_terms, vec(fit.slopes));
  Evaluation at = data_->evaluate(log_odds);
  for (int iteration = 0; iteration < kMaxSteps; ++iteration) {
    const Step step = data_->newton_step(model, at, 1e-13);
    std::vector<double> cell_steps(fit.cell_terms.size());
    for (std::size_t cell = 0; cell < cell_steps.size(); ++cell) {
      cell_steps[cell] = step.group_terms[model.group_of_cell[cell]];
    }
    const vec change = data_->log_odds(cell_steps, step.slopes);
    const double longest = arma::abs(change).max();
    const auto move = [&](double share) {
      for (std::size_t i = 0; i < cell_steps.size(); ++i)
        fit.cell_terms[i] += share * cell_steps[i];
      for (uword j = 0; j < step.slopes.n_elem; ++j) fit.slopes[j] += share * step.slopes[j];
      log_odds += share * change;
    };

    // The predicted gain errs by less than this, so the last step needs no evaluation.
    if (step.gain * std::min(longest, 1.0) < kTolerance) {
      if (longest < 1) move(1);
      at.deviance -= step.gain;
      break;
    }
    double share = std::min(1.0, kLongestStep / longest);
    Evaluation next = data_->evaluate(log_odds + share * change);
    while (next.deviance > at.deviance && share * longest > 1e-6) {
      share /= 2;
      next = data_->evaluate(log_odds + share * change);
    }
    if (next.deviance > at.deviance) break;
    move(share);
    at = std::move(next);
  }
  fit.deviance = at.deviance;
  return fit;
}

double LogisticProblem::score(const Contrasts& model, const LogisticFit& at) const {
  const Evaluation evaluation = data_->evaluate(data_->log_odds(at.cell_terms, vec(at.slopes)));
  return data_->newton_step(model, evaluation, 1e-10).gain;
}

// At even odds, so that fitted risks near 0 or 1 cannot pass for aliasing.
std::size_t LogisticProblem::covariate_rank(const Contrasts& model) const {
  const Evaluation even = data_->evaluate(vec(data_->observations.size()));
  return data_->newton_step(model, even, 1e-10).covariate_rank;
}

}  // namespace swarmomics
