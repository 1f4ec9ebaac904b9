#include "core/count/anchor.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {

std::array<Level, kLevels> levels_from_commonest(const Margins& margins) {
  Level commonest = 0;
  for (Level level = 1; level < kLevels; ++level) {
    if (margins[0][level] + margins[1][level] > margins[0][commonest] + margins[1][commonest]) {
      commonest = level;
    }
  }
  return {commonest, static_cast<Level>((commonest + 1) % kLevels),
          static_cast<Level>((commonest + 2) % kLevels)};
}

// The deviance over n d^2 has convex derivatives of even order, so it and its bend are both
// largest where the cell holds one class.
DevianceCurve::DevianceCurve(double controls, double cases) {
  const double p = (cases + 0.25) / (controls + cases + 0.5);
  const double q = 1 - p;
  const double centre = 1 / (p * q);
  const double tangent = (p - q) * centre * centre / 3;
  const double no_cases = -2 * std::log(q) / (p * p);
  const double only_cases = -2 * std::log(p) / (q * q);
  share = static_cast<float>(p);
  at_zero = static_cast<float>(centre);
  slope = static_cast<float>(tangent);
  bend = static_cast<float>(std::max((no_cases - centre + tangent * p) / (p * p),
                                     (only_cases - centre - tangent * q) / (q * q)));
  most = static_cast<float>(std::max(no_cases, only_cases));
}

}  // namespace swarmomics
