#include <Rcpp/Lightest>
#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/data/bed_file.h"
#include "r_convert.h"
#include "r_executor.h"

using namespace swarmomics;

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix unpack_cpp(const Rcpp::RawMatrix& bytes, int n_samples) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  Rcpp::IntegerMatrix levels = Rcpp::no_init(n_samples, bytes.ncol());
  const int values[] = {0, 1, 2, NA_INTEGER};
  int* out = levels.begin();
  for (std::size_t feature = 0; feature < packed.n_features; ++feature) {
    if (feature % 256 == 255) check_interrupt();
    for (std::size_t sample = 0; sample < packed.n_samples; ++sample) {
      *out++ = values[packed.level(feature, sample)];
    }
  }
  return levels;
}

/// Any value but 0, 1 and 2 is missing.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix pack_counts_cpp(const Rcpp::IntegerMatrix& counts) {
  const std::size_t n_samples = counts.nrow();
  Rcpp::RawMatrix packed = new_packed(n_samples, counts.ncol());
  for (std::size_t i = 0; i < static_cast<std::size_t>(counts.ncol()); ++i) {
    const int* column = counts.begin() + i * n_samples;
    const auto level_of = [=](std::size_t row) {
      return std::min<unsigned>(column[row], kMissing);
    };
    pack_feature(n_samples, level_of, packed.begin() + i * packed_bytes(n_samples));
  }
  return packed;
}

// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix subset_packed_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                                  const Rcpp::IntegerVector& samples,
                                  const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const SampleSelection selection(as_indices(samples, packed.n_samples), packed.n_samples);
  const std::vector<Feature> columns = as_indices(features, packed.n_features);
  Rcpp::RawMatrix subset = new_packed(selection.size(), columns.size());
  std::uint8_t* out = subset.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t i) {
    selection.copy(packed.feature(columns[i]), out + i * packed_bytes(selection.size()));
  });
  return subset;
}

/// The samples of `top`, then those of `bottom`.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix stack_packed_cpp(const Rcpp::RawMatrix& top, int n_top,
                                 const Rcpp::RawMatrix& bottom, int n_bottom,
                                 const Rcpp::List& host) {
  const PackedFeatures first = as_packed(top, n_top);
  const PackedFeatures second = as_packed(bottom, n_bottom);
  if (first.n_features != second.n_features) throw std::invalid_argument("The features differ.");
  const std::size_t n_samples = first.n_samples + second.n_samples;
  Rcpp::RawMatrix stacked = new_packed(n_samples, first.n_features);
  std::uint8_t* out = stacked.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, first.n_features, [&](std::size_t i) {
    const auto level_of = [&](std::size_t row) {
      return row < first.n_samples ? first.level(i, row) : second.level(i, row - first.n_samples);
    };
    pack_feature(n_samples, level_of, out + i * packed_bytes(n_samples));
  });
  return stacked;
}

/// The same subset of a .bed file, whose size is `shape` samples by SNPs.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix read_bed_cpp(const std::string& path, const std::vector<int>& shape,
                             const Rcpp::IntegerVector& samples,
                             const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  BedFile file(path, shape.at(0), as_indices(samples, shape.at(0)));
  const std::vector<Feature> columns = as_indices(features, shape.at(1));
  Rcpp::RawMatrix subset = new_packed(samples.size(), columns.size());
  RExecutor executor(host);
  executor.begin(columns.size());
  for (std::size_t first = 0; first < columns.size(); first += file.snps_per_read()) {
    const std::size_t size = std::min(file.snps_per_read(), columns.size() - first);
    file.read(&columns[first], size, subset.begin() + first * packed_bytes(samples.size()));
    executor.advance(size);
    executor.poll();
  }
  return subset;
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
