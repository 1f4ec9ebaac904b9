// What every family's screens share. Each bound is at least the exact statistic, so nothing that
// the exact test would keep is lost.

SWARMOMICS_INLINE Floats is_occupied(Floats total) {
  return Floats((total > 0.0F) & Ints(broadcast(1)));
}

// Over the members, when fitting the lower-order terms. An exact test costs more than all of them.
constexpr std::size_t kMaxSweeps = 12;

struct Bound {
  Floats statistic;
  Floats df;
};

SWARMOMICS_INLINE Floats larger_of(Floats a, Floats b) { return a > b ? a : b; }

/// Without one degree of freedom, p is 1.
SWARMOMICS_INLINE Floats height(const Bar& bar, Floats df) {
  return bar.base + bar.per_df * larger_of(df, broadcast(1));
}

/// Whether the sweeps that are left could bring a bound under its bar, at the rate of the last.
SWARMOMICS_INLINE Ints may_fall_under(Floats bar, Floats bound, Floats before) {
  return bound - 4.0F * (before - bound) < bar;
}

SWARMOMICS_INLINE void keep_lanes(Ints passed, std::size_t slot,
                                  std::vector<std::uint32_t>& survivors) {
  if (__builtin_expect(!any(passed), 1)) return;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (passed[lane] != 0) survivors.push_back(static_cast<std::uint32_t>(slot * kLanes + lane));
  }
}

/// The parameters of a full table's model without the highest term.
SWARMOMICS_INLINE float lower_order_terms(const ScreenJob& job, const SetTables& tables,
                                          std::size_t n_levels) {
  return static_cast<float>(tables.n_cells -
                            cells_of_order(job.anchor->members.size() + 1, n_levels - 1));
}

/// The contrasts against every member's first level whose cells are all occupied.
SWARMOMICS_INLINE Floats least_interaction_df(const SetTables& tables, std::size_t n_levels) {
  Floats flags[kMaxCells];
  for (std::size_t cell = 0; cell < tables.n_cells; ++cell) {
    flags[cell] = is_occupied(tables.count[0][cell] + tables.count[1][cell]);
  }
  // Each round turns one member's levels into its contrasts.
  std::size_t size = tables.n_cells;
  for (std::size_t stride = size / n_levels; stride > 0; stride /= n_levels) {
    std::size_t kept = 0;
    for (std::size_t outer = 0; outer < size; outer += n_levels * stride) {
      for (std::size_t i = 0; i < stride; ++i) {
        const Floats first = flags[outer + i];
        SWARMOMICS_UNROLL_LEVELS
        for (std::size_t level = 1; level < n_levels; ++level)
          flags[kept + (level - 1) * stride + i] = first * flags[outer + level * stride + i];
      }
      kept += (n_levels - 1) * stride;
    }
    size = kept;
  }
  Floats df = {};
  for (std::size_t i = 0; i < size; ++i) df += flags[i];
  return df;
}

SWARMOMICS_INLINE Ints may_be_best(const ScreenJob& job, std::size_t slot, const Bound& joint) {
  Ints passed = joint.statistic - joint.df > *job.best;
  if (__builtin_expect(!any(passed), 1)) return passed;
  for (std::size_t lane = 0, position = slot * kLanes; lane < kLanes; ++lane, ++position) {
    if (position >= job.tile->size() || job.anchor->members.contains(job.partners[position]))
      continue;
    // Once for this partner's rounding, and once for a rival's.
    float statistic = joint.statistic[lane];
    allow_for_rounding(statistic);
    allow_for_rounding(statistic);
    if (statistic - joint.df[lane] > *job.best) *job.best = statistic - joint.df[lane];
  }
  return joint.statistic - joint.df > *job.best;
}
