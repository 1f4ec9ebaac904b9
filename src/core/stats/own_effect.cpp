#include "core/stats/own_effect.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/stats/chi_square.h"

namespace swarmomics {
namespace {

using Column = std::vector<double>;

constexpr double kShareOfValues = 0.1;

void standardise(Column& values) {
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  for (double& value : values) value -= mean;
  const double spread =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / n);
  for (double& value : values) value = spread > 0 && std::isfinite(spread) ? value / spread : 0;
}

Column trend_scores(Column values) {
  std::vector<std::pair<double, std::size_t>> sorted;
  sorted.reserve(values.size());
  for (const double value : values) sorted.emplace_back(value, sorted.size());
  std::sort(sorted.begin(), sorted.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  Column scores(values.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    for (std::size_t i = first; i < end; ++i)
      scores[sorted[i].second] = static_cast<double>(first + end);
  }
  standardise(scores);
  standardise(values);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += kShareOfValues * values[i];
  return scores;
}

std::vector<Column> category_indicators(const Column& values) {
  Column categories = values;
  std::sort(categories.begin(), categories.end());
  categories.erase(std::unique(categories.begin(), categories.end()), categories.end());
  std::vector<Column> columns;
  for (std::size_t k = 1; k < categories.size(); ++k) {
    Column& column = columns.emplace_back();
    for (const double value : values) column.push_back(value == categories[k] ? 1 : 0);
  }
  return columns;
}

}  // namespace

OwnEffect OwnEffectTester::run(const std::vector<double>& values, bool is_nominal) {
  std::vector<std::uint32_t> present;
  Column seen;
  Cell classes;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    present.push_back(i);
    seen.push_back(values[i]);
    classes.add((*samples_)[i].is_case, 1);
  }
  if (classes.cases == 0 || classes.controls == 0) return {};
  if (present != present_) fit_null_model(present);

  const std::vector<Column> columns =
      is_nominal ? category_indicators(seen) : std::vector<Column>{trend_scores(std::move(seen))};
  const auto df = static_cast<int>(columns.size());
  const LogisticProblem problem = problem_with(columns);
  LogisticFit start = null_fit_;
  start.slopes.resize(start.slopes.size() + columns.size());
  const Score score = problem.scores({one_risk_}, start)[0];

  // As in the joint test, the likelihood ratio guards a small p-value against rare values.
  double statistic = score.statistic;
  if (chi_square_log_p(statistic, df) < std::log(0.05)) {
    statistic = std::min(statistic, null_fit_.deviance - problem.fit(one_risk_, start).deviance);
  }
  const int direction = is_nominal ? 0 : (score.last_slope > 0) - (score.last_slope < 0);
  return {chi_square_log_p(statistic, df), direction};
}

void OwnEffectTester::fit_null_model(const std::vector<std::uint32_t>& present) {
  present_ = present;
  CountTable everyone(0);
  for (const std::uint32_t i : present) everyone.cells[0].add((*samples_)[i].is_case, 1);
  pool_all_cells(everyone, one_risk_);
  const double log_odds = std::log(everyone.cells[0].cases / everyone.cells[0].controls);
  null_fit_ = problem_with({}).fit(one_risk_, {0, {log_odds}, Column(covariates_->n_columns)});
}

LogisticProblem OwnEffectTester::problem_with(const std::vector<Column>& columns) const {
  const std::size_t n_covariates = covariates_->n_columns;
  Covariates design{n_covariates + columns.size(), {}};
  design.values.reserve(design.n_columns * present_.size());
  std::vector<Observation> observations(present_.size());
  for (std::uint32_t i = 0; i < present_.size(); ++i) {
    const Sample& sample = (*samples_)[present_[i]];
    const double* row = covariates_->values.data() + sample.profile * n_covariates;
    design.values.insert(design.values.end(), row, row + n_covariates);
    for (const Column& column : columns) design.values.push_back(column[i]);
    observations[i].profile = i;
    observations[i].counts.add(sample.is_case, 1);
  }
  return {design, observations, 1};
}

}  // namespace swarmomics
