// Screens the sets of three or more features that an anchor makes with a tile's partners.

/// Cells by [anchor's cell][partner's level].
struct SetTables {
  std::size_t n_cells;
  Floats count[2][kMaxCells];  // By [is_case].
};

template <std::size_t Half, bool IsPlain, std::size_t Planes>
void fill_set_tables(const ScreenJob& job, std::size_t slot, SetTables& tables) {
  const Anchor& base = *job.base;
  for (std::size_t is_case = 0; is_case < 2; ++is_case) {
    Floats rest[Planes];
    SWARMOMICS_UNROLL
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      rest[plane] = load<Floats>(job.tile->margins(is_case, plane) + slot * kLanes);
    }
    // Each of the base's cells holds a pair's table. Cell 0 gets what the others leave.
    for (std::size_t cell = base.n_lists + 1; cell-- > 0;) {
      Floats columns[Planes];
      if (cell > 0) {
        sum_class<Half, IsPlain>(job, job.base_counts, slot, is_case, base.n_lists * Planes,
                                 (cell - 1) * Planes, columns);
      }
      SWARMOMICS_UNROLL
      for (std::size_t plane = 0; plane < Planes; ++plane) {
        if (cell == 0) columns[plane] = rest[plane];
        rest[plane] -= columns[plane];
      }
      if (cell == base.n_cells) continue;
      Floats counted[Planes * Planes];
      sum_class<Half, IsPlain>(job, job.counts, slot, is_case, job.anchor->n_lists * Planes,
                               cell * Planes * Planes, counted);
      const float* margins = &job.anchor->margins[(is_case * base.n_cells + cell) * kLevels];
      const Floats rows[3] = {broadcast(margins[0]), broadcast(margins[1]), broadcast(margins[2])};
      complete_pair<Planes>(counted, rows, columns, tables.count[is_case] + 9 * cell);
    }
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

/// Bounds what the partner adds, at half the cost of `added_deviance()`. It is loose where one
/// class is rare.
SWARMOMICS_INLINE Bound partner_deviance(const Anchor& anchor, const SetTables& tables) {
  Bound bound = {};
  for (std::size_t row = 0; row < anchor.n_cells; ++row) {
    const DevianceCurve& curve = anchor.curves[row];
    const Floats most = broadcast(curve.most);
    Floats terms[3];
    Floats flags[3];
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
      const Floats cases = tables.count[1][3 * row + i];
      const Floats total = tables.count[0][3 * row + i] + cases;
      const Floats excess = cases - curve.share * total;
      const Floats d = excess * reciprocal(total + kTiny);
      const Floats factor = curve.at_zero + d * (curve.slope + d * curve.bend);
      terms[i] = excess * d * (factor < most ? factor : most);
      flags[i] = is_occupied(total);
    }
    bound.statistic += terms[0] + terms[1] + terms[2];
    bound.df += flags[0] + flags[1] + flags[2];
  }
  bound.df -= static_cast<float>(anchor.n_cells);
  return bound;
}

// What any one member adds bounds the interaction too, and the partner usually rules both out.
Ints members_may_clear(const ScreenJob& job, const SetTables& tables) {
  const Bars& bars = job.bars;
  const Bound quick = partner_deviance(*job.anchor, tables);
  // The partner's lower-order terms take at most this many of its degrees of freedom.
  const auto taken =
      static_cast<float>(2 * job.anchor->n_cells - (2U << job.anchor->members.size()));
  Floats for_interaction = height(bars.interaction, quick.df - taken);
  if (any(quick.statistic > for_interaction)) {
    for_interaction = height(bars.interaction, least_interaction_df(tables));
  }
  Ints interaction = quick.statistic > for_interaction;
  Ints conditional = quick.statistic > height(bars.conditional, quick.df);
  for (std::size_t stride = job.anchor->n_cells; stride > 0 && any(interaction | conditional);
       stride /= kLevels) {
    const Bound added = added_deviance(tables.count[0], tables.count[1], tables.n_cells, stride);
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
      passed |= members_may_clear(job, tables);
    keep_lanes(passed, slot, survivors);
  }
}
