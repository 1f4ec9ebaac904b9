// Screens the sets of three or more features that an anchor makes with a tile's partners.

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
SWARMOMICS_INLINE Bound partner_deviance(const OddsJob& job, const SetTables& tables) {
  const Anchor& anchor = *job.anchor;
  Bound bound = {};
  for (std::size_t row = 0; row < anchor.n_cells; ++row) {
    const DevianceCurve& curve = job.anchor_odds->curves[row];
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
Ints members_may_clear(const OddsJob& job, const SetTables& tables) {
  const Bars& bars = job.bars;
  const Bound quick = partner_deviance(job, tables);
  // The partner's lower-order terms take at most this many of its degrees of freedom.
  const auto taken =
      static_cast<float>(2 * job.anchor->n_cells - (2U << job.anchor->members.size()));
  Floats for_interaction = height(bars.interaction, quick.df - taken);
  if (any(quick.statistic > for_interaction)) {
    for_interaction = height(bars.interaction, least_interaction_df(tables));
  }
  Ints interaction = quick.statistic > for_interaction;
  Ints conditional = quick.statistic > height(bars.conditional, quick.df);
  for (std::size_t stride = job.anchor->n_cells; stride > 0 && any(conditional);
       stride /= kLevels) {
    const Bound added = added_deviance(tables.count[0], tables.count[1], tables.n_cells, stride);
    conditional &= added.statistic > height(bars.conditional, added.df);
  }
  if (any(interaction) && bars.interaction.base >= 0) {
    LowerOrderFit fit(tables, job.odds);
    Floats before = quick.statistic;
    for (std::size_t sweep = 0; sweep < kMaxSweeps; ++sweep) {
      for (std::size_t stride = 1; stride < tables.n_cells; stride *= kLevels) fit.refit(stride);
      const Floats deviance = fit.deviance();
      interaction &= ~(deviance <= for_interaction);
      if (!any(interaction & may_fall_under(for_interaction, deviance, before))) break;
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
    if (bars.interaction.is_set() || bars.conditional.is_set())
      passed |= members_may_clear(job, tables);
    keep_lanes(passed, slot, survivors);
  }
}
