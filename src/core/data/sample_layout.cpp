#include "core/data/sample_layout.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/data/bits.h"

namespace swarmomics {
namespace {

bool is_in_earlier_group(const Sample& a, const Sample& b) {
  return std::tie(a.is_case, a.weight) < std::tie(b.is_case, b.weight);
}

}  // namespace

SampleLayout::SampleLayout(std::vector<Sample> samples) : samples_(std::move(samples)) {
  std::stable_sort(samples_.begin(), samples_.end(), is_in_earlier_group);
  if (samples_.empty()) {
    throw std::invalid_argument("There are no samples.");
  }
  double totals[2] = {};
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (i == 0 || is_in_earlier_group(samples_[i - 1], samples_[i]) ||
        blocks_.back().n_samples == kMaxBlockSamples) {
      blocks_.push_back({i, 0, n_words_, 0, samples_[i].is_case, samples_[i].weight});
    }
    Block& block = blocks_.back();
    block.n_words = divide_up(++block.n_samples, kWordBits);
    n_words_ = block.first_word + block.n_words;
    totals[block.is_case] += block.weight;
  }
  odds_ = totals[0] > 0 && totals[1] > 0 ? totals[1] / totals[0] : 1;
}

}  // namespace swarmomics
