#include "core/binary/near_null.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/stats/cholesky.h"

namespace swarmomics {
namespace {

// The slopes' changes are small, so single precision holds what they add to the log odds.
using FourFloats = float __attribute__((vector_size(4 * sizeof(float))));
constexpr std::size_t kVectors = 4;
constexpr std::size_t kRun = 4 * kVectors;

// The share of a covariate's information that must be left within the cells.
constexpr double kLeastWithin = 0.2;

template <typename Vector, typename Value>
SWARMOMICS_INLINE Vector vector_at(const Value* values) {
  Vector vector;
  std::memcpy(&vector, values, sizeof vector);
  return vector;
}

/// `size` is a multiple of `kRun`.
double dot_floats(const float* a, const float* b, std::size_t size) {
  FourFloats sums[kVectors] = {};
  for (std::size_t i = 0; i < size; i += kRun) {
    SWARMOMICS_UNROLL
    for (std::size_t k = 0; k < kVectors; ++k)
      sums[k] += vector_at<FourFloats>(a + i + 4 * k) * vector_at<FourFloats>(b + i + 4 * k);
  }
  const FourFloats sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  return (double{sum[0]} + sum[1]) + (double{sum[2]} + sum[3]);
}

/// Up to this, the series below is within 1e-8 of the truth.
constexpr float kNearZero = 0.25F;

/// exp(x) - 1 - x, which is so small that single precision holds enough of it.
SWARMOMICS_INLINE FourFloats exp_remainder(FourFloats x) {
  const FourFloats square = x * x;
  const FourFloats high = (1.0F / 24 + x * (1.0F / 120)) + square * (1.0F / 720);
  return square * ((0.5F + x * (1.0F / 6)) + square * high);
}

/// Whether each of the profiles is on its way to infinite odds, which one more step shows.
std::vector<bool> find_settled(const NullModel& model, const std::vector<Observation>& profiles) {
  const Observations observations(model.covariates(), profiles, 1);
  CellDerivatives at = observations.new_derivatives();
  observations.evaluate({{model.intercept()}, model.slopes()}, at);
  Derivatives pooled;
  pool_derivatives(at, one_cell_model(), pooled);
  Coefficients step;
  LeastSquares().step(one_cell_model(), pooled, {{0}, std::vector<double>(model.slopes().size())},
                      step);
  std::vector<bool> is_settled;
  for (const double move : observations.log_odds(step)) is_settled.push_back(std::abs(move) > 0.1);
  return is_settled;
}

bool is_at_null(const Coefficients& at) {
  const auto is_tiny = [](double change) { return std::abs(change) < 1e-5; };
  return std::all_of(at.terms.begin(), at.terms.end(), is_tiny) &&
         std::all_of(at.slopes.begin(), at.slopes.end(), is_tiny);
}

}  // namespace

NullOrigin::NullOrigin(const NullModel& model, const SampleLayout& layout) {
  const Covariates& covariates = model.covariates();
  std::vector<Observation> given;
  std::vector<std::size_t> places(covariates.n_profiles(), covariates.n_profiles());
  for (const Sample& sample : layout.samples()) {
    std::size_t& place = places[sample.profile];
    if (place == places.size()) {
      place = given.size();
      given.push_back({sample.profile, 0, {}});
    }
    profiles.push_back(static_cast<std::uint32_t>(place));
    given[place].counts[class_of(sample)] += 1;
    if (class_of(sample) == kControls) ++n_controls;
  }

  const std::size_t size = divide_up(given.size(), kRun) * kRun;
  odds.resize(size);
  log_odds.resize(size);
  variances.resize(size);
  const std::vector<bool> is_settled = find_settled(model, given);
  std::vector<double> roots(size);  // Of each profile's variance.
  for (std::size_t i = 0; i < given.size(); ++i) {
    log_odds[i] = model.log_odds(given[i].profile);
    const CellFit fit = fit_at(given[i].counts, log_odds[i]);
    if (is_settled[i] && fit.deviance < 1e-4) continue;
    odds[i] = std::exp(log_odds[i]);
    variances[i] = fit.variance / given[i].counts.total();
    roots[i] = std::sqrt(fit.variance);
  }

  std::vector<double> basis = roots;
  extend_basis(basis, size);
  for (std::size_t j = 0; j < covariates.n_columns && !basis.empty(); ++j) {
    basis.resize(basis.size() + size);
    for (std::size_t i = 0; i < given.size(); ++i)
      basis[basis.size() - size + i] = roots[i] * covariates.row(given[i].profile)[j];
    extend_basis(basis, size);
  }
  n_covariates = std::max<std::size_t>(basis.size() / size, 1) - 1;
  columns.resize(n_covariates * size);
  rows.resize(row_size() * size);
  for (std::size_t j = 0; j < n_covariates; ++j) {
    for (std::size_t i = 0; i < size; ++i) {
      if (roots[i] > 0)
        columns[j * size + i] = static_cast<float>(basis[(j + 1) * size + i] / roots[i]);
      rows[i * row_size() + j] = columns[j * size + i];
    }
  }
}

void NearNull::count_cases(std::size_t n_cells) {
  const SampleCells& cells = *cells_;
  cases_.assign(n_cells, 0);
  profile_cases_.assign(origin_.odds.size(), 0);
  cases_log_odds_ = 0;
  sums_.resize(n_cells);
  const auto case_of = [&](std::size_t i) {
    const std::uint32_t profile = origin_.profiles[i];
    if (cells[i] == n_cells || origin_.odds[profile] == 0) return TwoDoubles{};
    profile_cases_[profile] += 1;
    return TwoDoubles{1, origin_.log_odds[profile]};
  };
  sum_by_cell(cells, origin_.n_controls, cells.size(), case_of, sums_);
  for (std::size_t cell = 0; cell < n_cells; ++cell) {
    cases_[cell] = sums_[cell][0];
    cases_log_odds_ += sums_[cell][1];
  }
}

// Weighted by each sample's variance, by [covariate][cell].
template <typename VarianceOf>
std::vector<double> NearNull::sum_covariates(VarianceOf variance_of) const {
  const std::size_t n_cells = cases_.size();
  const std::size_t n_vectors = origin_.row_size() / 4;
  // Neighbours go to different copies, as in `sum_by_cell()`.
  std::vector<FourFloats> copies(2 * (n_cells + 1) * n_vectors);
  for (std::size_t i = 0; i < cells_->size(); ++i) {
    const auto variance = static_cast<float>(variance_of(i));
    const float* row = origin_.row(origin_.profiles[i]);
    FourFloats* sums = copies.data() + (std::size_t{2} * (*cells_)[i] + i % 2) * n_vectors;
    for (std::size_t k = 0; k < n_vectors; ++k)
      sums[k] += variance * vector_at<FourFloats>(row + 4 * k);
  }
  std::vector<double> sums(n_covariates() * n_cells);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const std::size_t j = i / n_cells;
    const FourFloats* first = &copies[2 * (i % n_cells) * n_vectors + j / 4];
    sums[i] = double{first[0][j % 4]} + first[n_vectors][j % 4];
  }
  return sums;
}

