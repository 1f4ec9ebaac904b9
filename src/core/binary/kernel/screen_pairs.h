// Screens the pairs that one feature makes with a tile's partners.

/// The 3 x 3 tables of `kLanes` pairs. Rows are the anchor's cells; columns are partner levels.
struct PairTables {
  Floats count[2][9];  // By [class][cell].
  Floats inverse_total[9];
  Floats occupied;
};

/// Odds of being a case that are a row's factor times a column's: a model without interaction.
/// Weights of one over the odds give Pearson's distance; larger ones bound the deviance.
struct Odds {
  Floats row[3];
  Floats column[3];
  Floats row_weight[3];
  Floats column_weight[3];
};

template <std::size_t Half, bool IsPlain, std::size_t Planes>
SWARMOMICS_INLINE void fill_tables(const OddsJob& job, std::size_t slot, PairTables& tables) {
  fill_pair_cells<Half, IsPlain, Planes>(job, slot, tables.count);
  Floats occupied[3];
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const std::size_t row = cell / 3;
    const std::size_t column = cell % 3;
    const Floats total = tables.count[0][3 * row + column] + tables.count[1][3 * row + column];
    const Floats inverse = tables.inverse_total[3 * row + column] = reciprocal(total + kTiny);
    occupied[row] = column == 0 ? total * inverse : occupied[row] + total * inverse;
  }
  tables.occupied = occupied[0] + occupied[1] + occupied[2];
}

/// The same odds in every cell.
SWARMOMICS_INLINE Odds flat_odds(Floats odds, Floats weight) {
  const Floats one = broadcast(1);
  return {{one, one, one}, {odds, odds, odds}, {one, one, one}, {weight, weight, weight}};
}

/// The odds among the samples that have both features.
template <std::size_t Planes>
SWARMOMICS_INLINE Odds null_odds(const OddsJob& job, const PairTables& tables) {
  if constexpr (Planes == 2) return flat_odds(broadcast(job.odds), broadcast(job.inverse_odds));
  Floats totals[2] = {broadcast(kTiny), broadcast(kTiny)};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    totals[0] += tables.count[0][cell];
    totals[1] += tables.count[1][cell];
  }
  return flat_odds(totals[1] / totals[0], totals[0] / totals[1]);
}

/// The odds that the anchor, the partner or both predict on their own.
template <bool WithAnchor, bool WithPartner>
SWARMOMICS_INLINE Odds separate_odds(const OddsJob& job, std::size_t slot) {
  Odds odds = flat_odds(broadcast(1), broadcast(1));
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    if constexpr (WithAnchor) {
      odds.row[i] = broadcast(job.anchor_odds->odds[i]);
      odds.row_weight[i] = broadcast(job.anchor_odds->weights[i]);
    } else {
      odds.row[i] = broadcast(job.odds);
      odds.row_weight[i] = broadcast(job.weight);
    }
    if constexpr (WithPartner) {
      odds.column[i] = load<Floats>(job.tile->summary(kOddsRatios + i) + slot * kLanes);
      odds.column_weight[i] = load<Floats>(job.tile->summary(kOddsWeights + i) + slot * kLanes);
    }
  }
  return odds;
}

/// Pearson's distance of the tables from `odds`.
SWARMOMICS_INLINE Floats pearson(const PairTables& tables, const Odds& odds) {
  Floats sum = {};
  SWARMOMICS_UNROLL
  for (std::size_t column = 0; column < 3; ++column) {
    Floats column_sum = {};
    SWARMOMICS_UNROLL
    for (std::size_t row = 0; row < 3; ++row) {
      const Floats excess = tables.count[1][3 * row + column] -
                            odds.row[row] * odds.column[column] * tables.count[0][3 * row + column];
      column_sum +=
          excess * excess * (tables.inverse_total[3 * row + column] * odds.row_weight[row]);
    }
    sum += column_sum * odds.column_weight[column];
  }
  return sum;
}

