#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace swarmomics {

using Feature = std::uint32_t;
constexpr std::size_t kMaxOrder = 6;

/// A combination of different features, kept in ascending order.
class FeatureSet {
 public:
  static FeatureSet of_pair(Feature a, Feature b) { return FeatureSet().with(a).with(b); }

  void insert(Feature feature) {
    // A pass of minima and maxima has no branch for random features to mispredict.
    for (std::size_t i = 0; i < size_; ++i) {
      const Feature smaller = std::min(members_[i], feature);
      feature ^= members_[i] ^ smaller;
      members_[i] = smaller;
    }
    members_[size_++] = feature;
  }

  FeatureSet with(Feature feature) const {
    FeatureSet larger = *this;
    larger.insert(feature);
    return larger;
  }

  FeatureSet without(Feature feature) const {
    FeatureSet rest;
    for (const Feature member : *this) {
      if (member != feature) rest.insert(member);
    }
    return rest;
  }

  bool contains(Feature feature) const {
    for (const Feature member : *this) {
      if (member == feature) return true;
    }
    return false;
  }

  std::size_t size() const { return size_; }
  Feature operator[](std::size_t i) const { return members_[i]; }
  const Feature* begin() const { return members_.data(); }
  const Feature* end() const { return members_.data() + size_; }
  bool operator==(const FeatureSet& other) const { return members_ == other.members_; }
  bool operator<(const FeatureSet& other) const { return members_ < other.members_; }

 private:
  std::array<Feature, kMaxOrder> members_{};
  std::uint32_t size_ = 0;
};

}  // namespace swarmomics
