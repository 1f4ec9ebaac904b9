#pragma once

#include <vector>

#include "core/data/packed.h"

namespace swarmomics {

/// Sorts one feature's values into at most three levels. It never sees the outcome.
///  - Up to three distinct values each keep a level.
///  - Copy-number calls (whole numbers from -2 to 2) become loss, neutral and gain.
///  - Anything else is cut into thirds, and equal values stay together.
class Bins {
 public:
  /// NaN marks a missing value.
  explicit Bins(std::vector<double> values);

  Level level(double value) const;

 private:
  // The lowest value of levels 1 and 2.
  double first_cut_;
  double second_cut_;
};

}  // namespace swarmomics
