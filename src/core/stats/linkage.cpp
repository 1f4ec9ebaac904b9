#include "core/stats/linkage.h"

#include <algorithm>

namespace swarmomics {
namespace {

double squared_correlation(const CountTable& table) {
  double n = 0;
  double sums[2] = {};
  double squares[2] = {};
  double products = 0;
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      const double count = table.cells[a * kLevels + b].total();
      n += count;
      sums[0] += count * a;
      sums[1] += count * b;
      squares[0] += count * a * a;
      squares[1] += count * b * b;
      products += count * a * b;
    }
  }
  const double covariance = n * products - sums[0] * sums[1];
  const double variances =
      (n * squares[0] - sums[0] * sums[0]) * (n * squares[1] - sums[1] * sums[1]);
  return variances > 0 ? covariance * covariance / variances : 0;
}

}  // namespace

std::vector<FeatureSet> find_linked_pairs(const BitPlanes& planes,
                                          const std::vector<Feature>& window_ends, double least_r2,
                                          const Kernel& kernel, Executor& executor) {
  std::vector<std::vector<Feature>> linked(planes.n_features());
  executor.begin(linked.size());
  executor.run(linked.size(), [&](std::size_t first, std::size_t) {
    CountTable table(2);
    const std::size_t end = std::min<std::size_t>(window_ends.at(first), linked.size());
    for (auto second = static_cast<Feature>(first + 1); second < end; ++second) {
      kernel.count_set(planes, FeatureSet::of_pair(static_cast<Feature>(first), second), table);
      if (squared_correlation(table) >= least_r2) linked[first].push_back(second);
    }
    executor.advance(1);
  });
  std::vector<FeatureSet> pairs;
  for (Feature first = 0; first < linked.size(); ++first) {
    for (const Feature second : linked[first]) pairs.push_back(FeatureSet::of_pair(first, second));
  }
  return pairs;
}

}  // namespace swarmomics
