#include "core/binary/observations.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/stats/dot.h"

namespace swarmomics {
namespace {

// The rows that stay in the first-level cache while every pair of columns is multiplied.
constexpr std::size_t kRun = 256;

}  // namespace

std::vector<Observation> list_observations(const std::vector<Sample>& samples,
                                           const std::vector<std::uint16_t>& cells,
                                           std::size_t n_cells, std::size_t n_profiles) {
  const bool merges = n_profiles * n_cells < samples.size();
  std::vector<Observation> listed(merges ? n_profiles * n_cells : samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (cells[i] >= n_cells) continue;
    Observation& observation = listed[merges ? samples[i].profile * n_cells + cells[i] : i];
    observation.profile = samples[i].profile;
    observation.cell = cells[i];
    observation.counts[class_of(samples[i])] += 1;
  }
  listed.erase(std::remove_if(listed.begin(), listed.end(),
                              [](const Observation& o) { return o.counts.is_empty(); }),
               listed.end());
  return listed;
}

Observations::Observations(const Covariates& covariates,
                           const std::vector<Observation>& observations, std::size_t n_cells)
    : n_covariates_(covariates.n_columns),
      design_(observations.size() * n_covariates_),
      counts_(observations.size()),
      cell_starts_(n_cells + 1) {
  for (const Observation& observation : observations) ++cell_starts_[observation.cell + 1];
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  std::vector<std::size_t> next = cell_starts_;
  for (const Observation& observation : observations) {
    const std::size_t row = next[observation.cell]++;
    const double* values = covariates.row(observation.profile);
    for (std::size_t j = 0; j < n_covariates_; ++j) design_[j * counts_.size() + row] = values[j];
    counts_[row] = observation.counts;
  }
}

std::vector<double> Observations::log_odds(const Coefficients& at) const {
  std::vector<double> result;
  result.reserve(counts_.size());
  for (std::size_t cell = 0; cell < at.terms.size(); ++cell)
    result.resize(cell_starts_[cell + 1], at.terms[cell]);
  for (std::size_t j = 0; j < n_covariates_; ++j)
    add_multiple(at.slopes[j], column(j), result.data(), result.size());
  return result;
}

double Observations::evaluate(const Coefficients& at, CellDerivatives& derivatives) const {
  const std::vector<double> predicted = log_odds(at);
  derivatives = new_derivatives();
  double deviance = 0;
  for (std::size_t cell = 0; cell < at.terms.size(); ++cell) {
    for (std::size_t first = cell_starts_[cell]; first < cell_starts_[cell + 1]; first += kRun) {
      deviance += add_run(cell, first, &predicted[first], derivatives);
    }
  }
  for (std::size_t j = 0; j < n_covariates_; ++j) {
    for (std::size_t k = 0; k < j; ++k) {
      derivatives.information[j * n_covariates_ + k] =
          derivatives.information[k * n_covariates_ + j];
    }
  }
  return deviance;
}

double Observations::add_run(std::size_t cell, std::size_t first, const double* log_odds,
                             CellDerivatives& at) const {
  const std::size_t size = std::min(kRun, cell_starts_[cell + 1] - first);
  std::array<double, kRun> residuals;
  std::array<double, kRun> variances;
  std::array<double, kRun> weighted;
  CellFit total{};
  for (std::size_t i = 0; i < size; ++i) {
    const CellFit fit = fit_at(counts_[first + i], log_odds[i]);
    total.deviance += fit.deviance;
    total.residual += residuals[i] = fit.residual;
    total.variance += variances[i] = fit.variance;
  }
  at.variances[cell] += total.variance;
  at.residuals[cell] += total.residual;
  for (std::size_t j = 0; j < n_covariates_; ++j) {
    const double* values = column(j) + first;
    for (std::size_t i = 0; i < size; ++i) weighted[i] = values[i] * variances[i];
    at.covariate_sums[j * at.variances.size() + cell] += dot(values, variances.data(), size);
    at.information[n_covariates_ * n_covariates_ + j] += dot(values, residuals.data(), size);
    for (std::size_t k = 0; k <= j; ++k) {
      at.information[k * n_covariates_ + j] += dot(weighted.data(), column(k) + first, size);
    }
  }
  return total.deviance;
}

}  // namespace swarmomics
