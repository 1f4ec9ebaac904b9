#include "r_study.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/data/bed_file.h"
#include "r_convert.h"
#include "r_family.h"

using namespace swarmomics;
using Rcpp::IntegerVector;

namespace {

std::vector<Feature> first_columns(std::size_t size) {
  std::vector<Feature> columns(size);
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

/// Past R, which would make a new matrix for every few SNPs.
void fill_from_bed(const Rcpp::List& bed, BitPlanes& planes, Executor& executor) {
  const auto shape = field<std::vector<std::size_t>>(bed, "shape");
  const auto rows = as_indices(field<IntegerVector>(bed, "rows"), shape.at(0));
  const auto columns = as_indices(field<IntegerVector>(bed, "columns"), shape.at(1));
  BedFile file(field<std::string>(bed, "path"), shape.at(0), rows);
  const std::size_t step = kWordBits * std::min<std::size_t>(executor.lanes(), 8);
  std::vector<std::uint8_t> bytes(step * packed_bytes(rows.size()));
  for (std::size_t start = 0; start < columns.size(); start += step) {
    const std::size_t size = std::min(step, columns.size() - start);
    file.read(&columns[start], size, bytes.data());
    planes.fill(start, {bytes.data(), rows.size(), size}, first_columns(size), executor);
  }
}

/// From what `with_reader()` adds in R. Calls come a few at a time, so they are never held twice.
BitPlanes read_planes(const Rcpp::List& study, const Family& family, Executor& executor) {
  const std::size_t n_columns = field<IntegerVector>(study, "columns").size();
  BitPlanes planes(n_columns, 1, SampleLayout(family.samples()));
  const auto reader = field<Rcpp::List>(study, "reader");
  if (reader.containsElementNamed("path")) {
    const auto check = field<Rcpp::Function>(reader, "check");
    try {
      fill_from_bed(reader, planes, executor);
    } catch (const std::runtime_error&) {
      check();
      throw;
    }
    check();
    return planes;
  }
  for (std::size_t start = 0; start < n_columns;) {
    const Rcpp::RawMatrix bytes =
        field<Rcpp::Function>(reader, "read")(static_cast<int>(start) + 1);
    planes.fill(start, as_packed(bytes, field<int>(study, "n_rows")), first_columns(bytes.ncol()),
                executor);
    start += bytes.ncol();
  }
  return planes;
}

BitPlanes as_planes(const Rcpp::List& study, const Family& family, Executor& executor) {
  if (study.containsElementNamed("reader")) return read_planes(study, family, executor);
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
