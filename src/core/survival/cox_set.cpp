#include "core/survival/cox_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/binary/additive_risks.h"
#include "core/binary/association.h"
#include "core/binary/logistic.h"

namespace swarmomics {

CoxSet::CoxSet(CoxLikelihood likelihood, const CountTable& table, const std::vector<double>& slopes,
               bool has_safeguards)
    : LikelihoodModels(has_safeguards), likelihood_(std::move(likelihood)), table_(table) {
  std::vector<double> coefficients(likelihood_.n_cells());
  coefficients.insert(coefficients.end(), slopes.begin(), slopes.end());
  start_ = likelihood_.evaluate(std::move(coefficients));
}

Contrasts CoxSet::of_occupied(Contrasts model) const {
  std::size_t n_kept = 0;
  for (std::size_t cell = 0; cell < n_cells(); ++cell) {
    if (!table_.cells[cell].is_empty()) model.group_of_cell[n_kept++] = model.group_of_cell[cell];
  }
  model.group_of_cell.resize(n_kept);
  return model;
}

// The table's own fit is close, and has already taken cells without events towards a hazard of 0.
CoxPoint CoxSet::near_fit(const Contrasts& cells) const {
  if (cells.cells.size() < 2 || likelihood_.n_events() == 0) return start_;
  const std::vector<double> terms = LogisticFitter().fit_terms(cells);
  const Cell totals = class_totals(table_);
  std::vector<double> coefficients = start_.coefficients;
  for (std::size_t cell = 0; cell < likelihood_.n_cells(); ++cell)
    coefficients[cell] =
        terms[cells.group_of_cell[cell]] - std::log(totals[kCases] / totals[kControls]);
  CoxPoint point = likelihood_.evaluate(std::move(coefficients));
  return point.deviance < start_.deviance ? point : start_;
}

// The rank is that at the start, where hazards near zero cannot pass for aliasing.
CoxSet::Fit CoxSet::fit(const Contrasts& of_table) const {
  const Contrasts cells = of_occupied(of_table);
  const CoxModel model(likelihood_, cells);
  return {model, model.fit(near_fit(cells)), static_cast<int>(model.step(start_).rank)};
}

const CoxSet::Fit& CoxSet::saturated() {
  if (saturated_) return *saturated_;
  Contrasts cells;
  keep_all_cells(table_, cells);
  return saturated_.emplace(fit(cells));
}

const CoxSet::Fit& CoxSet::one_hazard() {
  if (one_hazard_) return *one_hazard_;
  Contrasts cells;
  pool_all_cells(table_, cells);
  return one_hazard_.emplace(fit(cells));
}

Comparison CoxSet::compare(const Fit& larger, const Fit& smaller) {
  const int df = larger.rank - smaller.rank;
  if (df <= 0) return {};
  return {std::max(0.0, smaller.point.deviance - larger.point.deviance),
          larger.model.step(smaller.point).gain, df};
}

Comparison CoxSet::compare_joint() { return compare(saturated(), one_hazard()); }

Comparison CoxSet::compare_added(std::size_t member) {
  pool_over_member(table_, member, cells_);
  return compare(saturated(), fit(cells_));
}

Comparison CoxSet::compare_interaction() {
  find_interaction_contrasts(table_, cells_);
  return cells_.size() == 0 ? Comparison{} : compare(saturated(), fit(cells_));
}

// Events are rare beside the table's expected ones, so its risks are hazards.
TestResult CoxSet::rescaled() { return test_additive_risks(table_); }

PatternScores CoxSet::trend_scores() {
  PatternScores scores{};
  for (std::size_t i = 0; i < scores.size(); ++i) {
    find_trend_contrasts(table_, kPatterns[i], cells_);
    scores[i] = CoxModel(likelihood_, of_occupied(cells_)).step(one_hazard().point).gain;
  }
  return scores;
}

Statistic CoxSet::trend_ratio(const Pattern& pattern) {
  find_trend_contrasts(table_, pattern, cells_);
  const Comparison comparison = compare(fit(cells_), one_hazard());
  return {comparison.likelihood_ratio, comparison.df};
}

}  // namespace swarmomics
