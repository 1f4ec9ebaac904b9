#pragma once

#include <vector>

#include "core/stats/contrasts.h"

namespace swarmomics {

/// How far the cells lie from a fitted model.
struct LackOfFit {
  double deviance = 0;
  double pearson = 0;
};

/// Fits `Contrasts` by iteratively reweighted least squares. It keeps its memory between fits, so
/// use one in each thread.
class ContrastFitter {
 public:
  /// Each step lowers the deviance. If its log p-value passes `give_up_above`, the fit stops there.
  LackOfFit fit(const Contrasts& model, double give_up_above = 0);

  /// For the model just fitted, the share of Pearson's statistic that is not due to overfitting. A
  /// fitted risk understates a cell's variance by its leverage over its size; for a 2 x 2 table
  /// this is the familiar (n - 1) / n.
  double unbiased_share(const Contrasts& model) const;

 private:
  void propose(const Contrasts& model);
  LackOfFit move_to_proposal(const std::vector<Cell>& cells);

  std::vector<double> log_odds_;
  std::vector<double> proposal_;
  std::vector<double> residuals_;
  std::vector<double> spreads_;  // The standard error of each cell's log odds.
  std::vector<double> basis_;
};

}  // namespace swarmomics
