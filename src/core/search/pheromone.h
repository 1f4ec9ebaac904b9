#pragma once

#include <cstddef>
#include <vector>

#include "core/data/feature_set.h"

namespace swarmomics {

/// The pheromone on each locus. Evaporation is one shared factor and the entropy comes from running
/// sums, so an iteration costs nothing for the loci that no ant chose.
class Pheromone {
 public:
  Pheromone(std::size_t n_loci, double initial);

  /// A locus's pheromone is its stored value times `scale()`.
  double stored(Feature locus) const { return stored_[locus]; }
  double highest_stored() const { return highest_; }
  double scale() const { return scale_; }

  double at(Feature locus) const { return stored_[locus] * scale_; }
  std::vector<double> all() const;
  double mean() const { return sum_ * scale_ / static_cast<double>(stored_.size()); }

  /// Of the loci's shares of all pheromone, in bits (Eq. 3).
  double entropy() const;

  /// Returns true if every stored value changed, as happens before the scale can underflow.
  bool evaporate(double rate);

  void deposit(Feature locus, double amount);

 private:
  void fold_scale_in();

  std::vector<double> stored_;
  double scale_;
  double highest_ = 0;
  double sum_ = 0;
  double sum_of_x_log_x_ = 0;
};

}  // namespace swarmomics
