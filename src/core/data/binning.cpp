#include "core/data/binning.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace swarmomics {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The lowest value whose mid-rank lies beyond the given number of thirds. Reorders `values`.
double cut_after_thirds(std::vector<double>& values, std::size_t thirds) {
  const auto pivot = values.begin() + static_cast<std::ptrdiff_t>(values.size() * thirds / 3);
  std::nth_element(values.begin(), pivot, values.end());
  std::size_t twice_mid_rank = 0;
  for (const double value : values) {
    twice_mid_rank += static_cast<std::size_t>(value < *pivot) + (value <= *pivot);
  }
  const bool ties_go_up = 3 * twice_mid_rank >= 2 * thirds * values.size();
  return ties_go_up ? *pivot : std::nextafter(*pivot, kInfinity);
}

bool is_copy_number_call(double value) {
  return std::abs(value) <= 2 && value == static_cast<int>(value);
}

}  // namespace

Bins::Bins(std::vector<double> values) : first_cut_(NAN), second_cut_(NAN) {
  values.erase(std::remove_if(values.begin(), values.end(), [](double v) { return std::isnan(v); }),
               values.end());
  std::vector<double> distinct;
  for (const double value : values) {
    if (std::count(distinct.begin(), distinct.end(), value) == 0) distinct.push_back(value);
    if (distinct.size() > kLevels) break;
  }
  if (distinct.size() <= kLevels) {
    std::sort(distinct.begin(), distinct.end());
    if (distinct.size() > 1) first_cut_ = distinct[1];
    if (distinct.size() > 2) second_cut_ = distinct[2];
  } else if (std::all_of(values.begin(), values.end(), is_copy_number_call)) {
    first_cut_ = 0;
    second_cut_ = 1;
  } else {
    first_cut_ = cut_after_thirds(values, 1);
    second_cut_ = cut_after_thirds(values, 2);
  }
}

Level Bins::level(double value) const {
  if (std::isnan(value)) return kMissing;
  return static_cast<Level>(static_cast<int>(value >= first_cut_) + (value >= second_cut_));
}

}  // namespace swarmomics
