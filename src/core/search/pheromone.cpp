#include "core/search/pheromone.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {
namespace {

// Stored values are raised to powers of up to 10, and must stay within the range of doubles.
constexpr double kLeastScale = 1e-9;

// No locus may become impossible to draw.
constexpr double kLeastPheromone = 1e-100;

}  // namespace

Pheromone::Pheromone(std::size_t n_loci, double initial) : stored_(n_loci, 1), scale_(initial) {
  fold_scale_in();
}

std::vector<double> Pheromone::all() const {
  std::vector<double> values = stored_;
  for (double& value : values) value *= scale_;
  return values;
}

double Pheromone::entropy() const {
  return std::max(0.0, std::log2(sum_) - sum_of_x_log_x_ / sum_);
}

bool Pheromone::evaporate(double rate) {
  scale_ *= 1 - rate;
  if (scale_ >= kLeastScale) return false;
  fold_scale_in();
  return true;
}

void Pheromone::deposit(Feature locus, double amount) {
  const double before = stored_[locus];
  const double after = stored_[locus] += amount / scale_;
  highest_ = std::max(highest_, after);
  sum_ += after - before;
  sum_of_x_log_x_ += after * std::log2(after) - before * std::log2(before);
}

void Pheromone::fold_scale_in() {
  highest_ = sum_ = sum_of_x_log_x_ = 0;
  for (double& value : stored_) {
    value = std::max(value * scale_, kLeastPheromone);
    highest_ = std::max(highest_, value);
    sum_ += value;
    sum_of_x_log_x_ += value * std::log2(value);
  }
  scale_ = 1;
}

}  // namespace swarmomics
