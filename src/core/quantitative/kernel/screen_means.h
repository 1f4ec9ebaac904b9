// Screens the sets of a quantitative trait. F times its degrees of freedom is a sum of squares over
// the residual variance, and reaches a p-value later than a chi-square does.

/// What every test of a table needs.
struct Totals {
  Floats samples;
  Floats occupied;
  Floats squares;  // Of the cells' means about the overall one.

  /// Returns the cell's excess over the overall mean.
  SWARMOMICS_INLINE Floats add(const MeansJob& job, Floats size, Floats sum, Floats inverse) {
    const Floats excess = sum - job.mean * size;
    samples += size;
    occupied += size * inverse;
    squares += excess * excess * inverse;
    return excess;
  }
};

SWARMOMICS_INLINE Floats unrounded(const MeansJob& job, Floats squares) {
  return job.factor * squares + job.addend;
}

/// At most the residual variance.
SWARMOMICS_INLINE Floats least_variance(const MeansJob& job, std::size_t slot,
                                        const Totals& totals) {
  const Floats residual = job.anchor_means->squares - unrounded(job, totals.squares) -
                          load<Floats>(job.tile->summary(kMissingSquares) + slot * kLanes);
  return (residual > 0.0F ? residual : Floats{}) * reciprocal(totals.samples);
}

/// A table as each cell's excess over some model, which can be refitted along one member at a time.
/// Its squares then bound what any model that holds those members' complements leaves.
struct Excesses {
  const Floats* sizes;
  std::size_t n_cells;
  Floats inverses[kMaxCells];
  Floats from_mean[kMaxCells];
  Floats left[kMaxCells];

  /// Fits a mean to each run of the levels that lie `stride` apart, and leaves the rest in `left`.
  SWARMOMICS_INLINE Bound refit(const Floats* from, std::size_t stride, std::size_t n_levels) {
    Bound bound = {};
    for (std::size_t outer = 0; outer < n_cells; outer += n_levels * stride) {
      for (std::size_t i = outer; i < outer + stride; ++i) {
        Floats size = sizes[i];
        Floats sum = from[i];
        SWARMOMICS_UNROLL_LEVELS
        for (std::size_t level = 1; level < n_levels; ++level) {
          size += sizes[i + level * stride];
          sum += from[i + level * stride];
        }
        const Floats mean = sum / (size + kTiny);
        Floats squares = {};
        SWARMOMICS_UNROLL_LEVELS
        for (std::size_t level = 0, cell = i; level < n_levels; ++level, cell += stride) {
          left[cell] = from[cell] - sizes[cell] * mean;
          squares += left[cell] * left[cell] * inverses[cell];
        }
        bound.statistic += squares;
        bound.df -= is_occupied(size);
      }
    }
    return bound;
  }
};

Ints trend_may_clear(const MeansJob& job, const Excesses& table, Floats samples, Floats variance) {
  Ints passed = {};
  for (std::size_t i = 0; i < kPatterns.size(); ++i) {
    Floats excess = {};
    Floats trend = {};
    Floats sum = {};
    Floats squares = {};
    for (std::size_t cell = 0; cell < 9; ++cell) {
      const float score = job.anchor_means->codings[i][cell / 3] *
                          static_cast<float>(kPatterns[i].second[cell % 3]);
      excess += table.from_mean[cell];
      trend += score * table.from_mean[cell];
      sum += score * table.sizes[cell];
      squares += score * score * table.sizes[cell];
    }
    trend -= sum * excess / samples;
    // The excess over 1 covers the rounding in this difference.
    const Floats spread = squares - 1.00001F * sum * sum / samples;
    passed |= job.factor * trend * trend > (job.bars.trend.base * variance - job.addend) * spread;
  }
  return passed;
}

template <bool IsWide>
Ints members_may_clear(const MeansJob& job, const SetTables& tables, Excesses& table,
                       Floats occupied, Floats variance) {
  const std::size_t n_levels = IsWide ? job.wide_levels : kLevels;
  const Bars& bars = job.bars;
  const Floats df = occupied - lower_order_terms(job, tables, n_levels);
  Ints interaction = {};
  Ints conditional = {};
  if (bars.interaction.is_set()) interaction = ~interaction;
  if (bars.conditional.is_set()) conditional = ~conditional;
  Bound left = {};
  for (std::size_t stride = 1; stride < tables.n_cells && any(conditional); stride *= n_levels) {
    left = table.refit(table.from_mean, stride, n_levels);
    conditional &=
        unrounded(job, left.statistic) > variance * height(bars.conditional, occupied + left.df);
  }
  for (std::size_t stride = 1; stride < tables.n_cells && any(interaction); stride *= n_levels) {
    left = table.refit(stride == 1 ? table.from_mean : table.left, stride, n_levels);
    interaction &= unrounded(job, left.statistic) > variance * height(bars.interaction, df);
  }
  if (!any(interaction)) return conditional;
  const Floats bar =
      variance * height(bars.interaction, larger_of(df, least_interaction_df(tables, n_levels)));
  interaction &= unrounded(job, left.statistic) > bar;
  for (std::size_t sweep = 1; sweep < kMaxSweeps && any(interaction); ++sweep) {
    for (std::size_t stride = 1; stride < tables.n_cells; stride *= n_levels)
      left = table.refit(table.left, stride, n_levels);
    interaction &= unrounded(job, left.statistic) > bar;
  }
  return interaction | conditional;
}

