#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/binary/near_null.h"
#include "core/stats/family.h"

namespace swarmomics {

/// Cases and controls, under logistic models.
class BinaryFamily final : public Family {
 public:
  BinaryFamily(std::vector<Sample> samples, const std::vector<bool>& is_case, Covariates covariates,
               bool has_safeguards);

  const std::vector<Sample>& samples() const override { return samples_; }
  bool needs_refits() const override { return null_model_.has_value(); }
  std::unique_ptr<SetTester> new_tester(const BitPlanes& planes, const Kernel& kernel,
                                        Precision precision) const override;
  std::unique_ptr<Screen> new_screen(const BitPlanes& planes, const Kernel& kernel) const override;
  PartnerSummary summarise(const BitPlanes& planes, Feature partner) const override;
  std::unique_ptr<OwnEffectTester> new_own_effect_tester() const override;
  std::unique_ptr<SlopeFitter> new_slope_fitter(const SlopeOptions& options) const override;

 private:
  std::vector<Sample> samples_;
  Covariates covariates_;
  bool has_safeguards_;
  std::optional<NullModel> null_model_;  // With covariates.

  // Made for the first exact tester.
  mutable std::optional<NullOrigin> origin_;
  mutable std::mutex origin_mutex_;
};

}  // namespace swarmomics
