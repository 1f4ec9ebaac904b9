#include "core/survival/family.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "core/binary/odds_tester.h"
#include "core/binary/screen.h"
#include "core/count/locate.h"
#include "core/survival/cox_set.h"
#include "core/survival/own_effect.h"
#include "core/survival/slopes.h"

namespace swarmomics {
namespace {

// With at least this many, the binomial deviance is within 3% of Poisson's.
constexpr double kLeastControlsPerEvent = 32;

/// Visits each sample of a set, for its own expected events or for its time.
class HazardTester final : public OddsTester {
 public:
  HazardTester(const BitPlanes& planes, const Kernel& kernel, const Cohort& cohort,
               double controls_per_event, bool has_safeguards, bool is_exact)
      : OddsTester(planes, kernel, has_safeguards),
        cohort_(cohort),
        places_(cohort.expected.size()),
        has_safeguards_(has_safeguards),
        is_exact_(is_exact) {
    for (const Sample& sample : planes.layout().samples()) {
      places_[sample.index] = weights_.size();
      // A sample that was never at risk still occupies its cell.
      weights_.push_back(
          {{controls_per_event * cohort.expected[sample.index] + 1e-9, sample.weights[kCases]}});
    }
  }

  void load(const FeatureSet& set) override {
    locate_samples(planes(), set, cells_);
    table() = CountTable(set.size(), planes().n_levels());
    std::vector<Cell>& cells = table().cells;
    const auto weights_of = [&](std::size_t i) {
      return TwoDoubles{weights_[i][0], weights_[i][1]};
    };
    sum_by_cell(cells_, 0, cells_.size(), weights_of, cells);
    if (!is_exact_) return;
    keep_all_cells(table(), occupied_);
    CoxLikelihood likelihood(occupied_.cells.size(), cohort_.covariates.n_columns);
    for (const std::uint32_t index : cohort_.in_order) {
      const std::size_t i = places_[index];
      if (cells_[i] == cells.size()) continue;
      likelihood.add(cohort_.follow_ups[index], occupied_.group_of_cell[cells_[i]],
                     cohort_.covariates.row(planes().layout().samples()[i].profile));
    }
    const std::vector<double>& null = cohort_.null_fit.coefficients;
    set_.emplace(std::move(likelihood), table(), std::vector<double>(null.begin() + 1, null.end()),
                 has_safeguards_);
  }

  double n_samples() const override { return set_ ? set_->n_samples() : OddsTester::n_samples(); }
  TestResult run(Test test) override { return set_ ? set_->run(test) : OddsTester::run(test); }

  double fitness(Fitness fitness) override {
    if (!set_ || fitness != Fitness::kMutualInformation) return OddsTester::fitness(fitness);
    return set_->information() / (2 * std::log(2.0) * std::max(1.0, n_samples()));
  }

 private:
  // As the Cox tests do.
  bool needs_scores() const override { return true; }

  const Cohort& cohort_;
  std::vector<std::size_t> places_;  // In the layout.
  std::vector<Channels> weights_;
  bool has_safeguards_;
  bool is_exact_;
  SampleCells cells_;
  Contrasts occupied_;
  std::optional<CoxSet> set_;
};

}  // namespace

SurvivalFamily::SurvivalFamily(std::vector<Sample> samples, Cohort cohort, bool has_safeguards)
    : samples_(std::move(samples)), cohort_(std::move(cohort)), has_safeguards_(has_safeguards) {
  const std::vector<double>& expected = cohort_.expected;
  const auto n = static_cast<double>(samples_.size());
  // The mean of the expected events is also the variance of their difference from the observed.
  const double mean = std::max(1.0, std::accumulate(expected.begin(), expected.end(), 0.0)) / n;
  const double width = std::min(rounding_step(samples_.size()) * std::sqrt(mean), mean / 2);
  // A power of two keeps sums exact in single precision.
  step_ = std::exp2(std::ceil(std::log2(kLeastControlsPerEvent * width)));
  controls_per_event_ = step_ / width;
  for (Sample& sample : samples_) {
    // Levels start at half a step, as an event with none expected would be infinitely surprising.
    const double level =
        round_at_random(std::max(0.0, expected[sample.index] / width - 0.5), sample.index);
    sample.weights[kControls] = (level + 0.5) * step_;
    sample.weights[kCases] = cohort_.follow_ups[sample.index].is_event ? 1 : 0;
  }
}

std::unique_ptr<SetTester> SurvivalFamily::new_tester(const BitPlanes& planes, const Kernel& kernel,
                                                      Precision precision) const {
  if (precision == Precision::kSearch)
    return std::make_unique<OddsTester>(planes, kernel, has_safeguards_);
  return std::make_unique<HazardTester>(planes, kernel, cohort_, controls_per_event_,
                                        has_safeguards_, precision == Precision::kExact);
}

std::unique_ptr<Screen> SurvivalFamily::new_screen(const BitPlanes& planes,
                                                   const Kernel& kernel) const {
  return std::make_unique<OddsScreen>(planes, kernel);
}

std::unique_ptr<SlopeFitter> SurvivalFamily::new_slope_fitter(const SlopeOptions& options) const {
  return std::make_unique<CoxSlopes>(cohort_, samples_, options);
}

PartnerSummary SurvivalFamily::summarise(const BitPlanes& planes, Feature partner) const {
  return summarise_odds(planes, partner);
}

std::unique_ptr<OwnEffectTester> SurvivalFamily::new_own_effect_tester() const {
  return std::make_unique<CoxOwnEffect>(cohort_, samples_, has_safeguards_);
}

}  // namespace swarmomics
