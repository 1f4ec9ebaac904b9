#include "core/binary/null_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/binary/logistic.h"

namespace swarmomics {
namespace {

/// One-dimensional k-means on sorted values: the end of each cluster.
std::vector<std::size_t> cluster_ends(const std::vector<double>& sorted,
                                      const std::vector<double>& sums, std::size_t n_clusters) {
  const auto end_at = [&](double value) {
    return static_cast<std::size_t>(std::upper_bound(sorted.begin(), sorted.end(), value) -
                                    sorted.begin());
  };
  std::vector<std::size_t> ends;
  for (std::size_t end = 0; end < sorted.size() && ends.size() <= n_clusters;) {
    ends.push_back(end = end_at(sorted[end]));
  }
  if (ends.size() <= n_clusters) return ends;

  ends.resize(n_clusters);
  for (std::size_t k = 0; k < n_clusters; ++k) {
    ends[k] = end_at(sorted[(sorted.size() * (k + 1) - 1) / n_clusters]);
  }
  for (int round = 0; round < 30; ++round) {
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    double last_mean = 0;
    for (std::size_t k = 0; k < ends.size(); ++k) {
      const std::size_t start = k == 0 ? 0 : ends[k - 1];
      const double mean = (sums[ends[k]] - sums[start]) / static_cast<double>(ends[k] - start);
      if (k > 0) ends[k - 1] = std::max<std::size_t>(1, end_at((last_mean + mean) / 2));
      last_mean = mean;
    }
    std::sort(ends.begin(), ends.end());
  }
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  return ends;
}

void round_weights(std::vector<Sample*>& samples, double step) {
  std::sort(samples.begin(), samples.end(), [](const Sample* a, const Sample* b) {
    return a->weights.total() < b->weights.total();
  });
  std::vector<double> weights;
  std::vector<double> sums = {0};
  for (const Sample* sample : samples) {
    weights.push_back(sample->weights.total());
    sums.push_back(sums.back() + sample->weights.total());
  }
  // Rounding leaves confounding that grows with the samples, as does the number of blocks that
  // they can pay for.
  const std::size_t n_clusters = std::clamp<std::size_t>(samples.size() / 250, 4, 64);
  std::size_t start = 0;
  for (const std::size_t end : cluster_ends(weights, sums, n_clusters)) {
    const double mean = (sums[end] - sums[start]) / static_cast<double>(end - start);
    for (; start < end; ++start) {
      samples[start]->weights[class_of(*samples[start])] =
          std::max(1.0, std::round(mean / step)) * step;
    }
  }
}

}  // namespace

NullModel::NullModel(Covariates covariates, const std::vector<Sample>& samples)
    : covariates_(std::move(covariates)) {
  std::vector<Observation> observations(covariates_.n_profiles());
  for (std::uint32_t i = 0; i < observations.size(); ++i) observations[i].profile = i;
  for (const Sample& sample : samples) {
    observations.at(sample.profile).counts[class_of(sample)] += 1;
    class_totals_[class_of(sample)] += 1;
  }
  const Coefficients even{{0}, std::vector<double>(covariates_.n_columns)};
  fit_ = LogisticFitter().fit(one_cell_model(), {covariates_, observations, 1}, even).coefficients;

  const Cell& totals = class_totals_;
  for (std::size_t profile = 0; profile < observations.size(); ++profile) {
    const double odds = std::exp(std::clamp(log_odds(profile), -20.0, 20.0));
    weights_.push_back({odds / (1 + odds) * totals.total() / totals[kCases],
                        1 / (1 + odds) * totals.total() / totals[kControls]});
  }
}

double NullModel::log_odds(std::size_t profile) const {
  return std::inner_product(slopes().begin(), slopes().end(), covariates_.row(profile),
                            intercept());
}

void assign_block_weights(const NullModel& model, std::vector<Sample>& samples) {
  std::vector<Sample*> by_class[2];
  for (Sample& sample : samples) {
    sample.weights[class_of(sample)] = model.weight(sample);
    by_class[class_of(sample)].push_back(&sample);
  }
  // The weights sum to at most the number of samples, and a float holds 24 bits.
  const int sample_bits = std::ilogb(static_cast<double>(samples.size())) + 1;
  const double step = std::ldexp(1.0, std::clamp(sample_bits - 23, -10, 0));
  for (std::vector<Sample*>& of_class : by_class) {
    if (!of_class.empty()) round_weights(of_class, step);
  }
}

}  // namespace swarmomics
