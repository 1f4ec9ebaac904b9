#pragma once

#include <cstddef>
#include <vector>

namespace swarmomics {

constexpr std::size_t kMaxBins = 8;

struct BinRule {
  enum class Kind {
    kAuto,       // kValues for up to three values, else kSign for copy-number calls, else thirds.
    kValues,     // A level for each distinct value.
    kSign,       // Negative, zero, positive.
    kQuantiles,  // `n_bins` of like size. Equal values stay together.
    kCuts,       // At `cuts`.
  };

  Kind kind = Kind::kAuto;
  std::size_t n_bins = 3;
  std::vector<double> cuts;
};

/// Sorts one feature's values into levels. It never sees the outcome.
class Bins {
 public:
  /// NaN marks a missing value.
  Bins(std::vector<double> values, const BinRule& rule);

  /// Never `kAuto`.
  BinRule::Kind kind() const { return kind_; }

  /// The lowest value of each level but the first. Every level is occupied. `kValues` stops at
  /// one level more than `kMaxBins`, for the caller to refuse.
  const std::vector<double>& cuts() const { return cuts_; }

  std::size_t level(double value) const {
    std::size_t level = 0;
    for (const double cut : cuts_) level += static_cast<std::size_t>(value >= cut);
    return level;
  }

 private:
  void drop_empty_levels(const std::vector<double>& values);

  BinRule::Kind kind_;
  std::vector<double> cuts_;
};

}  // namespace swarmomics