/// At least the deviance of the tables from `odds`.
SWARMOMICS_INLINE Floats deviance_bound(const PairTables& tables, const Odds& odds) {
  Floats sum = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Floats controls = tables.count[0][cell];
    const Floats cases = tables.count[1][cell];
    const Floats cell_odds = odds.row[cell / 3] * odds.column[cell % 3];
    const Floats expected = (controls + cases + kTiny) / (1.0F + cell_odds);
    sum += cell_deviance(controls, cases, expected, expected * cell_odds);
  }
  return sum;
}

/// The bar's height for a test whose null model has at most `n_parameters`.
SWARMOMICS_INLINE Floats height_for(const Bar& bar, const PairTables& tables, float n_parameters) {
  return height(bar, tables.occupied - n_parameters);
}

/// A fitted model is at least as close to the data as any one of its members, such as `odds`. The
/// weighted distance is the quick bound, and rules out most pairs.
template <bool IsQuick>
SWARMOMICS_INLINE Ints deviance_may_clear(const PairTables& tables, const Odds& odds,
                                          Floats needed) {
  return (IsQuick ? pearson(tables, odds) : deviance_bound(tables, odds)) > needed;
}

template <bool IsQuick>
SWARMOMICS_INLINE Ints members_may_clear(const OddsJob& job, std::size_t slot,
                                         const PairTables& tables, Floats needed) {
  const Ints partner_adds =
      deviance_may_clear<IsQuick>(tables, separate_odds<true, false>(job, slot), needed);
  if (IsQuick || !any(partner_adds)) return partner_adds;
  return partner_adds &
         deviance_may_clear<false>(tables, separate_odds<false, true>(job, slot), needed);
}

// The product of two correlated features' odds overshoots, and then either alone is the better
// bound.
template <bool IsQuick>
SWARMOMICS_INLINE Ints interaction_may_clear(const OddsJob& job, std::size_t slot,
                                             const PairTables& tables) {
  const Floats needed = height_for(job.bars.interaction, tables, 5);
  const Ints passed =
      deviance_may_clear<IsQuick>(tables, separate_odds<true, true>(job, slot), needed);
  if (IsQuick || !any(passed)) return passed;
  return passed & members_may_clear<false>(job, slot, tables, needed);
}

// The factors are constants, but the compiler may not drop a product with zero by itself.
SWARMOMICS_INLINE Floats weigh(const Floats (&values)[2], float first, float second) {
  return first == 0 ? second * values[1] : first * values[0] + second * values[1];
}

SWARMOMICS_INLINE Ints trend_may_clear(const OddsJob& job, const PairTables& tables, Floats odds) {
  Floats excess[3][2];  // Column 0 scores nothing in any pattern.
  Floats total[3][2];
  Floats everyone = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Floats controls = tables.count[0][cell];
    const Floats cases = tables.count[1][cell];
    everyone += controls + cases;
    if (cell % 3 == 0) continue;
    excess[cell / 3][cell % 3 - 1] = cases - odds * controls;
    total[cell / 3][cell % 3 - 1] = cases + controls;
  }
  // The excess over 1 covers the rounding in the difference below.
  const Floats inverse_everyone = 1.00001F / (everyone + kTiny);
  const Floats needed = job.bars.trend.base * odds;
  Ints passed = {};
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < kPatterns.size(); ++i) {
    Floats trend = {};
    Floats sum = {};
    Floats squares = {};
    SWARMOMICS_UNROLL
    for (std::size_t row = 0; row < 3; ++row) {
      const float code = job.anchor_odds->codings[i][row];
      const auto one = static_cast<float>(kPatterns[i].second[1]);
      const auto two = static_cast<float>(kPatterns[i].second[2]);
      trend += code * weigh(excess[row], one, two);
      sum += code * weigh(total[row], one, two);
      squares += code * code * weigh(total[row], one * one, two * two);
    }
    passed |= trend * trend > needed * (squares - sum * sum * inverse_everyone);
  }
  return passed;
}

enum class PairScreen {
  kJoint,
  kPattern,
  kInformation,
  kConditional,
  kInteraction,
  kInteractionOrConditional
};

