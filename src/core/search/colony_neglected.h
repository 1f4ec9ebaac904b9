#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/random.h"
#include "core/search/pheromone.h"

namespace swarmomics {

/// The half of a pool of loci that has least pheromone. Stored pheromone only rises, so the median
/// does too, and an iteration pays only for the loci that cross it or are tied with it.
class NeglectedLoci {
 public:
  /// Both arguments must outlive it. It is void once evaporation changes the stored values.
  NeglectedLoci(const std::vector<Feature>& pool, const Pheromone& pheromone);

  /// To be called for each place in the pool whose locus has gained pheromone.
  void note_deposit(std::size_t slot);

  /// Brings the half up to date. Ties are broken at random, or the first iterations would depend
  /// on the order of the columns.
  void update(Random& random);

  std::size_t size() const { return half_; }

  /// First the loci below the median, in the order of the pool, and then those tied with it.
  Feature at(std::size_t index) const;

 private:
  using Waiting = std::pair<double, std::uint32_t>;  // A slot, after a level that it has reached.

  double level(std::size_t slot) const { return pheromone_.stored(pool_[slot]); }
  void put_below(std::size_t slot);
  void put_above(std::size_t slot);
  void collect_ties();

  const std::vector<Feature>& pool_;
  const Pheromone& pheromone_;
  std::size_t half_;
  double median_;

  std::vector<std::uint32_t> below_;   // A bit for each slot.
  std::vector<std::uint32_t> counts_;  // Of the bits in each word.
  std::vector<std::uint32_t> running_counts_;
  std::size_t n_below_ = 0;
  std::vector<std::uint32_t> tied_;
  std::vector<std::uint32_t> shuffled_ties_;
  std::vector<Waiting> above_;  // A heap, with the lowest first.
};

}  // namespace swarmomics
