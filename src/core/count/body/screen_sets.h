// Screens the sets of three or more features that an anchor makes with a tile's partners.

/// Cells by [anchor's cell][partner's level].
struct SetTables {
  std::size_t n_cells;
  Floats count[2][kMaxCells];  // By [is_case].
};

template <std::size_t Half, bool IsPlain, std::size_t Planes>
void fill_set_tables(const ScreenJob& job, std::size_t slot, SetTables& tables) {
  const std::size_t n_rows = job.anchor->n_cells;
  const std::size_t n_lists = job.anchor->n_lists;
  for (std::size_t is_case = 0; is_case < 2; ++is_case) {
    const float* row_margins = job.anchor->margins.data() + is_case * n_rows;
    Floats* cells = tables.count[is_case];
    Floats rest[Planes];
    SWARMOMICS_UNROLL
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      rest[plane] = load<Floats>(job.tile->margins(is_case, plane) + slot * kLanes);
    }
    for (std::size_t row = 1; row <= n_lists; ++row) {
      Floats counted[Planes];
      sum_class<Half, IsPlain>(job, slot, is_case, n_lists * Planes, (row - 1) * Planes, counted);
      SWARMOMICS_UNROLL
      for (std::size_t plane = 0; plane < Planes; ++plane) rest[plane] -= counted[plane];
      if (row < n_rows) complete_row<Planes>(broadcast(row_margins[row]), counted, cells + 3 * row);
    }
    complete_row<Planes>(broadcast(row_margins[0]), rest, cells);
  }
}

// Measured from the overall odds, then corrected to those of the samples that have every member.
SWARMOMICS_INLINE Bound joint_pearson(const ScreenJob& job, const SetTables& tables) {
  Floats squares[3] = {};
  Floats occupied = {};
  Floats controls = broadcast(kTiny);
  Floats cases = broadcast(kTiny);
  for (std::size_t row = 0; row < tables.n_cells; row += 3) {
    const Floats* x0 = tables.count[0] + row;
    const Floats* x1 = tables.count[1] + row;
    Floats flags[3];
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
      const Floats inverse = reciprocal(x0[i] + x1[i] + kTiny);
      const Floats excess = x1[i] - job.odds * x0[i];
      squares[i] += excess * excess * inverse;
      flags[i] = is_occupied(x0[i] + x1[i]);
    }
    occupied += flags[0] + flags[1] + flags[2];
    controls += x0[0] + x0[1] + x0[2];
    cases += x1[0] + x1[1] + x1[2];
  }
  const Floats total = controls + cases;
  const Floats shift = cases - job.odds * controls;
  // Taking a little less of the shift covers the rounding of the sum that it is taken from.
  const Floats spread = squares[0] + squares[1] + squares[2] - 0.999F * shift * shift / total;
  const Floats scale = total / (1 + job.odds);
  return {spread * (scale / controls) * (scale / cases), occupied - 1.0F};
}

/// The contrasts against every member's first level whose cells are all occupied.
SWARMOMICS_INLINE Floats least_interaction_df(const SetTables& tables) {
  Floats flags[kMaxCells];
  for (std::size_t cell = 0; cell < tables.n_cells; ++cell) {
    flags[cell] = is_occupied(tables.count[0][cell] + tables.count[1][cell]);
  }
  // Each round turns one member's three levels into its two contrasts.
  std::size_t size = tables.n_cells;
  for (std::size_t stride = size / kLevels; stride > 0; stride /= kLevels) {
    std::size_t kept = 0;
    for (std::size_t outer = 0; outer < size; outer += kLevels * stride, kept += 2 * stride) {
      for (std::size_t i = outer; i < outer + stride; ++i) {
        flags[i + stride] *= flags[i];
        flags[i + 2 * stride] *= flags[i];
      }
      for (std::size_t i = 0; i < 2 * stride; ++i) flags[kept + i] = flags[outer + stride + i];
    }
    size = kept;
  }
  Floats df = {};
  for (std::size_t i = 0; i < size; ++i) df += flags[i];
  return df + (1.0F - is_occupied(df));  // Without one degree of freedom, p is 1.
}

