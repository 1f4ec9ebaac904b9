#include <Rcpp/Lightest>

#include "r_convert.h"

using namespace swarmomics;

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix unpack_cpp(const Rcpp::RawMatrix& bytes, int n_samples) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  Rcpp::IntegerMatrix levels = Rcpp::no_init(n_samples, bytes.ncol());
  const int values[] = {0, 1, 2, NA_INTEGER};
  int* out = levels.begin();
  for (std::size_t feature = 0; feature < packed.n_features; ++feature) {
    for (std::size_t sample = 0; sample < packed.n_samples; ++sample) {
      *out++ = values[packed.level(feature, sample)];
    }
  }
  return levels;
}

// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix select_samples_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                                   const Rcpp::IntegerVector& which) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const std::vector<std::uint32_t> rows = as_indices(which, packed.n_samples);
  const std::size_t n_bytes = packed_bytes(rows.size());
  Rcpp::RawMatrix selected = Rcpp::no_init(static_cast<int>(n_bytes), bytes.ncol());
  for (std::size_t feature = 0; feature < packed.n_features; ++feature) {
    pack_feature(
        rows.size(), [&](std::size_t i) { return packed.level(feature, rows[i]); },
        selected.begin() + feature * n_bytes);
  }
  return selected;
}

// [[Rcpp::export(rng = false)]]
bool covers_same_samples_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                             const Rcpp::IntegerVector& samples,
                             const Rcpp::IntegerVector& features) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const std::vector<std::uint32_t> rows = as_indices(samples, packed.n_samples);
  const std::vector<std::uint32_t> columns = as_indices(features, packed.n_features);
  for (const std::uint32_t column : columns) {
    for (const std::uint32_t row : rows) {
      const bool is_missing = packed.level(column, row) == kMissing;
      if (is_missing != (packed.level(columns.front(), row) == kMissing)) return false;
    }
  }
  return true;
}

/// Packs an outcome as a feature: level 1 in each of `case_rows`, and level 0 elsewhere.
// [[Rcpp::export(rng = false)]]
Rcpp::RawVector pack_cases_cpp(const Rcpp::IntegerVector& case_rows, int n_samples) {
  std::vector<Level> levels(n_samples);
  for (const std::uint32_t row : as_indices(case_rows, levels.size())) levels[row] = 1;
  Rcpp::RawVector bytes(packed_bytes(levels.size()));
  pack_feature(
      levels.size(), [&](std::size_t row) { return levels[row]; }, bytes.begin());
  return bytes;
}
