#include "core/data/binning.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace swarmomics {
namespace {

using Kind = BinRule::Kind;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The least value whose mid-rank lies beyond `parts` in `n_bins`. Reorders `values`.
double quantile_cut(std::vector<double>& values, std::size_t parts, std::size_t n_bins) {
  const auto pivot = values.begin() + static_cast<std::ptrdiff_t>(values.size() * parts / n_bins);
  std::nth_element(values.begin(), pivot, values.end());
  std::size_t twice_mid_rank = 0;
  for (const double value : values) {
    twice_mid_rank += static_cast<std::size_t>(value < *pivot) + (value <= *pivot);
  }
  const bool ties_go_up = n_bins * twice_mid_rank >= 2 * parts * values.size();
  return ties_go_up ? *pivot : std::nextafter(*pivot, kInfinity);
}

/// Stops at one more than `most`.
std::vector<double> distinct_values(const std::vector<double>& values, std::size_t most) {
  std::vector<double> distinct;
  for (const double value : values) {
    if (std::count(distinct.begin(), distinct.end(), value) == 0) distinct.push_back(value);
    if (distinct.size() > most) break;
  }
  std::sort(distinct.begin(), distinct.end());
  return distinct;
}

Kind choose_kind(const std::vector<double>& values) {
  if (distinct_values(values, 3).size() <= 3) return Kind::kValues;
  const auto is_call = [](double x) { return std::abs(x) <= 2 && x == static_cast<int>(x); };
  return std::all_of(values.begin(), values.end(), is_call) ? Kind::kSign : Kind::kQuantiles;
}

}  // namespace

Bins::Bins(std::vector<double> values, const BinRule& rule) : kind_(rule.kind) {
  values.erase(std::remove_if(values.begin(), values.end(), [](double v) { return std::isnan(v); }),
               values.end());
  if (kind_ == Kind::kAuto) kind_ = choose_kind(values);
  if (values.empty()) return;
  if (kind_ == Kind::kValues) {
    cuts_ = distinct_values(values, kMaxBins);
  } else if (kind_ == Kind::kSign) {
    cuts_ = {0, std::numeric_limits<double>::min()};
  } else if (kind_ == Kind::kCuts) {
    cuts_ = rule.cuts;
  } else {
    for (std::size_t i = 1; i < rule.n_bins; ++i)
      cuts_.push_back(quantile_cut(values, i, rule.n_bins));
  }
  drop_empty_levels(values);
}

void Bins::drop_empty_levels(const std::vector<double>& values) {
  std::vector<double> lowest(cuts_.size() + 1, std::nan(""));
  for (const double value : values) {
    double& of_level = lowest[level(value)];
    of_level = of_level < value ? of_level : value;
  }
  cuts_.clear();
  std::copy_if(lowest.begin(), lowest.end(), std::back_inserter(cuts_),
               [](double value) { return !std::isnan(value); });
  cuts_.erase(cuts_.begin());
}

}  // namespace swarmomics
