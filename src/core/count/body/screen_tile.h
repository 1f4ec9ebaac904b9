// Screens an anchor's pairs in single precision, one partner in each lane. Every bound here is at
// least the exact statistic, so no pair that the exact test would keep is lost.

/// The 3 x 3 tables of `kLanes` pairs. Rows follow `Anchor::levels`; columns are partner levels.
struct PairTables {
  Floats count[2][3][3];  // By [is_case][row][column].
  Floats inverse_total[3][3];
  Floats occupied;
};

/// Odds of being a case that are a row's factor times a column's: a model without interaction.
struct Odds {
  Floats row[3];
  Floats column[3];
  Floats inverse_row[3];
  Floats inverse_column[3];
};

// Keeps empty cells and classes finite. Far below the smallest sample weight.
constexpr float kTiny = 1e-9F;

/// Derives one class's nine cells from the counted ones and the margins.
template <std::size_t Planes>
SWARMOMICS_INLINE void fill_class(const ScreenJob& job, std::size_t bit, std::size_t is_case,
                                  Floats (&cells)[3][3]) {
  constexpr std::size_t kStride = kCountVectors * kLanes;
  Floats counted[3][3] = {};  // The third row and column are missing calls.
  const std::size_t first = job.class_start[is_case];
  const std::uint32_t* counts =
      job.counts + first * Planes * Planes * kStride + bit % kCountVectors * kLanes;
  for (std::size_t block = first; block < job.class_start[is_case + 1]; ++block) {
    SWARMOMICS_UNROLL
    for (std::size_t cell = 0; cell < Planes * Planes; ++cell, counts += kStride) {
      const Words count = (load<Words>(counts) >> (bit & kCountVectors)) & 0xFFFF;
      counted[cell / Planes][cell % Planes] +=
          job.weights[block] * __builtin_convertvector(Ints(count), Floats);
    }
  }

  const float* anchor = job.anchor->margins[is_case];
  Floats rest_of_row[3] = {broadcast(anchor[0]), broadcast(anchor[1]), broadcast(anchor[2])};
  SWARMOMICS_UNROLL
  for (std::size_t plane = 0; plane < Planes; ++plane) {
    auto rest_of_column = load<Floats>(job.tile->margins(is_case, plane) + bit * kLanes);
    SWARMOMICS_UNROLL
    for (std::size_t list = 0; list < Planes; ++list) rest_of_column -= counted[list][plane];
    const Floats column[3] = {rest_of_column, counted[0][plane], counted[1][plane]};
    SWARMOMICS_UNROLL
    for (std::size_t row = 0; row < 3; ++row) {
      rest_of_row[row] -= column[row];
      if (plane < 2) cells[row][plane + 1] = column[row];
    }
  }
  SWARMOMICS_UNROLL
  for (std::size_t row = 0; row < 3; ++row) cells[row][0] = rest_of_row[row];
}

template <std::size_t Planes>
SWARMOMICS_INLINE void fill_tables(const ScreenJob& job, std::size_t bit, PairTables& tables) {
  fill_class<Planes>(job, bit, 0, tables.count[0]);
  fill_class<Planes>(job, bit, 1, tables.count[1]);
  Floats occupied[3];
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const std::size_t row = cell / 3;
    const std::size_t column = cell % 3;
    const Floats total = tables.count[0][row][column] + tables.count[1][row][column];
    const Floats inverse = tables.inverse_total[row][column] = reciprocal(total + kTiny);
    occupied[row] = column == 0 ? total * inverse : occupied[row] + total * inverse;
  }
  tables.occupied = occupied[0] + occupied[1] + occupied[2];
}

/// The same odds in every cell.
SWARMOMICS_INLINE Odds flat_odds(Floats odds, Floats inverse) {
  const Floats one = broadcast(1);
  return {{odds, odds, odds}, {one, one, one}, {inverse, inverse, inverse}, {one, one, one}};
}