template <PairScreen Kind, bool IsQuick, std::size_t Half, bool IsPlain, std::size_t Planes>
SWARMOMICS_INLINE Ints may_clear(const OddsJob& job, std::size_t slot) {
  PairTables tables;
  fill_tables<Half, IsPlain, Planes>(job, slot, tables);
  Ints passed = {};
  if constexpr (Kind == PairScreen::kJoint || Kind == PairScreen::kPattern) {
    const Odds odds = null_odds<Planes>(job, tables);
    passed = pearson(tables, odds) > height_for(job.bars.joint, tables, 1);
    if constexpr (Kind == PairScreen::kPattern)
      passed |= trend_may_clear(job, tables, odds.column[0]);
  }
  if constexpr (Kind == PairScreen::kInformation) {
    const Odds odds = flat_odds(broadcast(job.odds), broadcast(job.weight));
    passed = deviance_may_clear<IsQuick>(tables, odds, broadcast(job.bars.information.base));
  }
  if constexpr (Kind == PairScreen::kInteraction || Kind == PairScreen::kInteractionOrConditional) {
    passed = interaction_may_clear<IsQuick>(job, slot, tables);
  }
  if constexpr (Kind == PairScreen::kConditional || Kind == PairScreen::kInteractionOrConditional) {
    passed |=
        members_may_clear<IsQuick>(job, slot, tables, height_for(job.bars.conditional, tables, 3));
  }
  return passed;
}

template <PairScreen Kind, bool IsPlain, std::size_t Planes>
void screen_partners(const OddsJob& job, std::vector<std::uint32_t>& survivors) {
  // The quick loop has no branch and keeps no table, which would cost it its registers.
  Ints passed[kPartnersPerLane];
  Ints any_passed = {};
  const std::size_t first = job.first_partner / (2 * kLanes) * 2;
  const std::size_t end = divide_up(job.tile->size(), 2 * kLanes) * 2;
  for (std::size_t slot = first; slot < end; slot += 2) {
    any_passed |= passed[slot] = may_clear<Kind, true, 0, IsPlain, Planes>(job, slot);
    any_passed |= passed[slot + 1] = may_clear<Kind, true, 1, IsPlain, Planes>(job, slot + 1);
  }
  if (!any(any_passed)) return;
  for (std::size_t slot = first; slot < end; ++slot) {
    if (!any(passed[slot])) continue;
    if constexpr (Kind != PairScreen::kJoint && Kind != PairScreen::kPattern) {
      passed[slot] &= slot % 2 == 0 ? may_clear<Kind, false, 0, IsPlain, Planes>(job, slot)
                                    : may_clear<Kind, false, 1, IsPlain, Planes>(job, slot);
    }
    keep_lanes(passed[slot], slot, survivors);
  }
}

template <PairScreen Kind>
void screen_by(const OddsJob& job, std::vector<std::uint32_t>& survivors) {
  if (job.terms == nullptr) {
    (job.tile->n_planes() == 2 ? screen_partners<Kind, true, 2>
                               : screen_partners<Kind, true, 3>)(job, survivors);
  } else {
    (job.tile->n_planes() == 2 ? screen_partners<Kind, false, 2>
                               : screen_partners<Kind, false, 3>)(job, survivors);
  }
}

void screen_pairs(const OddsJob& job, std::vector<std::uint32_t>& survivors) {
  const Bars& bars = job.bars;
  if (bars.joint.is_set()) {
    (bars.trend.is_set() ? screen_by<PairScreen::kPattern>
                         : screen_by<PairScreen::kJoint>)(job, survivors);
  }
  if (bars.information.is_set()) screen_by<PairScreen::kInformation>(job, survivors);
  if (bars.interaction.is_set()) {
    (bars.conditional.is_set() ? screen_by<PairScreen::kInteractionOrConditional>
                               : screen_by<PairScreen::kInteraction>)(job, survivors);
  } else if (bars.conditional.is_set()) {
    screen_by<PairScreen::kConditional>(job, survivors);
  }
}
