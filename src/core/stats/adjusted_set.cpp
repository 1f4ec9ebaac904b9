#include "core/stats/adjusted_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/stats/contrast_fit.h"

namespace swarmomics {
namespace {

/// Calls `visit(sample, cell)` for each sample that has every member.
template <typename Visit>
void for_each_complete_sample(const BitPlanes& planes, const FeatureSet& set, Visit visit) {
  const SampleLayout& layout = planes.layout();
  for (const Block& block : layout.blocks()) {
    for (std::size_t word = 0; word < block.n_words; ++word) {
      std::array<LevelWord, kMaxOrder> members{};
      std::uint64_t complete = ~std::uint64_t{0};
      for (std::size_t k = 0; k < set.size(); ++k) {
        members[k] = planes.feature(set[k])[block.first_word + word];
        complete &= ~members[k].at(kMissing);
      }
      for (; complete != 0; complete &= complete - 1) {
        const int bit = __builtin_ctzll(complete);
        std::uint32_t cell = 0;
        for (std::size_t k = 0; k < set.size(); ++k) cell = cell * kLevels + members[k].level(bit);
        visit(layout.samples()[block.first_sample + word * kWordBits + bit], cell);
      }
    }
  }
}

}  // namespace

AdjustedSet::AdjustedSet(const BitPlanes& planes, const NullModel& null_model,
                         const FeatureSet& set)
    : null_model_(null_model), counts_(set.size(), planes.n_levels()), weights_(counts_) {
  // With only factors, many samples share a profile, and are fitted as one observation.
  const std::size_t n_slots = null_model.covariates().n_profiles() * counts_.cells.size();
  const bool merges = n_slots < planes.layout().samples().size();
  observations_.resize(merges ? n_slots : planes.layout().samples().size());
  std::size_t n_complete = 0;
  for_each_complete_sample(
      planes, planes.digits_of(set), [&](const Sample& sample, std::uint32_t cell) {
        Observation& observation =
            observations_[merges ? sample.profile * counts_.cells.size() + cell : n_complete];
        observation.profile = sample.profile;
        observation.cell = cell;
        observation.counts.add(sample.is_case, 1);
        counts_.cells[cell].add(sample.is_case, 1);
        weights_.cells[cell].add(sample.is_case, null_model.weight(sample));
        ++n_complete;
      });
  n_samples_ = static_cast<double>(n_complete);
  observations_.erase(std::remove_if(observations_.begin(), observations_.end(),
                                     [](const Observation& o) { return o.counts.total() == 0; }),
                      observations_.end());
}

const LogisticProblem& AdjustedSet::problem() {
  if (!problem_) {
    problem_.emplace(null_model_.covariates(), observations_, counts_.cells.size());
    // Covariates that are free of the saturated model are free of every model within it.
    Contrasts every_cell;
    keep_all_cells(weights_, every_cell);
    has_aliasing_ = problem_->covariate_rank(every_cell) < n_covariates();
  }
  return *problem_;
}

AdjustedSet::Model AdjustedSet::fit(Contrasts contrasts) {
  if (observations_.empty()) return {std::move(contrasts), {}, 0};
  LogisticFit start{0, std::vector<double>(counts_.cells.size(), null_model_.intercept()),
                    null_model_.slopes()};
  if (contrasts.size() == 0) {
    // Weighted odds are nearly the fitted ones, even where a class is absent.
    const Cell& totals = null_model_.class_totals();
    for (std::size_t cell = 0; cell < start.cell_terms.size(); ++cell) {
      const Cell& group = contrasts.cells[contrasts.group_of_cell[cell]];
      start.cell_terms[cell] +=
          std::log((group.cases + 1e-9) / totals.cases * totals.controls / (group.controls + 1e-9));
    }
  }
  LogisticFit fitted = problem().fit(contrasts, start);
  const std::size_t rank = has_aliasing_ ? problem().covariate_rank(contrasts) : n_covariates();
  const auto n_parameters = static_cast<int>(contrasts.cells.size() - contrasts.size() + rank);
  return {std::move(contrasts), std::move(fitted), n_parameters};
}

const AdjustedSet::Model& AdjustedSet::saturated() {
  if (!saturated_) {
    Contrasts contrasts;
    keep_all_cells(weights_, contrasts);
    saturated_ = fit(std::move(contrasts));
  }
  return *saturated_;
}

const AdjustedSet::Model& AdjustedSet::one_risk() {
  if (!one_risk_) {
    Contrasts contrasts;
    pool_all_cells(weights_, contrasts);
    one_risk_ = fit(std::move(contrasts));
  }
  return *one_risk_;
}

Comparison AdjustedSet::compare(const Model& larger, const Model& smaller, bool needs_score) {
  const int df = larger.n_parameters - smaller.n_parameters;
  if (df <= 0) return {};
  const double ratio = std::max(0.0, smaller.fit.deviance - larger.fit.deviance);
  return {ratio,
          needs_score ? problem().scores({larger.contrasts}, smaller.fit)[0].statistic : ratio, df};
}

Comparison AdjustedSet::joint() { return compare(saturated(), one_risk(), true); }

Comparison AdjustedSet::added(std::size_t member) {
  Contrasts contrasts;
  pool_over_member(weights_, member, contrasts);
  return compare(saturated(), fit(std::move(contrasts)), n_cells() > cells_of_order(2));
}

Comparison AdjustedSet::interaction() {
  Contrasts contrasts;
  find_interaction_contrasts(counts_, contrasts);
  if (contrasts.size() == 0) return {};
  const bool is_large = n_cells() > cells_of_order(2);
  Comparison comparison = compare(saturated(), fit(contrasts), is_large);
  if (is_large) {
    ContrastFitter fitter;
    fitter.fit(contrasts);
    comparison.unbiased_share = fitter.unbiased_share(contrasts);
  }
  return comparison;
}

PatternScores AdjustedSet::trend_scores() {
  PatternScores scores{};
  if (observations_.empty()) return scores;
  std::vector<Contrasts> models(kPatterns.size());
  for (std::size_t i = 0; i < models.size(); ++i)
    find_trend_contrasts(weights_, kPatterns[i], models[i]);
  const std::vector<Score> found = problem().scores(models, one_risk().fit);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = found[i].statistic;
  return scores;
}

Statistic AdjustedSet::trend_ratio(const Pattern& pattern) {
  Contrasts contrasts;
  find_trend_contrasts(weights_, pattern, contrasts);
  const Comparison comparison = compare(fit(std::move(contrasts)), one_risk(), false);
  return {comparison.likelihood_ratio, comparison.df};
}

}  // namespace swarmomics