// What any one member adds bounds the interaction too, and the first usually rules both out.
Ints members_may_clear(const Bars& bars, const SetTables& tables, std::size_t order) {
  Ints interaction = ~Ints{};
  Ints conditional = ~Ints{};
  Floats for_interaction = broadcast(kUnreachable);
  for (std::size_t stride = 1; stride < tables.n_cells && any(interaction | conditional);
       stride *= kLevels) {
    const Bound added = added_deviance(tables.count[0], tables.count[1], tables.n_cells, stride);
    if (stride == 1 && bars.interaction.is_set()) {
      // The member's lower-order terms take at most this many of its degrees of freedom.
      const float taken =
          static_cast<float>(tables.n_cells) * 2 / 3 - static_cast<float>(1U << order);
      for_interaction = height(bars.interaction, added.df - taken);
      if (any(added.statistic > for_interaction)) {
        for_interaction = height(bars.interaction, least_interaction_df(tables));
      }
    }
    interaction &= added.statistic > for_interaction;
    conditional &= added.statistic > height(bars.conditional, added.df);
  }
  return interaction | conditional;
}

SWARMOMICS_INLINE Ints may_be_best(const ScreenJob& job, std::size_t slot, const Bound& pearson) {
  Ints passed = pearson.statistic - pearson.df > *job.best;
  if (__builtin_expect(!any(passed), 1)) return passed;
  for (std::size_t lane = 0, position = slot * kLanes; lane < kLanes; ++lane, ++position) {
    if (position >= job.tile->size() || job.anchor->members.contains(job.partners[position]))
      continue;
    // Once for this partner's rounding, and once for a rival's.
    float statistic = pearson.statistic[lane];
    allow_for_rounding(statistic);
    allow_for_rounding(statistic);
    if (statistic - pearson.df[lane] > *job.best) *job.best = statistic - pearson.df[lane];
  }
  return pearson.statistic - pearson.df > *job.best;
}

void screen_sets(const ScreenJob& job, std::vector<std::uint32_t>& survivors) {
  using Fill = void (*)(const ScreenJob&, std::size_t, SetTables&);
  static constexpr Fill kFills[2][2][2] = {
      {{fill_set_tables<0, false, 2>, fill_set_tables<1, false, 2>},
       {fill_set_tables<0, false, 3>, fill_set_tables<1, false, 3>}},
      {{fill_set_tables<0, true, 2>, fill_set_tables<1, true, 2>},
       {fill_set_tables<0, true, 3>, fill_set_tables<1, true, 3>}}};
  const Fill* fill = kFills[job.weights == nullptr][job.tile->n_planes() == 3];
  const Bars& bars = job.bars;
  SetTables tables;
  tables.n_cells = kLevels * job.anchor->n_cells;
  for (std::size_t slot = job.first_partner / kLanes; slot * kLanes < job.tile->size(); ++slot) {
    fill[slot % 2](job, slot, tables);
    Ints passed = {};
    if (bars.joint.is_set() || job.best != nullptr) {
      const Bound pearson = joint_pearson(job, tables);
      passed = pearson.statistic > height(bars.joint, pearson.df);
      if (job.best != nullptr) passed |= may_be_best(job, slot, pearson);
    }
    if (bars.information.is_set()) {
      Bound ratio = {};
      add_pooled_deviance(tables.count[0], tables.count[1], tables.n_cells, 1, ratio);
      passed |= ratio.statistic > bars.information.base;
    }
    if (bars.interaction.is_set() || bars.conditional.is_set())
      passed |= members_may_clear(bars, tables, job.anchor->members.size() + 1);
    keep_lanes(passed, slot, survivors);
  }
}
