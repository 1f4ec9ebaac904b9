#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace swarmomics {

/// A roulette wheel whose slots can be changed and drawn in logarithmic time.
///
/// A slot has a weight and a height. Without a ceiling it is drawn in proportion to its weight.
/// Under one, no lower than any height, in proportion to weight x (ceiling - height).
class Wheel {
 public:
  using Ceiling = std::optional<double>;

  struct Slot {
    double weight = 0;
    double height = 0;
  };

  /// Gives the wheel `n_slots` slots, from `slot_at(index)`. Their number must never change.
  template <typename SlotAt>
  void fill(std::size_t n_slots, const SlotAt& slot_at) {
    while (first_leaf_ < n_slots) first_leaf_ *= 2;
    nodes_.resize(2 * first_leaf_);
    for (std::size_t i = 0; i < n_slots; ++i) nodes_[first_leaf_ + i] = leaf(slot_at(i));
    for (std::size_t first = first_leaf_ / 2; first > 0; first /= 2) {
      n_slots = (n_slots + 1) / 2;
      for (std::size_t node = first; node < first + n_slots; ++node) merge_into(node);
    }
  }

  Slot get(std::size_t slot) const {
    const Node& node = nodes_[first_leaf_ + slot];
    return {node.weight, node.peak};
  }

  void set(std::size_t slot, const Slot& value) {
    change(slot, value);
    settle();
  }

  /// Sets a slot, but leaves the sums to `settle()`, which must come before the next spin.
  void change(std::size_t slot, const Slot& value) {
    nodes_[first_leaf_ + slot] = leaf(value);
    changed_.push_back(first_leaf_ + slot);
  }

  /// Goes up level by level, so that no sum waits for the one before it.
  void settle() {
    for (std::size_t width = first_leaf_; width > 1; width /= 2) {
      for (std::size_t& node : changed_) merge_into(node /= 2);
    }
    changed_.clear();
  }

  double mass(std::size_t slot, Ceiling ceiling) const {
    return mass_of(first_leaf_ + slot, ceiling);
  }

  double total_mass(Ceiling ceiling) const { return mass_of(1, ceiling); }

  /// The slot at `uniform`, in [0, 1), of the way round. The total mass must be positive.
  std::size_t spin(double uniform, Ceiling ceiling) const {
    double left_to_go = uniform * total_mass(ceiling);
    std::size_t node = 1;
    while (node < first_leaf_) {
      node *= 2;
      const double left = mass_of(node, ceiling);
      // Rounding must never lead into a branch without mass.
      const std::size_t goes_right = static_cast<std::size_t>(left_to_go >= left) &
                                     static_cast<std::size_t>(mass_of(node + 1, ceiling) > 0);
      left_to_go -= left * static_cast<int>(goes_right);
      node += goes_right;
    }
    return node - first_leaf_;
  }

 private:
  // Heights are measured down from each subtree's peak, so no sum is ever subtracted from another
  // and slots a billion times lighter than the heaviest keep their precision.
  struct Node {
    double weight = 0;
    double peak = 0;
    double slack = 0;  // The sum of weight x (peak - height).
  };

  static Node leaf(const Slot& slot) { return {slot.weight, slot.height, 0}; }

  double mass_of(std::size_t index, Ceiling ceiling) const {
    const Node& node = nodes_[index];
    return ceiling ? node.weight * (*ceiling - node.peak) + node.slack : node.weight;
  }

  void merge_into(std::size_t node) {
    const double peak = std::max(nodes_[2 * node].peak, nodes_[2 * node + 1].peak);
    nodes_[node] = {nodes_[2 * node].weight + nodes_[2 * node + 1].weight, peak,
                    mass_of(2 * node, peak) + mass_of(2 * node + 1, peak)};
  }

  std::size_t first_leaf_ = 1;
  std::vector<Node> nodes_;  // A binary tree with its root at 1.
  std::vector<std::size_t> changed_;
};

}  // namespace swarmomics
