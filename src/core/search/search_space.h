#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/data/feature_set.h"

namespace swarmomics {

/// The sets that a search may visit: one lead, and `order - 1` partners. Unless the user restricts
/// them, both pools hold every feature.
class SearchSpace {
 public:
  /// The pools are in ascending order.
  SearchSpace(std::size_t order, std::vector<Feature> leads, std::vector<Feature> partners)
      : order_(order), leads_(std::move(leads)), partners_(std::move(partners)) {
    if (order < 2 || order > kMaxOrder) throw std::invalid_argument("The order must be 2 to 6.");
    if (partners_.size() < order) {
      // Every partner is needed, so none can be spared to lead.
      leads_.erase(std::remove_if(leads_.begin(), leads_.end(),
                                  [this](Feature lead) { return is_partner(lead); }),
                   leads_.end());
    }
    if (leads_.empty() || partners_.size() + 1 < order) {
      throw std::invalid_argument("There are too few features for a set of this order.");
    }
  }

  std::size_t order() const { return order_; }
  const std::vector<Feature>& leads() const { return leads_; }
  const std::vector<Feature>& partners() const { return partners_; }

  /// The features that may fill a set's `slot`.
  const std::vector<Feature>& pool(std::size_t slot) const {
    return slot == 0 ? leads_ : partners_;
  }

  bool is_partner(Feature feature) const {
    return std::binary_search(partners_.begin(), partners_.end(), feature);
  }

 private:
  std::size_t order_;
  std::vector<Feature> leads_;
  std::vector<Feature> partners_;
};

}  // namespace swarmomics
