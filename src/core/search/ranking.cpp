#include "core/search/ranking.h"

#include <iterator>
#include <stdexcept>

namespace swarmomics {

Ranking::Ranking(const RankingOptions& options)
    : test_(options.test), capacity_(options.capacity), cut_(options.log_p_limit) {
  if (capacity_ == 0) throw std::invalid_argument("A ranking must keep at least one set.");
}

void Ranking::consider(const FeatureSet& set, const CountTable& table, TableTester& tester) {
  const std::optional<TestResult> result = tester.run_within(test_, table, cut());
  if (!result || result->log_p > cut()) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  hits_.insert({result->log_p, set});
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