/// The odds among the samples that have both features.
template <std::size_t Planes>
SWARMOMICS_INLINE Odds null_odds(const ScreenJob& job, const PairTables& tables) {
  if constexpr (Planes == 2) return flat_odds(broadcast(job.odds), broadcast(job.inverse_odds));
  Floats totals[2] = {broadcast(kTiny), broadcast(kTiny)};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    totals[0] += tables.count[0][cell / 3][cell % 3];
    totals[1] += tables.count[1][cell / 3][cell % 3];
  }
  return flat_odds(totals[1] / totals[0], totals[0] / totals[1]);
}

/// The odds that the anchor, the partner or both predict on their own.
template <bool WithAnchor, bool WithPartner>
SWARMOMICS_INLINE Odds separate_odds(const ScreenJob& job, std::size_t bit) {
  Odds odds = flat_odds(broadcast(job.odds), broadcast(job.inverse_odds));
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    if constexpr (WithAnchor) {
      odds.row[i] = broadcast(job.anchor->odds[i]);
      odds.inverse_row[i] = broadcast(job.anchor->inverse_odds[i]);
    }
    if constexpr (WithPartner) {
      odds.column[i] = load<Floats>(job.tile->odds_ratios(i) + bit * kLanes);
      odds.inverse_column[i] = load<Floats>(job.tile->inverse_odds_ratios(i) + bit * kLanes);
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
      const Floats excess = tables.count[1][row][column] -
                            odds.row[row] * odds.column[column] * tables.count[0][row][column];
      column_sum += excess * excess * (tables.inverse_total[row][column] * odds.inverse_row[row]);
    }
    sum += column_sum * odds.inverse_column[column];
  }
  return sum;
}

/// At least the deviance of the tables from `odds`, as log(1 + t) <= t (6 + t) / (6 + 4 t).
SWARMOMICS_INLINE Floats deviance_bound(const PairTables& tables, const Odds& odds) {
  Floats sum = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const std::size_t row = cell / 3;
    const std::size_t column = cell % 3;
    const Floats seen[2] = {tables.count[0][row][column], tables.count[1][row][column]};
    const Floats cell_odds = odds.row[row] * odds.column[column];
    const Floats controls = (seen[0] + seen[1] + kTiny) / (1.0F + cell_odds);
    const Floats expected[2] = {controls, controls * cell_odds};
    SWARMOMICS_UNROLL
    for (std::size_t side = 0; side < 2; ++side) {
      const Floats x = seen[side];
      const Floats e = expected[side];
      sum += (x - e) * (x - e) * (e + e + x) * reciprocal(e * (e + x + x) + kTiny * kTiny);
    }
  }
  return sum;
}

SWARMOMICS_INLINE Floats height(const Bar& bar, const PairTables& tables) {
  return bar.base + bar.per_cell * tables.occupied;
}

/// A fitted model is at least as close to the data as any one of its members, such as `odds`. The
/// deviance is at most twice Pearson's distance, which is cheaper and rules out most pairs.
SWARMOMICS_INLINE Ints deviance_may_clear(const PairTables& tables, const Odds& odds,
                                          const Bar& bar) {
  const Floats needed = height(bar, tables);
  if (__builtin_expect(!any(2.0F * pearson(tables, odds) > needed), 1)) return Ints{};
  return deviance_bound(tables, odds) > needed;
}

SWARMOMICS_INLINE Ints conditional_may_clear(const ScreenJob& job, std::size_t bit,
                                             const PairTables& tables, const Bar& bar) {
  const Ints partner_adds = deviance_may_clear(tables, separate_odds<true, false>(job, bit), bar);
  if (__builtin_expect(!any(partner_adds), 1)) return Ints{};
  return partner_adds & deviance_may_clear(tables, separate_odds<false, true>(job, bit), bar);
}

// The product of two correlated features' odds overshoots, and then either alone is the better
// bound.
SWARMOMICS_INLINE Ints interaction_may_clear(const ScreenJob& job, std::size_t bit,
                                             const PairTables& tables) {
  const Bar& bar = job.bars.interaction;
  const Ints passed = deviance_may_clear(tables, separate_odds<true, true>(job, bit), bar);
  if (__builtin_expect(!any(passed), 1)) return Ints{};
  return passed & conditional_may_clear(job, bit, tables, bar);
}

