#include "r_study.h"

#include <string>
#include <utility>
#include <vector>

#include "r_convert.h"

using namespace swarmomics;
using Rcpp::IntegerVector;

std::vector<Sample> as_samples(const Rcpp::List& study) {
  const auto rows = as_indices(field<IntegerVector>(study, "rows"), field<int>(study, "n_rows"));
  const auto is_case = field<std::vector<bool>>(study, "is_case");
  const auto profiles = as_indices(field<IntegerVector>(study, "profiles"),
                                   field<Rcpp::NumericMatrix>(study, "design").ncol());
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < rows.size(); ++i)
    samples.push_back({rows[i], is_case.at(i), profiles.at(i)});
  return samples;
}

Covariates as_covariates(const Rcpp::List& study) {
  const auto design = field<Rcpp::NumericMatrix>(study, "design");
  return {static_cast<std::size_t>(design.nrow()), {design.begin(), design.end()}};
}

namespace {

BitPlanes as_planes(const Rcpp::List& study, std::optional<NullModel>& null_model,
                    Executor& executor) {
  const PackedFeatures packed =
      as_packed(field<Rcpp::RawMatrix>(study, "packed"), field<int>(study, "n_rows"));
  std::vector<Sample> samples = as_samples(study);
  Covariates covariates = as_covariates(study);
  if (covariates.n_columns > 0) {
    assign_block_weights(null_model.emplace(std::move(covariates), samples), samples);
  }
  return {packed, as_indices(field<IntegerVector>(study, "columns"), packed.n_features),
          static_cast<std::size_t>(field<int>(study, "n_digits")), SampleLayout(samples), executor};
}

}  // namespace

RStudy::RStudy(const Rcpp::List& study, const Rcpp::List& host)
    : executor_(host),
      kernel_(find_kernel(field<std::string>(host, "kernel"))),
      planes_(as_planes(study, null_model_, executor_)),
      space_(field<int>(study, "order"),
             as_indices(field<IntegerVector>(study, "leads"), planes_.n_features()),
             as_indices(field<IntegerVector>(study, "partners"), planes_.n_features())) {}

SearchContext RStudy::context(double seed) {
  return {planes_,   null_model_ ? &*null_model_ : nullptr, space_, kernel_, {},
          executor_, static_cast<std::uint64_t>(seed)};
}
