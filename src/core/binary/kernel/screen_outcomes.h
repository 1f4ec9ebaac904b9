// Screens one pair against many outcomes, one in each lane. The cells' totals are the same in
// every lane, so only cases are counted, and no lane needs a reciprocal.

/// Each cell's cases, less those expected. Slots run on through the planes of the outcomes' tile.
template <std::size_t Half, std::size_t Lists, bool IsOneBlock>
SWARMOMICS_INLINE void fill_excesses(const OutcomeJob& job, std::size_t slot, Floats* excesses) {
  const std::size_t per_list = job.capacity / 2;
  Floats counted[Lists * Lists];
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < Lists * Lists; ++i)
    counted[i] = unpack<Half>(job.counts + i * per_list, slot) - job.expected[i];
  for (std::size_t block = 1; !IsOneBlock && block < job.n_blocks; ++block) {
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < Lists * Lists; ++i)
      counted[i] += unpack<Half>(job.counts + (block * Lists * Lists + i) * per_list, slot);
  }
  Floats rows[3];
  Floats columns[Lists];
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t place = i * job.capacity + slot * kLanes;
    rows[i] = load<Floats>(job.first_excesses + place);
    if (i < Lists) columns[i] = load<Floats>(job.second_excesses + place);
  }
  complete_pair<Lists>(counted, rows, columns, excesses);
}

SWARMOMICS_INLINE Floats outcome_bars(const OutcomeJob& job, std::size_t slot) {
  return load<Floats>(job.bars + slot * kLanes) +
         job.df * load<Floats>(job.bars + job.capacity + slot * kLanes);
}

/// The rare second stage, and the copying out of what survives it.
template <std::size_t Half, std::size_t Lists>
__attribute__((noinline)) void keep_outcomes(const OutcomeJob& job, std::size_t slot, Ints passed,
                                             std::vector<OutcomeSurvivor>& survivors) {
  Floats excesses[9];
  fill_excesses<Half, Lists, false>(job, slot, excesses);
  Floats controls[9];
  Floats cases[9];
  const float share = job.share;
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    // With covariates, a cell can have more cases or fewer than its total holds.
    const Floats excess = job.totals[cell] > 0 ? excesses[cell] : Floats{};
    const Floats total =
        larger_of(larger_of(excess / (1 - share), -excess / share), broadcast(job.totals[cell]));
    cases[cell] = larger_of(share * total + excess, Floats{});
    controls[cell] = larger_of(total - cases[cell], Floats{});
  }
  for (std::size_t stride = 1; stride < 9 && job.bounds_deviance; stride *= 3) {
    passed &= added_deviance(controls, cases, 9, stride).statistic > outcome_bars(job, slot);
    if (!any(passed)) return;
  }
  for (std::size_t lane = 0; lane < kLanes && slot * kLanes + lane < job.n_outcomes; ++lane) {
    if (passed[lane] == 0) continue;
    OutcomeSurvivor& survivor = survivors.emplace_back();
    survivor.outcome = static_cast<std::uint32_t>(slot * kLanes + lane);
    for (std::size_t cell = 0; cell < 9; ++cell) {
      survivor.controls[cell] = controls[cell][lane];
      survivor.cases[cell] = cases[cell][lane];
    }
  }
}

/// Pearson's statistic is the sum of each cell's weight times its squared excess.
struct PairWeights {
  float of_cell[9];
  float inverse_everyone;
};

template <std::size_t Half, std::size_t Lists, bool IsOneBlock>
SWARMOMICS_INLINE Ints outcomes_may_clear(const OutcomeJob& job, const PairWeights& weights,
                                          std::size_t slot) {
  Floats excesses[9];
  fill_excesses<Half, Lists, IsOneBlock>(job, slot, excesses);
  Floats statistic = {};
  Floats shift = {};
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Floats weighted = excesses[cell] * weights.of_cell[cell];
    statistic = cell == 0 ? weighted * excesses[cell] : statistic + weighted * excesses[cell];
    shift += excesses[cell];
  }
  if (Lists == 2 || job.bounds_deviance) return statistic >= outcome_bars(job, slot);
  // Where calls are missing, the variance needs each lane's own share of cases. Without the rest of
  // that correction, the statistic is only larger.
  const Floats share = job.share + shift * weights.inverse_everyone;
  return statistic * (job.share * (1 - job.share)) >=
         outcome_bars(job, slot) * share * (1.0F - share);
}

template <std::size_t Lists, bool IsOneBlock>
void screen_outcomes_of(const OutcomeJob& given, std::vector<OutcomeSurvivor>& survivors) {
  const OutcomeJob job = given;  // No store can change a copy, so its values stay in registers.
  const float scale = job.deviance_ratio / (job.share * (1 - job.share));
  PairWeights weights;
  float everyone = kTiny;
  for (std::size_t cell = 0; cell < 9; ++cell) {
    weights.of_cell[cell] = job.totals[cell] > 0 ? scale / job.totals[cell] : 0;
    everyone += job.totals[cell];
  }
  weights.inverse_everyone = 1 / everyone;
  for (std::size_t slot = 0; slot * kLanes < job.n_outcomes; slot += 2) {
    const Ints even = outcomes_may_clear<0, Lists, IsOneBlock>(job, weights, slot);
    const Ints odd = outcomes_may_clear<1, Lists, IsOneBlock>(job, weights, slot + 1);
    if (__builtin_expect(!any(even | odd), 1)) continue;
    if (any(even)) keep_outcomes<0, Lists>(given, slot, even, survivors);
    if (any(odd)) keep_outcomes<1, Lists>(given, slot + 1, odd, survivors);
  }
}

void screen_outcomes(const OutcomeJob& job, std::vector<OutcomeSurvivor>& survivors) {
  if (job.n_lists == 3) return screen_outcomes_of<3, false>(job, survivors);
  (job.n_blocks == 1 ? screen_outcomes_of<2, true> : screen_outcomes_of<2, false>)(job, survivors);
}
