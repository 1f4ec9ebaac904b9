// Bounds on the deviance of cases and controls.

/// At least a cell's deviance from the expected counts, as log(1 + t) <= t (6 + t) / (6 + 4 t).
/// The expected counts must sum to the cell's.
SWARMOMICS_INLINE Floats cell_deviance(Floats controls, Floats cases, Floats expected_controls,
                                       Floats expected_cases) {
  const Floats excess = cases - expected_cases;
  const Floats of_controls =
      (2.0F * expected_controls + controls) *
      reciprocal(expected_controls * (2.0F * controls + expected_controls) + kTiny * kTiny);
  const Floats of_cases =
      (2.0F * expected_cases + cases) *
      reciprocal(expected_cases * (2.0F * cases + expected_cases) + kTiny * kTiny);
  return excess * excess * (of_controls + of_cases);
}

/// Adds the deviance of `size` cells, `stride` apart, from their pooled share of cases.
SWARMOMICS_INLINE void add_pooled_deviance(const Floats* controls, const Floats* cases,
                                           std::size_t size, std::size_t stride, Bound& bound) {
  Floats all_controls = {};
  Floats all_cases = {};
  for (std::size_t i = 0; i < size * stride; i += stride) {
    all_controls += controls[i];
    all_cases += cases[i];
  }
  const Floats inverse = 1.0F / (all_controls + all_cases + kTiny);
  bound.df -= is_occupied(all_controls + all_cases);
  for (std::size_t i = 0; i < size * stride; i += stride) {
    const Floats total = controls[i] + cases[i];
    const Floats share = total * inverse;
    bound.statistic +=
        cell_deviance(controls[i], cases[i], share * all_controls, share * all_cases);
    bound.df += is_occupied(total);
  }
}

/// Bounds what the member whose levels lie `stride` apart adds to the others.
SWARMOMICS_INLINE Bound added_deviance(const Floats* controls, const Floats* cases,
                                       std::size_t n_cells, std::size_t stride,
                                       std::size_t n_levels = kLevels) {
  Bound bound = {};
  for (std::size_t outer = 0; outer < n_cells; outer += n_levels * stride) {
    for (std::size_t first = outer; first < outer + stride; ++first) {
      add_pooled_deviance(controls + first, cases + first, n_levels, stride, bound);
    }
  }
  return bound;
}

/// A model without the highest term, which proportional fitting brings ever closer to a table. Its
/// deviance bounds the interaction at every step, however roughly the steps are taken.
class LowerOrderFit {
 public:
  /// Starts from the odds of each of the anchor's cells.
  SWARMOMICS_INLINE LowerOrderFit(const SetTables& tables, const DevianceCurve* curves,
                                  std::size_t n_levels)
      : tables_(tables) {
    for (std::size_t first = 0; first < tables.n_cells; first += n_levels, ++curves) {
      SWARMOMICS_UNROLL_LEVELS
      for (std::size_t i = 0; i < n_levels; ++i) odds_[first + i] = broadcast(curves->odds);
    }
  }

  /// Scales the odds of each run of the levels that lie `stride` apart, towards its own classes.
  SWARMOMICS_INLINE void refit(std::size_t stride, std::size_t n_levels) {
    // Keeps the odds within a float's range where a class is absent.
    constexpr float kSpare = 0.02F;
    for (std::size_t outer = 0; outer < tables_.n_cells; outer += n_levels * stride) {
      for (std::size_t first = outer; first < outer + stride; ++first) {
        Floats seen[kChannels] = {broadcast(kSpare), broadcast(kSpare)};
        Floats expected[kChannels] = {broadcast(kSpare), broadcast(kSpare)};
        SWARMOMICS_UNROLL_LEVELS
        for (std::size_t level = 0; level < n_levels; ++level) {
          const std::size_t i = first + level * stride;
          const Floats controls =
              (tables_.count[0][i] + tables_.count[1][i]) * reciprocal(1.0F + odds_[i]);
          seen[0] += tables_.count[0][i];
          seen[1] += tables_.count[1][i];
          expected[0] += controls;
          expected[1] += controls * odds_[i];
        }
        const Floats factor = seen[1] * expected[0] * reciprocal(seen[0] * expected[1]);
        SWARMOMICS_UNROLL_LEVELS
        for (std::size_t level = 0; level < n_levels; ++level)
          odds_[first + level * stride] *= factor;
      }
    }
  }

  /// Odds that have left a float's range give no number.
  SWARMOMICS_INLINE Floats deviance() const {
    Floats sum = {};
    for (std::size_t i = 0; i < tables_.n_cells; ++i) {
      const Floats controls = (tables_.count[0][i] + tables_.count[1][i]) / (1.0F + odds_[i]);
      sum += cell_deviance(tables_.count[0][i], tables_.count[1][i], controls, controls * odds_[i]);
    }
    return sum;
  }

 private:
  const SetTables& tables_;
  Floats odds_[kMaxCells];
};