// The lower half of the null fit's information, less that of the samples that lack a member.
std::vector<double> NearNull::complete_information() const {
  const std::size_t size = n_covariates();
  std::vector<double> information(size * size);
  for (std::size_t j = 0; j < size; ++j) information[j * size + j] = 1;
  const auto lacking = static_cast<std::uint16_t>(cases_.size());
  std::vector<double> row(size);
  for (auto cell = cells_->begin();
       (cell = std::find(cell, cells_->end(), lacking)) < cells_->end(); ++cell) {
    const std::size_t profile = origin_.profiles[cell - cells_->begin()];
    std::copy_n(origin_.row(profile), size, row.begin());
    for (std::size_t j = 0; j < size; ++j)
      add_multiple(-origin_.variances[profile] * row[j], row.data(), &information[j * size], j + 1);
  }
  return information;
}

bool NearNull::load(const SampleCells& cells, std::size_t n_cells) {
  cells_ = &cells;
  count_cases(n_cells);
  const auto variance_of = [&](std::size_t i) { return origin_.variances[origin_.profiles[i]]; };
  sum_by_cell(
      cells, 0, cells.size(),
      [&](std::size_t i) {
        return TwoDoubles{variance_of(i), 0};
      },
      sums_);
  means_ = sum_covariates(variance_of);
  std::vector<double> variances(n_cells);
  for (std::size_t cell = 0; cell < n_cells; ++cell) variances[cell] = sums_[cell][0];
  variance_ = std::accumulate(variances.begin(), variances.end(), kLeastVariance);
  for (std::size_t j = 0; j < n_covariates(); ++j) {
    for (std::size_t cell = 0; cell < n_cells; ++cell)
      means_[j * n_cells + cell] /= variances[cell] + kLeastVariance;
  }

  const std::size_t size = n_covariates();
  within_ = complete_information();
  add_between(-1, variances, within_);
  Cholesky within;
  within.factor(
      size, [&](std::size_t j, std::size_t k) { return within_[j * size + k]; },
      [](std::size_t) { return kLeastWithin; });
  return within.rank() == size;
}