Ints tables_may_clear(const MeansJob& job, std::size_t slot, const SetTables& tables) {
  const Bars& bars = job.bars;
  Excesses table;
  table.sizes = tables.count[kSamples];
  table.n_cells = tables.n_cells;
  Totals totals = {broadcast(kTiny), {}, {}};
  for (std::size_t cell = 0; cell < tables.n_cells; ++cell) {
    table.inverses[cell] = reciprocal(table.sizes[cell] + kTiny);
    table.from_mean[cell] =
        totals.add(job, table.sizes[cell], tables.count[kSum][cell], table.inverses[cell]);
  }
  const Floats occupied =
      __builtin_convertvector(__builtin_convertvector(totals.occupied + 0.5F, Ints), Floats);
  const Floats variance = least_variance(job, slot, totals);
  const Floats joint = unrounded(job, totals.squares);
  Ints passed = {};
  if (bars.joint.is_set()) passed |= joint > variance * height(bars.joint, occupied - 1.0F);
  if (bars.information.is_set()) passed |= joint > variance * bars.information.base;
  if (bars.trend.is_set()) passed |= trend_may_clear(job, table, totals.samples, variance);
  if (job.best != nullptr)
    passed |= may_be_best(job, slot, {totals.squares / job.variance, occupied - 1.0F});
  return passed |
         (job.wide_levels > 0 ? members_may_clear<true>
                              : members_may_clear<false>)(job, tables, table, occupied, variance);
}

/// The distance from the sum of the members' own effects, or from the anchor's alone, is at least
/// that from the best such model. It rules out most pairs without a branch.
template <std::size_t Half, bool IsPlain, std::size_t Planes>
SWARMOMICS_INLINE Ints pair_may_clear(const MeansJob& job, std::size_t slot) {
  Floats cells[kChannels][9];
  fill_pair_cells<Half, IsPlain, Planes>(job, slot, cells);
  Totals totals = {broadcast(kTiny), {}, {}};
  Floats from_anchor = {};
  Floats from_both = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Floats size = cells[kSamples][cell];
    const Floats inverse = reciprocal(size + kTiny);
    Floats excess = cells[kSum][cell] - size * job.anchor_means->means[cell / 3];
    if constexpr (Planes == 2) {
      totals.occupied += size * inverse;
    } else {
      totals.add(job, size, cells[kSum][cell], inverse);
    }
    from_anchor += excess * excess * inverse;
    excess -= size * load<Floats>(job.tile->summary(kLevelEffects + cell % 3) + slot * kLanes);
    from_both += excess * excess * inverse;
  }
  if constexpr (Planes == 2) {
    totals.samples = broadcast(job.n_samples);
    totals.squares = from_anchor + job.anchor_means->own_squares;
  }
  // The floor keeps a bar that is not set out of reach.
  const Floats variance = least_variance(job, slot, totals) + kTiny;
  const Bars& bars = job.bars;
  const Floats occupied = totals.occupied;
  return (unrounded(job, from_both) > variance * height(bars.interaction, occupied - 5.0F)) |
         (unrounded(job, from_anchor) > variance * height(bars.conditional, occupied - 3.0F)) |
         (unrounded(job, totals.squares) > variance * height(bars.joint, occupied - 1.0F));
}

template <bool IsPlain, std::size_t Planes>
void screen_pairs(const MeansJob& job, std::vector<std::uint32_t>& survivors) {
  Ints passed[kPartnersPerLane];
  const std::size_t first = job.first_partner / (2 * kLanes) * 2;
  const std::size_t end = divide_up(job.tile->size(), 2 * kLanes) * 2;
  const bool has_quick_bound = !job.bars.trend.is_set() && !job.bars.information.is_set();
  for (std::size_t slot = first; slot < end && has_quick_bound; slot += 2) {
    passed[slot] = pair_may_clear<0, IsPlain, Planes>(job, slot);
    passed[slot + 1] = pair_may_clear<1, IsPlain, Planes>(job, slot + 1);
  }
  SetTables tables;
  tables.n_cells = 9;
  for (std::size_t slot = first; slot < end; ++slot) {
    if (has_quick_bound && !any(passed[slot])) continue;
    Floats cells[kChannels][9];
    if (slot % 2 == 0) {
      fill_pair_cells<0, IsPlain, Planes>(job, slot, cells);
    } else {
      fill_pair_cells<1, IsPlain, Planes>(job, slot, cells);
    }
    for (std::size_t channel = 0; channel < kChannels; ++channel)
      __builtin_memcpy(tables.count[channel], cells[channel], sizeof cells[channel]);
    keep_lanes(tables_may_clear(job, slot, tables), slot, survivors);
  }
}

void screen_means(const MeansJob& job, std::vector<std::uint32_t>& survivors) {
  if (job.base == nullptr && job.wide_levels == 0) {
    using Pairs = void (*)(const MeansJob&, std::vector<std::uint32_t>&);
    static constexpr Pairs kPairs[2][2] = {{screen_pairs<false, 2>, screen_pairs<false, 3>},
                                           {screen_pairs<true, 2>, screen_pairs<true, 3>}};
    return kPairs[job.terms == nullptr][job.tile->n_planes() == 3](job, survivors);
  }
  SetTables tables;
  for (std::size_t slot = job.first_partner / kLanes; slot * kLanes < job.tile->size(); ++slot) {
    fill_set_tables(job, slot, tables);
    keep_lanes(tables_may_clear(job, slot, tables), slot, survivors);
  }
}
