#pragma once

#include <deque>
#include <vector>

#include "core/count/screen.h"
#include "core/search/ranking.h"

namespace swarmomics {

/// Turns the rankings' cuts into the bars of a pair screen. Use one in each thread.
class ScreenBars {
 public:
  /// Throws unless one screen covers the rankings' tests.
  explicit ScreenBars(const std::deque<Ranking>& rankings);

  Screen screen() const { return screen_; }

  /// The bars may lag behind the cuts, which only lets more pairs through.
  const Bars& current();

 private:
  const std::deque<Ranking>* rankings_;
  Screen screen_;
  std::vector<double> refresh_below_;
  Bars bars_;
};

}  // namespace swarmomics