// Adds the information that lies in the cells' means to the lower half of `information`.
void NearNull::add_between(double sign, const std::vector<double>& variances,
                           std::vector<double>& information) const {
  const std::size_t size = n_covariates();
  std::vector<double> means(size);
  for (std::size_t cell = 0; cell < variances.size(); ++cell) {
    if (variances[cell] == 0) continue;
    for (std::size_t j = 0; j < size; ++j) {
      means[j] = means_[j * variances.size() + cell];
      add_multiple(sign * variances[cell] * means[j], means.data(), &information[j * size], j + 1);
    }
  }
}

double NearNull::evaluate(const Coefficients& at, Curvature curvature,
                          CellDerivatives& derivatives) {
  const double cases_log_odds =
      cases_log_odds_ + move_slopes(at.slopes) + dot(cases_.data(), at.terms.data(), cases_.size());
  const double deviance = 2 * (find_risks(at.terms) - cases_log_odds);

  values_ = profile_cases_;
  const auto moments_of = [risks = risks_.data(), residuals = values_.data(),
                           profiles = origin_.profiles.data()](std::size_t i) {
    const double risk = risks[i];
    residuals[profiles[i]] -= static_cast<float>(risk);
    return TwoDoubles{risk, risk * (1 - risk)};
  };
  sum_by_cell(*cells_, 0, cells_->size(), moments_of, sums_);
  for (std::size_t cell = 0; cell < cases_.size(); ++cell) {
    derivatives.residuals[cell] = cases_[cell] - sums_[cell][0];
    derivatives.variances[cell] = sums_[cell][1];
  }
  const std::size_t size = n_covariates();
  for (std::size_t j = 0; j < size; ++j) {
    derivatives.information[size * size + j] =
        dot_floats(origin_.column(j), values_.data(), values_.size());
  }
  if (curvature == Curvature::kExact && !is_at_null(at)) {
    find_curvature(derivatives);
  } else {
    carry_curvature(curvature, derivatives);
  }
  return deviance;
}

// Fills `odds_`, and returns what that adds to the cases' log odds.
double NearNull::move_slopes(const std::vector<double>& slopes) {
  if (std::all_of(slopes.begin(), slopes.end(), [](double slope) { return slope == 0; })) {
    odds_ = origin_.odds;
    return 0;
  }
  const std::size_t size = origin_.odds.size();
  odds_.resize(size);
  weighted_.resize(size);
  const std::vector<float> factors(slopes.begin(), slopes.end());
  const float* columns = origin_.column(0);
  const double* null_odds = origin_.odds.data();
  double* odds = odds_.data();
  float* changes = weighted_.data();
  for (std::size_t first = 0; first < size; first += kRun) {
    FourFloats sums[kVectors] = {};
    const float* values = columns + first;
    for (const float factor : factors) {
      SWARMOMICS_UNROLL
      for (std::size_t k = 0; k < kVectors; ++k)
        sums[k] += factor * vector_at<FourFloats>(values + 4 * k);
      values += size;
    }
    FourFloats squares = {};
    SWARMOMICS_UNROLL
    for (std::size_t k = 0; k < kVectors; ++k) {
      const std::size_t i = first + 4 * k;
      squares += sums[k] * sums[k];
      const FourFloats growth = sums[k] + exp_remainder(sums[k]);
      SWARMOMICS_UNROLL
      for (std::size_t half = 0; half < 4; half += 2) {
        const TwoDoubles moved = vector_at<TwoDoubles>(null_odds + i + half) *
                                 (1.0 + TwoDoubles{growth[half], growth[half + 1]});
        std::memcpy(odds + i + half, &moved, sizeof moved);
      }
      std::memcpy(changes + i, &sums[k], sizeof sums[k]);
    }
    if (std::max({squares[0], squares[1], squares[2], squares[3]}) < kNearZero * kNearZero)
      continue;
    for (std::size_t i = first; i < first + kRun; ++i)
      odds[i] = null_odds[i] * std::exp(double{changes[i]});
  }
  return dot_floats(changes, profile_cases_.data(), size);
}

