#pragma once

#include <vector>

#include "core/count/screen.h"
#include "core/search/ranking.h"

namespace swarmomics {

/// Turns the rankings' cuts into the bars of a screen. Use one in each thread.
class ScreenBars {
 public:
  ScreenBars(const Rankings& rankings, std::size_t order, std::size_t n_levels = kLevels);

  /// The bars may lag behind the cuts, which only lets more sets through.
  const Bars& current();

 private:
  void refresh();

  Rankings rankings_;
  std::size_t order_;
  std::size_t n_levels_;
  std::vector<double> refresh_below_;
  Bars bars_;
};

}  // namespace swarmomics
