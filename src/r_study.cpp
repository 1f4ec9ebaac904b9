#include "r_study.h"

#include <numeric>
#include <string>
#include <vector>

#include "r_convert.h"
#include "r_family.h"

using namespace swarmomics;
using Rcpp::IntegerVector;

namespace {

/// Calls in a file come a few at a time, from R's `read_from(place)`, so they are never held twice.
BitPlanes read_planes(const Rcpp::List& study, const Family& family, Executor& executor) {
  const auto read_from = field<Rcpp::Function>(study, "read_from");
  const std::size_t n_columns = field<IntegerVector>(study, "columns").size();
  BitPlanes planes(n_columns, 1, SampleLayout(family.samples()));
  for (std::size_t start = 0; start < n_columns;) {
    const Rcpp::RawMatrix bytes = read_from(static_cast<int>(start) + 1);
    std::vector<Feature> columns(bytes.ncol());
    std::iota(columns.begin(), columns.end(), 0);
    planes.fill(start, as_packed(bytes, field<int>(study, "n_rows")), columns, executor);
    start += columns.size();
  }
  return planes;
}

BitPlanes as_planes(const Rcpp::List& study, const Family& family, Executor& executor) {
  if (study.containsElementNamed("read_from")) return read_planes(study, family, executor);
  const PackedFeatures packed =
      as_packed(field<Rcpp::RawMatrix>(study, "packed"), field<int>(study, "n_rows"));
  return {packed, as_indices(field<IntegerVector>(study, "columns"), packed.n_features),
          field<std::size_t>(study, "n_digits"), SampleLayout(family.samples()), executor};
}

Spacing as_spacing(const Rcpp::List& study) {
  if (!study.containsElementNamed("spacing")) return {};
  const auto spacing = field<Rcpp::List>(study, "spacing");
  return {field<std::vector<double>>(spacing, "positions"), field<double>(spacing, "least")};
}

}  // namespace

RStudy::RStudy(const Rcpp::List& study, const Rcpp::List& host)
    : executor_(host),
      kernel_(find_kernel(field<std::string>(host, "kernel"))),
      family_(as_family(study)),
      planes_(as_planes(study, *family_, executor_)),
      space_(field<int>(study, "order"),
             as_indices(field<IntegerVector>(study, "leads"), planes_.n_features()),
             as_indices(field<IntegerVector>(study, "partners"), planes_.n_features()),
             as_spacing(study)) {}

SearchContext RStudy::context(double seed) {
  return {planes_, *family_, space_, kernel_, {}, executor_, static_cast<std::uint64_t>(seed)};
}
