#include "core/search/colony_neglected.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace swarmomics {
namespace {

constexpr std::size_t kSlotsPerWord = 32;

std::uint32_t bit_of(std::size_t slot) { return std::uint32_t{1} << (slot % kSlotsPerWord); }

}  // namespace

NeglectedLoci::NeglectedLoci(const std::vector<Feature>& pool, const Pheromone& pheromone)
    : pool_(pool),
      pheromone_(pheromone),
      half_((pool.size() + 1) / 2),
      below_(pool.size() / kSlotsPerWord + 1),
      counts_(below_.size()),
      running_counts_(below_.size()) {
  std::vector<double> levels(pool.size());
  for (std::size_t slot = 0; slot < pool.size(); ++slot) levels[slot] = level(slot);
  const auto middle = levels.begin() + static_cast<std::ptrdiff_t>(half_ - 1);
  std::nth_element(levels.begin(), middle, levels.end());
  median_ = *middle;
  above_.reserve(half_);
  for (std::uint32_t slot = 0; slot < pool.size(); ++slot) {
    if (level(slot) < median_) put_below(slot);
    if (level(slot) == median_) tied_.push_back(slot);
    if (level(slot) > median_) above_.emplace_back(level(slot), slot);
  }
  std::make_heap(above_.begin(), above_.end(), std::greater<>());
}

void NeglectedLoci::put_below(std::size_t slot) {
  below_[slot / kSlotsPerWord] |= bit_of(slot);
  ++counts_[slot / kSlotsPerWord];
  ++n_below_;
}

void NeglectedLoci::put_above(std::size_t slot) {
  above_.emplace_back(level(slot), static_cast<std::uint32_t>(slot));
  std::push_heap(above_.begin(), above_.end(), std::greater<>());
}

// The other loci are looked at again when the median reaches them.
void NeglectedLoci::note_deposit(std::size_t slot) {
  if ((below_[slot / kSlotsPerWord] & bit_of(slot)) == 0 || level(slot) < median_) return;
  below_[slot / kSlotsPerWord] ^= bit_of(slot);
  --counts_[slot / kSlotsPerWord];
  --n_below_;
  put_above(slot);
}

void NeglectedLoci::collect_ties() {
  while (!above_.empty() && above_.front().first <= median_) {
    std::pop_heap(above_.begin(), above_.end(), std::greater<>());
    const std::uint32_t slot = above_.back().second;
    above_.pop_back();
    if (level(slot) > median_) {
      put_above(slot);
    } else {
      tied_.push_back(slot);
    }
  }
}

void NeglectedLoci::update(Random& random) {
  std::size_t n_still_tied = 0;
  for (const std::uint32_t slot : tied_) {
    if (level(slot) > median_) {
      put_above(slot);
    } else {
      tied_[n_still_tied++] = slot;
    }
  }
  tied_.resize(n_still_tied);
  collect_ties();
  while (n_below_ + tied_.size() < half_) {
    for (const std::uint32_t slot : tied_) put_below(slot);
    tied_.clear();
    n_still_tied = 0;
    median_ = above_.front().first;
    collect_ties();
  }
  if (tied_.size() > n_still_tied) std::sort(tied_.begin(), tied_.end());
  shuffled_ties_ = tied_;
  random.shuffle(shuffled_ties_);
  std::partial_sum(counts_.begin(), counts_.end(), running_counts_.begin());
}

Feature NeglectedLoci::at(std::size_t index) const {
  if (index >= n_below_) return pool_[shuffled_ties_[index - n_below_]];
  // A bisection without branches, as those of a random index cannot be predicted.
  std::size_t word = 0;
  for (std::size_t left = below_.size(); left > 1; left -= left / 2) {
    word += running_counts_[word + left / 2 - 1] <= index ? left / 2 : 0;
  }
  std::uint32_t bits = below_[word];
  for (std::size_t i = running_counts_[word] - counts_[word]; i < index; ++i) bits &= bits - 1;
  return pool_[word * kSlotsPerWord + static_cast<std::size_t>(__builtin_ctz(bits))];
}

}  // namespace swarmomics
