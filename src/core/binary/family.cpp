#include "core/binary/family.h"

#include <utility>

#include "core/binary/adjusted_set.h"
#include "core/binary/odds_tester.h"
#include "core/binary/own_effect.h"
#include "core/binary/screen.h"
#include "core/binary/slopes.h"

namespace swarmomics {
namespace {

/// Visits each sample of a set, for its own weight or for its covariates.
class AdjustedTester final : public OddsTester {
 public:
  /// It fits the covariates again if it has an `origin`.
  AdjustedTester(const BitPlanes& planes, const Kernel& kernel, const NullModel& null_model,
                 bool has_safeguards, const NullOrigin* origin)
      : OddsTester(planes, kernel, has_safeguards),
        null_model_(null_model),
        has_safeguards_(has_safeguards),
        located_{planes.layout().samples(), {}} {
    if (origin != nullptr) near_null_.emplace(*origin);
    for (const Sample& sample : located_.samples) weights_.push_back(null_model.weight(sample));
  }

  void load(const FeatureSet& set) override {
    locate_samples(planes(), set, located_.cells);
    located_.counts = located_.weights = CountTable(set.size(), planes().n_levels());
    const auto n_controls = static_cast<std::size_t>(null_model_.class_totals()[kControls]);
    sum_class(kControls, 0, n_controls);
    sum_class(kCases, n_controls, weights_.size());
    table() = near_null_ ? located_.counts : located_.weights;
    if (near_null_) set_.emplace(located_, null_model_, *near_null_, has_safeguards_);
  }

  TestResult run(Test test) override { return set_ ? set_->run(test) : OddsTester::run(test); }

 private:
  void sum_class(std::size_t channel, std::size_t first, std::size_t end) {
    std::vector<Cell> sums(located_.counts.cells.size());
    const auto values_of = [&](std::size_t i) { return TwoDoubles{1, weights_[i]}; };
    sum_by_cell(located_.cells, first, end, values_of, sums);
    for (std::size_t cell = 0; cell < sums.size(); ++cell) {
      located_.counts.cells[cell][channel] = sums[cell][0];
      located_.weights.cells[cell][channel] = sums[cell][1];
    }
  }

  const NullModel& null_model_;
  bool has_safeguards_;
  std::vector<double> weights_;  // In the layout's order.
  LocatedSet located_;
  std::optional<NearNull> near_null_;
  std::optional<AdjustedSet> set_;
};

}  // namespace

BinaryFamily::BinaryFamily(std::vector<Sample> samples, const std::vector<bool>& is_case,
                           Covariates covariates, bool has_safeguards)
    : samples_(std::move(samples)),
      covariates_(std::move(covariates)),
      has_safeguards_(has_safeguards) {
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    samples_[i].weights = is_case.at(i) ? Channels{{0, 1}} : Channels{{1, 0}};
  }
  if (covariates_.n_columns > 0)
    assign_block_weights(null_model_.emplace(covariates_, samples_), samples_);
}

std::unique_ptr<SetTester> BinaryFamily::new_tester(const BitPlanes& planes, const Kernel& kernel,
                                                    Precision precision) const {
  if (!null_model_ || precision == Precision::kSearch)
    return std::make_unique<OddsTester>(planes, kernel, has_safeguards_);
  const NullOrigin* origin = nullptr;
  if (precision == Precision::kExact) {
    const std::lock_guard<std::mutex> lock(origin_mutex_);
    origin = origin_ ? &*origin_ : &origin_.emplace(*null_model_, planes.layout());
  }
  return std::make_unique<AdjustedTester>(planes, kernel, *null_model_, has_safeguards_, origin);
}

std::unique_ptr<Screen> BinaryFamily::new_screen(const BitPlanes& planes,
                                                 const Kernel& kernel) const {
  return std::make_unique<OddsScreen>(planes, kernel);
}

std::unique_ptr<SlopeFitter> BinaryFamily::new_slope_fitter(const SlopeOptions& options) const {
  return std::make_unique<LogisticSlopes>(covariates_, samples_, options);
}

PartnerSummary BinaryFamily::summarise(const BitPlanes& planes, Feature partner) const {
  return summarise_odds(planes, partner);
}

std::unique_ptr<OwnEffectTester> BinaryFamily::new_own_effect_tester() const {
  return std::make_unique<LogisticOwnEffect>(covariates_, samples_, has_safeguards_);
}

}  // namespace swarmomics
