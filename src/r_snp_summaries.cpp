#include <Rcpp/Lightest>
#include <algorithm>
#include <string>
#include <vector>

#include "core/count/locate.h"
#include "core/data/sample_group.h"
#include "core/stats/exact_tests.h"
#include "core/stats/linkage.h"
#include "core/stats/relationship.h"
#include "r_convert.h"
#include "r_executor.h"

using namespace swarmomics;

/// Sums two values for each sample at once. A feature's column has the `first` sums at its levels,
/// and then the `second`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix sum_by_level_cpp(const Rcpp::RawMatrix& bytes, const std::vector<double>& first,
                                     const std::vector<double>& second,
                                     const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, static_cast<int>(first.size()));
  const std::vector<Feature> columns = as_indices(features, packed.n_features);
  std::vector<TwoDoubles> values(first.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = TwoDoubles{first[i], second.at(i)};
  Rcpp::NumericMatrix sums(2 * kLevels, static_cast<int>(columns.size()));
  double* out = sums.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t i) {
    const auto by_level = packed.sum_by_level(columns[i], values.data());
    for (std::size_t k = 0; k < 2 * kLevels; ++k)
      out[2 * kLevels * i + k] = by_level[k % kLevels][k / kLevels];
  });
  return sums;
}

/// `values` has a column for each feature.
// [[Rcpp::export(rng = false)]]
std::vector<double> multiply_by_relationship_cpp(const Rcpp::RawMatrix& bytes,
                                                 const Rcpp::IntegerVector& features,
                                                 const Rcpp::NumericMatrix& values,
                                                 const std::vector<double>& vector,
                                                 const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, static_cast<int>(vector.size()));
  std::vector<ScaledSnp> snps;
  for (const Feature column : as_indices(features, packed.n_features)) {
    const std::size_t i = snps.size();
    snps.push_back({column, {values.at(0, i), values.at(1, i), values.at(2, i)}});
  }
  RExecutor executor(host);
  return multiply_by_relationship(packed, snps, vector, executor);
}

/// Gives places among `features`, of which the first `n_leading` are not compared with each other.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix linked_pairs_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                                     const Rcpp::IntegerVector& features,
                                     const std::vector<unsigned>& window_ends, int n_leading,
                                     double least_r2, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  RExecutor executor(host);
  const BitPlanes planes(packed, as_indices(features, packed.n_features), 1,
                         SampleLayout(every_sample(packed.n_samples)), executor);
  const Kernel& kernel = find_kernel(field<std::string>(host, "kernel"));
  const LinkageWindows windows{window_ends, static_cast<std::size_t>(n_leading)};
  return wrap_sets(find_linked_pairs(planes, windows, least_r2, kernel, executor), 2);
}

/// For each feature, how many of the ascending `samples` are at levels 0, 1 and 2, and missing.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix count_levels_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                                     const Rcpp::IntegerVector& samples,
                                     const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const SampleGroup group(as_indices(samples, packed.n_samples));
  const std::vector<Feature> columns = as_indices(features, packed.n_features);
  Rcpp::IntegerMatrix counts(static_cast<int>(columns.size()), kLevels + 1);
  int* out = counts.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t i) {
    const auto by_level = group.count(packed, columns[i]);
    for (std::size_t level = 0; level <= kLevels; ++level) {
      out[level * columns.size() + i] = static_cast<int>(by_level[level]);
    }
  });
  return counts;
}

/// For each row: Hardy-Weinberg's p-value if it has three counts, and Fisher's if it has four.
// [[Rcpp::export(rng = false)]]
std::vector<double> exact_p_cpp(const Rcpp::IntegerMatrix& counts, const Rcpp::List& host) {
  const std::size_t n_columns = counts.ncol();
  if (n_columns != 3 && n_columns != 4) throw std::invalid_argument("A test takes 3 or 4 counts.");
  std::vector<double> p(counts.nrow());
  const int* values = counts.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, p.size(), [&](std::size_t i) {
    const auto count = [&](std::size_t column) { return values[column * p.size() + i]; };
    p[i] = n_columns == 3 ? hardy_weinberg_p(count(0), count(1), count(2))
                          : fisher_p(count(0), count(1), count(2), count(3));
  });
  return p;
}
