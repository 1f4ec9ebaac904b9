#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/binary/null_model.h"
#include "core/count/locate.h"

namespace swarmomics {

/// The null fit, as the origin of the fits of one layout's sets. Threads may share it.
struct NullOrigin {
  NullOrigin(const NullModel& model, const SampleLayout& layout);

  const float* column(std::size_t covariate) const { return &columns[covariate * odds.size()]; }
  std::size_t row_size() const { return divide_up(n_covariates, 4) * 4; }
  const float* row(std::size_t profile) const { return rows.data() + profile * row_size(); }

  /// The layout's controls come first.
  std::size_t n_controls = 0;

  /// Of each sample. Profiles are numbered as they occur.
  std::vector<std::uint32_t> profiles;

  /// Of each profile, padded with zeros. It is also zero where the covariates have settled the
  /// outcome, as in a stratum of one class, which no set's terms can change.
  std::vector<double> odds;
  std::vector<double> log_odds;
  std::vector<double> variances;  // Of one sample.

  /// A basis of the covariates that is orthonormal under the null fit's variances, by covariate and
  /// again by profile.
  std::size_t n_covariates = 0;
  std::vector<float> columns;
  std::vector<float> rows;
};

/// How much of the covariates' information an evaluation finds.
enum class Curvature { kNone, kOfNull, kExact };

/// One set's logistic likelihood, with coefficients that are changes from the null fit. A set's
/// terms seldom move the slopes far, so the slopes' information can stay that of the null fit, and
/// an evaluation is linear in their number. It keeps its memory, so use one in each thread.
class NearNull {
 public:
  explicit NearNull(const NullOrigin& origin) : origin_(origin) {}

  /// `cells` must outlive the evaluations. False if the cells go so closely with some covariates
  /// that their slopes will move far, or are aliased.
  bool load(const SampleCells& cells, std::size_t n_cells);

  std::size_t n_covariates() const { return origin_.n_covariates; }
  CellDerivatives new_derivatives() const { return {cases_.size(), n_covariates()}; }

  /// Returns -2 log likelihood. Coefficients have a term for each cell.
  double evaluate(const Coefficients& at, Curvature curvature, CellDerivatives& derivatives);

 private:
  double move_slopes(const std::vector<double>& slopes);
  double find_risks(const std::vector<double>& terms);
  void count_cases(std::size_t n_cells);
  template <typename VarianceOf>
  std::vector<double> sum_covariates(VarianceOf variance_of) const;
  std::vector<double> complete_information() const;
  void add_between(double sign, const std::vector<double>& variances,
                   std::vector<double>& information) const;
  void find_curvature(CellDerivatives& derivatives);
  void carry_curvature(Curvature curvature, CellDerivatives& derivatives) const;

  const NullOrigin& origin_;
  const SampleCells* cells_ = nullptr;
  std::vector<double> cases_;  // By cell.
  double cases_log_odds_ = 0;  // Their sum at the null fit.

  // At the null fit: each cell's means of the covariates, and what those leave of the information.
  std::vector<double> means_;
  std::vector<double> within_;
  double variance_ = 0;

  // By profile.
  std::vector<float> profile_cases_;
  std::vector<double> odds_;
  std::vector<float> values_;
  std::vector<float> weighted_;

  std::vector<double> risks_;  // By sample.
  std::vector<Cell> sums_;     // By cell.
};

}  // namespace swarmomics
