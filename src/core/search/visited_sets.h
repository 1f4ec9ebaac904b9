#pragma once

#include <cstdint>
#include <vector>

#include "core/data/feature_set.h"

namespace swarmomics {

/// Counts distinct sets in bounded memory. The count is exact up to three million. Beyond that it
/// follows a shrinking random sample of the sets, and errs by about 0.1%.
class VisitedSets {
 public:
  explicit VisitedSets(std::uint64_t most_visits);

  /// Records the sets, and marks those that are known to have been visited before.
  void visit(const std::vector<FeatureSet>& sets, std::vector<std::uint8_t>& is_repeat);

  /// The hash, never 0, of each set of the last visit.
  const std::vector<std::uint64_t>& hashes() const { return hashes_; }

  std::uint64_t count() const { return size_ << halvings_; }

 private:
  bool is_sampled(std::uint64_t hash) const { return hash <= ~std::uint64_t{0} >> halvings_; }
  bool insert(std::uint64_t hash);
  void halve_sample();

  std::vector<std::uint64_t> slots_;  // 0 marks a free slot.
  std::vector<std::uint64_t> hashes_;
  std::uint64_t size_ = 0;
  unsigned halvings_ = 0;
};

}  // namespace swarmomics