// Fills `risks_`, and returns the sum of log(1 + odds), which is the log of a product.
double NearNull::find_risks(const std::vector<double>& terms) {
  double factors[kMaxCells + 1];
  std::transform(terms.begin(), terms.end(), factors, [](double term) { return std::exp(term); });
  factors[terms.size()] = 0;
  const std::size_t n = cells_->size();
  const std::uint16_t* cells = cells_->data();
  const std::uint32_t* profiles = origin_.profiles.data();
  const double* by_profile = odds_.data();
  risks_.resize(n + 1);
  double* risks = risks_.data();
  double sum = 0;
  TwoDoubles product = {1, 1};
  const auto visit = [&](std::size_t i, TwoDoubles odds) {
    const TwoDoubles both = odds / (1.0 + odds);
    std::memcpy(risks + i, &both, sizeof both);
    product *= 1.0 + odds;
    if (__builtin_expect(product[0] < 1e140, 1) && __builtin_expect(product[1] < 1e140, 1)) return;
    sum += std::log(product[0]) + std::log(product[1]);
    product = TwoDoubles{1, 1};
  };
  for (std::size_t i = 0; i + 1 < n; i += 2) {
    visit(i, TwoDoubles{by_profile[profiles[i]], by_profile[profiles[i + 1]]} *
                 TwoDoubles{factors[cells[i]], factors[cells[i + 1]]});
  }
  if (n % 2 == 1) visit(n - 1, TwoDoubles{by_profile[profiles[n - 1]] * factors[cells[n - 1]], 0});
  return sum + std::log(product[0]) + std::log(product[1]);
}

void NearNull::find_curvature(CellDerivatives& derivatives) {
  const std::size_t size = n_covariates();
  const auto variance_of = [&](std::size_t i) { return risks_[i] * (1 - risks_[i]); };
  derivatives.covariate_sums = sum_covariates(variance_of);
  std::fill(values_.begin(), values_.end(), 0);
  for (std::size_t i = 0; i < cells_->size(); ++i)
    values_[origin_.profiles[i]] += static_cast<float>(variance_of(i));
  weighted_.resize(values_.size());
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i < values_.size(); i += 4) {
      const FourFloats four =
          vector_at<FourFloats>(&values_[i]) * vector_at<FourFloats>(origin_.column(j) + i);
      std::memcpy(&weighted_[i], &four, sizeof four);
    }
    for (std::size_t k = 0; k <= j; ++k) {
      derivatives.information[j * size + k] =
          dot_floats(weighted_.data(), origin_.column(k), weighted_.size());
    }
  }
}

// As if each cell's variance had changed, but not how it is spread over the covariates.
void NearNull::carry_curvature(Curvature curvature, CellDerivatives& derivatives) const {
  const std::size_t size = n_covariates();
  const std::size_t n_cells = cases_.size();
  const std::vector<double>& variances = derivatives.variances;
  for (std::size_t start = 0; start < means_.size(); start += n_cells) {
    for (std::size_t cell = 0; cell < n_cells; ++cell)
      derivatives.covariate_sums[start + cell] = means_[start + cell] * variances[cell];
  }
  if (curvature == Curvature::kNone) return;
  const double scale = std::accumulate(variances.begin(), variances.end(), 0.0) / variance_;
  for (std::size_t i = 0; i < size * size; ++i) derivatives.information[i] = scale * within_[i];
  add_between(1, variances, derivatives.information);
}

}  // namespace swarmomics
