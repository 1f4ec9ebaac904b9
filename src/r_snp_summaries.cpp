#include <Rcpp/Lightest>
#include <algorithm>
#include <vector>

#include "core/stats/linkage.h"
#include "core/stats/relationship.h"
#include "r_convert.h"
#include "r_study.h"

using namespace swarmomics;

/// For each feature, the sums of `values` over the samples at levels 0, 1 and 2.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix sum_by_level_cpp(const Rcpp::RawMatrix& bytes,
                                     const std::vector<double>& values,
                                     const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, static_cast<int>(values.size()));
  const std::vector<Feature> columns = as_indices(features, packed.n_features);
  Rcpp::NumericMatrix sums(kLevels, static_cast<int>(columns.size()));
  double* out = sums.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t i) {
    const auto by_level = packed.sum_by_level(columns[i], values.data());
    std::copy(by_level.begin(), by_level.end(), out + i * kLevels);
  });
  return sums;
}

/// `vectors` and the result have a column for each sample; `values` has one for each feature.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix multiply_by_relationship_cpp(const Rcpp::RawMatrix& bytes,
                                                 const Rcpp::IntegerVector& features,
                                                 const Rcpp::NumericMatrix& values,
                                                 const Rcpp::NumericMatrix& vectors,
                                                 const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, vectors.ncol());
  std::vector<ScaledSnp> snps;
  for (const Feature column : as_indices(features, packed.n_features)) {
    const std::size_t i = snps.size();
    snps.push_back({column, {values.at(0, i), values.at(1, i), values.at(2, i)}});
  }
  const std::size_t n_vectors = std::min<std::size_t>(vectors.nrow(), kVectorsPerProduct);
  std::vector<SampleVectors> by_sample(packed.n_samples);
  for (std::size_t i = 0; i < by_sample.size(); ++i) {
    std::copy_n(&vectors(0, i), n_vectors, by_sample[i].begin());
  }
  RExecutor executor(host);
  by_sample = multiply_by_relationship(packed, snps, by_sample, executor);
  Rcpp::NumericMatrix product(static_cast<int>(n_vectors), vectors.ncol());
  for (std::size_t i = 0; i < by_sample.size(); ++i) {
    std::copy_n(by_sample[i].begin(), n_vectors, &product(0, i));
  }
  return product;
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix linked_pairs_cpp(const Rcpp::List& study,
                                     const std::vector<unsigned>& window_ends, double least_r2,
                                     const Rcpp::List& host) {
  RStudy owner(study, host);
  const SearchContext context = owner.context();
  return wrap_sets(
      find_linked_pairs(context.planes, window_ends, least_r2, context.kernel, context.executor),
      2);
}