// The factors are constants, but the compiler may not drop a product with zero by itself.
SWARMOMICS_INLINE Floats weigh(const Floats (&values)[2], float first, float second) {
  return first == 0 ? second * values[1] : first * values[0] + second * values[1];
}

SWARMOMICS_INLINE Ints trend_may_clear(const ScreenJob& job, const PairTables& tables,
                                       Floats odds) {
  Floats excess[3][2];  // Column 0 scores nothing in any pattern.
  Floats total[3][2];
  Floats everyone = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Floats controls = tables.count[0][cell / 3][cell % 3];
    const Floats cases = tables.count[1][cell / 3][cell % 3];
    everyone += controls + cases;
    if (cell % 3 == 0) continue;
    excess[cell / 3][cell % 3 - 1] = cases - odds * controls;
    total[cell / 3][cell % 3 - 1] = cases + controls;
  }
  // The excess over 1 covers the rounding in the difference below.
  const Floats inverse_everyone = 1.00001F / (everyone + kTiny);
  const Floats needed = job.bars.trend * odds;
  Ints passed = {};
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < kPatterns.size(); ++i) {
    Floats trend = {};
    Floats sum = {};
    Floats squares = {};
    SWARMOMICS_UNROLL
    for (std::size_t row = 0; row < 3; ++row) {
      const float code = job.anchor->codings[i][row];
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

template <Screen Kind, std::size_t Planes>
SWARMOMICS_INLINE Ints may_clear(const ScreenJob& job, std::size_t bit, const PairTables& tables) {
  if constexpr (Kind == Screen::kJoint) {
    return pearson(tables, null_odds<Planes>(job, tables)) > height(job.bars.joint, tables);
  } else if constexpr (Kind == Screen::kInformation) {
    return deviance_may_clear(tables, null_odds<Planes>(job, tables), job.bars.joint);
  } else if constexpr (Kind == Screen::kPattern) {
    const Odds odds = null_odds<Planes>(job, tables);
    return (pearson(tables, odds) > height(job.bars.joint, tables)) |
           trend_may_clear(job, tables, odds.row[0]);
  } else if constexpr (Kind == Screen::kConditional) {
    return conditional_may_clear(job, bit, tables, job.bars.conditional);
  } else {
    return interaction_may_clear(job, bit, tables) |
           conditional_may_clear(job, bit, tables, job.bars.conditional);
  }
}

template <Screen Kind, std::size_t Planes>
void screen_partners(const ScreenJob& job, std::vector<std::uint32_t>& survivors) {
  const std::size_t end = divide_up(job.tile->size(), kLanes);
  for (std::size_t bit = job.first_partner / kLanes; bit < end; ++bit) {
    PairTables tables;
    fill_tables<Planes>(job, bit, tables);
    const Ints passed = may_clear<Kind, Planes>(job, bit, tables);
    if (__builtin_expect(!any(passed), 1)) continue;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      if (passed[lane] != 0) survivors.push_back(static_cast<std::uint32_t>(bit * kLanes + lane));
    }
  }
}

template <std::size_t Planes>
void screen_planes(const ScreenJob& job, std::vector<std::uint32_t>& survivors) {
  switch (job.screen) {
    case Screen::kJoint:
      return screen_partners<Screen::kJoint, Planes>(job, survivors);
    case Screen::kInformation:
      return screen_partners<Screen::kInformation, Planes>(job, survivors);
    case Screen::kPattern:
      return screen_partners<Screen::kPattern, Planes>(job, survivors);
    case Screen::kConditional:
      return screen_partners<Screen::kConditional, Planes>(job, survivors);
    case Screen::kInteractionOrConditional:
      return screen_partners<Screen::kInteractionOrConditional, Planes>(job, survivors);
  }
}

void screen_tile(const ScreenJob& job, std::vector<std::uint32_t>& survivors) {
  (job.tile->n_planes() == 2 ? screen_planes<2> : screen_planes<3>)(job, survivors);
}
