#include "core/survival/likelihood.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/stats/dot.h"

namespace swarmomics {
namespace {

/// Takes the products of the risk sets' means from the covariates' rows of the information, a
/// cacheful at a time.
class MeanProducts {
 public:
  MeanProducts(std::size_t n_cells, std::size_t size, std::vector<double>& information)
      : n_cells_(n_cells),
        size_(size > n_cells ? size : 0),
        means_(size_ * kRun),
        information_(information) {}

  void add(const double* sums, double factor) {
    for (std::size_t j = 0; j < size_; ++j) means_[j * kRun + n_waiting_] = sums[j] * factor;
    if (++n_waiting_ == kRun) flush();
  }

  void flush() {
    for (std::size_t j = n_cells_; j < size_; ++j) {
      for (std::size_t k = 0; k <= j; ++k)
        information_[j * size_ + k] -= dot(&means_[j * kRun], &means_[k * kRun], n_waiting_);
    }
    n_waiting_ = 0;
  }

 private:
  // Not a power of two, whose rows would share cache sets.
  static constexpr std::size_t kRun = 136;

  std::size_t n_cells_;

  std::size_t size_;
  std::size_t n_waiting_ = 0;
  std::vector<double> means_;
  std::vector<double>& information_;
};

}  // namespace

void CoxLikelihood::add(const FollowUp& follow_up, std::size_t cell, const double* covariates) {
  const bool starts_stratum = moments_.empty() || follow_up.stratum != last_.stratum;
  if (starts_stratum || follow_up.time != last_.time) moments_.push_back({0, 0, starts_stratum});
  last_ = follow_up;
  cells_.push_back(static_cast<std::uint32_t>(cell));
  events_.push_back(follow_up.is_event ? 1 : 0);
  for (std::size_t j = 0; j < columns_.size(); ++j) columns_[j].push_back(covariates[j]);
  moments_.back().end = cells_.size();
  moments_.back().n_events += follow_up.is_event ? 1 : 0;
  n_events_ += follow_up.is_event ? 1 : 0;
}

// Starts the deviance too, with the events' own part.
std::vector<double> CoxLikelihood::relative_risks(CoxPoint& at) const {
  std::vector<double> risks(n_samples());
  for (std::size_t i = 0; i < risks.size(); ++i) risks[i] = at.coefficients[cells_[i]];
  for (std::size_t j = 0; j < columns_.size(); ++j)
    add_multiple(at.coefficients[n_cells_ + j], columns_[j].data(), risks.data(), risks.size());
  at.deviance = -2 * dot(risks.data(), events_.data(), risks.size());
  // No fit goes on to where the sums of risks would overflow.
  const auto is_extreme = [](double log_risk) { return std::abs(log_risk) > 300; };
  if (std::any_of(risks.begin(), risks.end(), is_extreme)) at.deviance = HUGE_VAL;
  std::vector<double> by_cell(columns_.empty() ? n_cells_ : 0);
  for (std::size_t cell = 0; cell < by_cell.size(); ++cell)
    by_cell[cell] = std::exp(at.coefficients[cell]);
  for (std::size_t i = 0; i < risks.size(); ++i)
    risks[i] = by_cell.empty() ? std::exp(risks[i]) : by_cell[cells_[i]];
  return risks;
}

std::vector<CoxLikelihood::Hazard> CoxLikelihood::visit_risk_sets(const std::vector<double>& risks,
                                                                  CoxPoint& at) const {
  const std::size_t size = at.coefficients.size();
  // Weighted sums of the design, with the weights' own as the last.
  std::vector<double> at_risk(size + 1);
  std::vector<double> staying(size + 1);
  const auto add_sample = [&](std::size_t i, double weight, std::vector<double>& sums) {
    sums[cells_[i]] += weight;
    for (std::size_t j = 0; j < columns_.size(); ++j) sums[n_cells_ + j] += weight * columns_[j][i];
    sums[size] += weight;
  };
  MeanProducts products(n_cells_, size, at.information);
  std::vector<Hazard> hazards(moments_.size());
  for (std::size_t m = 0, first = 0; m < moments_.size(); first = moments_[m++].end) {
    const Moment& moment = moments_[m];
    if (moment.starts_stratum) std::fill(at_risk.begin(), at_risk.end(), 0);
    for (std::size_t i = first; i < moment.end; ++i) add_sample(i, risks[i], at_risk);
    // Each of several tied events takes an equal part of them all out of the risk set.
    const double part = 1 / static_cast<double>(std::max<std::size_t>(moment.n_events, 1));
    std::vector<double> leaving(moment.n_events > 1 ? size + 1 : 0);
    for (std::size_t i = first; i < moment.end && !leaving.empty(); ++i)
      add_sample(i, risks[i] * events_[i], leaving);
    for (std::size_t k = 0; k < moment.n_events; ++k) {
      const double gone = part * static_cast<double>(k);
      if (k > 0) add_multiple(-gone, leaving.data(), (staying = at_risk).data(), size + 1);
      const std::vector<double>& sums = k > 0 ? staying : at_risk;
      const double hazard = 1 / sums[size];
      at.deviance += 2 * std::log(sums[size]);
      hazards[m].at_risk += hazard;
      hazards[m].missed += gone * hazard;
      hazards[m].squares[0] += hazard * hazard;
      hazards[m].squares[1] += gone * hazard * hazard;
      hazards[m].squares[2] += gone * gone * hazard * hazard;
      products.add(sums.data(), hazard);
    }
  }
  products.flush();
  return hazards;
}

// Two samples share the risk sets from the later one's on. So the products of the cells' means cost
// a row for each sample, where they would cost a square for each event.
void CoxLikelihood::subtract_cell_products(const std::vector<double>& risks,
                                           const std::vector<Hazard>& hazards, CoxPoint& at) const {
  std::vector<double> ahead(moments_.size() + 1);
  for (std::size_t m = moments_.size(); m-- > 0;) {
    const bool is_last = m + 1 == moments_.size() || moments_[m + 1].starts_stratum;
    ahead[m] = hazards[m].squares[0] + (is_last ? 0 : ahead[m + 1]);
  }
  std::vector<double> half(n_cells_ * n_cells_);  // With its transpose, the products.
  std::vector<double> at_risk(n_cells_);
  std::vector<double> leaving(n_cells_);
  for (std::size_t m = 0, first = 0; m < moments_.size(); first = moments_[m++].end) {
    if (moments_[m].starts_stratum) std::fill(at_risk.begin(), at_risk.end(), 0);
    for (std::size_t i = first; i < moments_[m].end; ++i) {
      double* row = &half[cells_[i] * n_cells_];
      add_multiple(ahead[m] * risks[i], at_risk.data(), row, n_cells_);
      row[cells_[i]] += ahead[m] * risks[i] * risks[i] / 2;
      at_risk[cells_[i]] += risks[i];
    }
    if (moments_[m].n_events < 2) continue;
    std::fill(leaving.begin(), leaving.end(), 0);
    for (std::size_t i = first; i < moments_[m].end; ++i)
      leaving[cells_[i]] += risks[i] * events_[i];
    for (std::size_t cell = 0; cell < n_cells_; ++cell) {
      if (leaving[cell] == 0) continue;
      double* row = &half[cell * n_cells_];
      add_multiple(-hazards[m].squares[1] * leaving[cell], at_risk.data(), row, n_cells_);
      add_multiple(hazards[m].squares[2] * leaving[cell] / 2, leaving.data(), row, n_cells_);
    }
  }
  const std::size_t size = at.coefficients.size();
  for (std::size_t j = 0; j < n_cells_; ++j) {
    for (std::size_t k = 0; k <= j; ++k)
      at.information[j * size + k] -= half[j * n_cells_ + k] + half[k * n_cells_ + j];
  }
}

// The gradient, and the part of the information that a Poisson model of the events would have.
void CoxLikelihood::add_expected(CoxPoint& at) const {
  const std::size_t size = at.coefficients.size();
  const std::size_t n = n_samples();
  std::vector<double> residuals(n);
  for (std::size_t i = 0; i < n; ++i) {
    at.gradient[cells_[i]] += residuals[i] = events_[i] - at.expected[i];
    at.information[cells_[i] * (size + 1)] += at.expected[i];
  }
  std::vector<double> weighted(columns_.empty() ? 0 : n);
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    double* row = &at.information[(n_cells_ + j) * size];
    at.gradient[n_cells_ + j] = dot(columns_[j].data(), residuals.data(), n);
    for (std::size_t i = 0; i < n; ++i)
      row[cells_[i]] += weighted[i] = columns_[j][i] * at.expected[i];
    for (std::size_t k = 0; k <= j; ++k)
      row[n_cells_ + k] += dot(weighted.data(), columns_[k].data(), n);
  }
}

CoxPoint CoxLikelihood::evaluate(std::vector<double> coefficients) const {
  const std::size_t size = coefficients.size();
  CoxPoint at{
      std::move(coefficients), 0, std::vector<double>(size), std::vector<double>(size * size), {}};
  at.expected = relative_risks(at);
  const std::vector<Hazard> hazards = visit_risk_sets(at.expected, at);
  subtract_cell_products(at.expected, hazards, at);
  double cumulative = 0;
  for (std::size_t m = moments_.size(); m-- > 0;) {
    cumulative += hazards[m].at_risk;
    for (std::size_t i = m == 0 ? 0 : moments_[m - 1].end; i < moments_[m].end; ++i)
      at.expected[i] *= cumulative - events_[i] * hazards[m].missed;
    if (moments_[m].starts_stratum) cumulative = 0;
  }
  add_expected(at);
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t k = 0; k < j; ++k) at.information[k * size + j] = at.information[j * size + k];
  }
  return at;
}

}  // namespace swarmomics
