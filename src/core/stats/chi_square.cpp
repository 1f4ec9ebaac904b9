#include "core/stats/chi_square.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {
namespace {

constexpr double kRootPi = 1.7724538509055160273;

/// exp(x) erfc(sqrt(x)). Beyond the range of doubles, its asymptotic series is as precise.
double scaled_erfc_of_root(double x) {
  if (x < 600) return std::exp(x) * std::erfc(std::sqrt(x));
  double sum = 1;
  for (int k = 6; k >= 1; --k) sum = 1 - sum * (k - 0.5) / x;
  return sum / (kRootPi * std::sqrt(x));
}

}  // namespace

// For whole df the tail is exp(-x) times a finite sum (Abramowitz and Stegun 26.4.4 and 26.4.5).
// R's own function may warn, which is fatal in a worker thread.
double chi_square_log_p(double statistic, int df) {
  if (df <= 0 || statistic <= 0) return 0;
  constexpr double kLarge = 1e200;
  const double x = statistic / 2;
  const bool is_odd = df % 2 == 1;
  double sum = is_odd ? scaled_erfc_of_root(x) : 0;
  double term = is_odd ? 2 * std::sqrt(x) / kRootPi : 1;
  double log_scale = -x;
  for (int degree = is_odd ? 3 : 2; degree <= df; degree += 2) {
    sum += term;
    term *= statistic / degree;
    if (term > kLarge) {
      sum /= kLarge;
      term /= kLarge;
      log_scale += std::log(kLarge);
    }
  }
  return std::min(0.0, log_scale + std::log(sum));
}

double chi_square_needed(double log_p, int df) {
  double low = 0;
  double high = 4 * (df - log_p);  // By Chernoff's bound, the tail there is smaller.
  for (int step = 0; step < 16; ++step) {
    const double middle = (low + high) / 2;
    (chi_square_log_p(middle, df) > log_p ? low : high) = middle;
  }
  return low;
}

}  // namespace swarmomics
