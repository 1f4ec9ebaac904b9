// Screens the sets that an anchor makes with a tile's partners: those of three or more features,
// and pairs of wide ones.

// Measured from the overall odds, then corrected to those of the samples that have every member.
SWARMOMICS_INLINE Bound joint_pearson(const OddsJob& job, const SetTables& tables) {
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

/// Bounds what the partner adds, at half the cost of `added_deviance()`. It is loose where one
/// class is rare.
SWARMOMICS_INLINE Bound partner_deviance(const OddsJob& job, const SetTables& tables,
                                         std::size_t n_levels) {
  const Anchor& anchor = *job.anchor;
  Bound bound = {};
  for (std::size_t row = 0; row < anchor.n_cells; ++row) {
    const DevianceCurve& curve = job.anchor_odds->curves[row];
    const Floats most = broadcast(curve.most);
    Bound of_row = {};
    SWARMOMICS_UNROLL_LEVELS
    for (std::size_t i = 0; i < n_levels; ++i) {
      const Floats cases = tables.count[1][n_levels * row + i];
      const Floats total = tables.count[0][n_levels * row + i] + cases;
      const Floats excess = cases - curve.share * total;
      const Floats d = excess * reciprocal(total + kTiny);
      const Floats factor = curve.at_zero + d * (curve.slope + d * curve.bend);
      const Floats term = excess * d * (factor < most ? factor : most);
      of_row.statistic = i == 0 ? term : of_row.statistic + term;
      of_row.df = i == 0 ? is_occupied(total) : of_row.df + is_occupied(total);
    }
    bound.statistic += of_row.statistic;
    bound.df += of_row.df;
  }
  bound.df -= static_cast<float>(anchor.n_cells);
  return bound;
}

// What any one member adds bounds the interaction too, and the partner usually rules both out.
template <bool IsWide>
Ints members_may_clear(const OddsJob& job, const SetTables& tables) {
  const std::size_t n_levels = IsWide ? job.wide_levels : kLevels;
  const Bars& bars = job.bars;
  const Bound quick = partner_deviance(job, tables, n_levels);
  const Floats df = quick.df + (static_cast<float>(job.anchor->n_cells) -
                                lower_order_terms(job, tables, n_levels));
  Floats bar = height(bars.interaction, df);
  Ints interaction = quick.statistic > bar;
  Ints conditional = quick.statistic > height(bars.conditional, quick.df);
  if (!any(interaction | conditional)) return interaction;
  // Where every cell is occupied, those are all the degrees of freedom there are.
  const auto most_df = static_cast<float>(tables.n_cells - job.anchor->n_cells);
  if (any(interaction & (quick.df < most_df))) {
    bar = height(bars.interaction, larger_of(df, least_interaction_df(tables, n_levels)));
    interaction = quick.statistic > bar;
  }
  for (std::size_t stride = job.anchor->n_cells; stride > 0 && any(conditional);
       stride /= n_levels) {
    const Bound added =
        added_deviance(tables.count[0], tables.count[1], tables.n_cells, stride, n_levels);
    conditional &= added.statistic > height(bars.conditional, added.df);
  }
  if (any(interaction) && bars.interaction.base >= 0) {
    LowerOrderFit fit(tables, job.anchor_odds->curves.data(), n_levels);
    Floats before = quick.statistic;
    for (std::size_t sweep = 0; sweep < kMaxSweeps; ++sweep) {
      // The fit starts as if it had been refitted over the partner.
      for (std::size_t stride = sweep == 0 ? n_levels : 1; stride < tables.n_cells;
           stride *= n_levels) {
        fit.refit(stride, n_levels);
      }
      const Floats deviance = fit.deviance();
      interaction &= ~(deviance <= bar);
      if (!any(interaction & may_fall_under(bar, deviance, before))) break;
      before = deviance;
    }
  }
  return interaction | conditional;
}

void screen_sets(const OddsJob& job, std::vector<std::uint32_t>& survivors) {
  const Bars& bars = job.bars;
  SetTables tables;
  for (std::size_t slot = job.first_partner / kLanes; slot * kLanes < job.tile->size(); ++slot) {
    fill_set_tables(job, slot, tables);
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
    if (bars.interaction.is_set() || bars.conditional.is_set()) {
      passed |= job.wide_levels > 0 ? members_may_clear<true>(job, tables)
                                    : members_may_clear<false>(job, tables);
    }
    keep_lanes(passed, slot, survivors);
  }
}
