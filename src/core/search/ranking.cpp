#include "core/search/ranking.h"

#include <iterator>
#include <stdexcept>

namespace swarmomics {

Ranking::Ranking(const RankingOptions& options)
    : test_(options.test), capacity_(options.capacity), cut_(options.log_p_limit) {
  if (capacity_ == 0) throw std::invalid_argument("A ranking must keep at least one set.");
}

void Ranking::consider(const FeatureSet& set, const CountTable& table, TableTester& tester) {
  if (tester.may_reach(test_, table, cut())) offer({tester.run(test_, table).log_p, set});
}

void Ranking::offer(const Hit& hit) {
  if (hit.log_p > cut()) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  hits_.insert(hit);
  if (hits_.size() > capacity_) hits_.erase(std::prev(hits_.end()));
  if (hits_.size() == capacity_) cut_.store(hits_.rbegin()->log_p, std::memory_order_relaxed);
}

std::vector<FeatureSet> Ranking::sets() const {
  std::vector<FeatureSet> sets;
  sets.reserve(hits_.size());
  for (const Hit& hit : hits_) sets.push_back(hit.set);
  return sets;
}

}  // namespace swarmomics
