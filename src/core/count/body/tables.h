// From counts to tables, in single precision, with one table in each lane.

// Keeps empty cells finite. Far below the smallest sample weight.
constexpr float kTiny = 1e-9F;

/// The counts of positions `slot * kLanes` and up. `Half` is `slot % 2`.
template <std::size_t Half>
SWARMOMICS_INLINE Floats unpack(const std::uint32_t* counts, std::size_t slot) {
  const auto both = load<Words>(counts + slot / 2 * kLanes);
  return __builtin_convertvector(Ints(Half == 0 ? both & 0xFFFF : both >> 16), Floats);
}

/// A channel's weighted sums of `Size` consecutive counts, starting at `first` in each tally.
template <std::size_t Half, bool IsPlain, std::size_t Size>
SWARMOMICS_INLINE void sum_channel(const ScreenJob& job, const std::uint32_t* all_counts,
                                   std::size_t slot, std::size_t channel, std::size_t per_tally,
                                   std::size_t first, Floats (&sums)[Size]) {
  if constexpr (IsPlain) {
    const std::uint32_t* counts = all_counts + (channel * per_tally + first) * kCountWords;
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < Size; ++i) sums[i] = unpack<Half>(counts + i * kCountWords, slot);
  } else {
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < Size; ++i) sums[i] = Floats{};
    for (const Term& term : (*job.terms)[channel]) {
      const std::uint32_t* counts = all_counts + (term.tally * per_tally + first) * kCountWords;
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < Size; ++i) {
        sums[i] += term.weight * unpack<Half>(counts + i * kCountWords, slot);
      }
    }
  }
}

/// A row's three cells, from its margin and its counts at levels 1, 2 and missing.
template <std::size_t Planes>
SWARMOMICS_INLINE void complete_row(Floats margin, const Floats* counted, Floats* cells) {
  SWARMOMICS_UNROLL
  for (std::size_t plane = 0; plane < Planes; ++plane) margin -= counted[plane];
  cells[0] = margin;
  cells[1] = counted[0];
  cells[2] = counted[1];
}

/// A pair's nine cells, from the counted ones and the margins. Uses up `column_margins`.
template <std::size_t Planes>
SWARMOMICS_INLINE void complete_pair(const Floats* counted, const Floats* row_margins,
                                     Floats* column_margins, Floats* cells) {
  SWARMOMICS_UNROLL
  for (std::size_t i = 0; i < Planes * Planes; ++i) column_margins[i % Planes] -= counted[i];
  complete_row<Planes>(row_margins[0], column_margins, cells);
  complete_row<Planes>(row_margins[1], counted, cells + 3);
  complete_row<Planes>(row_margins[2], counted + Planes, cells + 6);
}

/// Each channel's 3 x 3 cells. Rows are the anchor's cells; columns are partner levels.
template <std::size_t Half, bool IsPlain, std::size_t Planes>
SWARMOMICS_INLINE void fill_pair_cells(const ScreenJob& job, std::size_t slot,
                                       Floats (&cells)[kChannels][9]) {
  SWARMOMICS_UNROLL
  for (std::size_t channel = 0; channel < kChannels; ++channel) {
    Floats counted[Planes * Planes];
    sum_channel<Half, IsPlain>(job, job.counts, slot, channel, Planes * Planes, 0, counted);
    Floats rows[3];
    Floats columns[Planes];
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 3; ++i) {
      rows[i] = broadcast(job.anchor->margins[3 * channel + i]);
      if (i < Planes) columns[i] = load<Floats>(job.tile->margins(channel, i) + slot * kLanes);
    }
    complete_pair<Planes>(counted, rows, columns, cells[channel]);
  }
}

/// Cells by [anchor's cell][partner's level].
struct SetTables {
  std::size_t n_cells;
  Floats count[kChannels][kMaxCells];  // By [channel].
};

template <std::size_t Half, bool IsPlain, std::size_t Planes>
void fill_set_cells(const ScreenJob& job, std::size_t slot, SetTables& tables) {
  const Anchor& base = *job.base;
  for (std::size_t channel = 0; channel < kChannels; ++channel) {
    Floats rest[Planes];
    SWARMOMICS_UNROLL
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      rest[plane] = load<Floats>(job.tile->margins(channel, plane) + slot * kLanes);
    }
    // Each of the base's cells holds a pair's table. Cell 0 gets what the others leave.
    for (std::size_t cell = base.n_lists + 1; cell-- > 0;) {
      Floats columns[Planes];
      if (cell > 0) {
        sum_channel<Half, IsPlain>(job, job.base_counts, slot, channel, base.n_lists * Planes,
                                   (cell - 1) * Planes, columns);
      }
      SWARMOMICS_UNROLL
      for (std::size_t plane = 0; plane < Planes; ++plane) {
        if (cell == 0) columns[plane] = rest[plane];
        rest[plane] -= columns[plane];
      }
      if (cell == base.n_cells) continue;
      Floats counted[Planes * Planes];
      sum_channel<Half, IsPlain>(job, job.counts, slot, channel, job.anchor->n_lists * Planes,
                                 cell * Planes * Planes, counted);
      const float* margins = &job.anchor->margins[(channel * base.n_cells + cell) * kLevels];
      const Floats rows[3] = {broadcast(margins[0]), broadcast(margins[1]), broadcast(margins[2])};
      complete_pair<Planes>(counted, rows, columns, tables.count[channel] + 9 * cell);
    }
  }
}

/// A pair of wide features, whose cells are followed by empty ones up to a multiple of three.
template <std::size_t Half, bool IsPlain>
void fill_wide_cells(const ScreenJob& job, std::size_t slot, SetTables& tables) {
  const std::size_t n_levels = job.wide_levels;
  const std::size_t n_planes = job.tile->n_planes();
  tables.n_cells = n_levels * n_levels;
  for (std::size_t channel = 0; channel < kChannels; ++channel) {
    Floats* cells = tables.count[channel];
    Floats columns[kMostLevels];
    for (std::size_t plane = 0; plane < n_planes; ++plane)
      columns[plane] = load<Floats>(job.tile->margins(channel, plane) + slot * kLanes);
    // Row 0 gets what the lists leave. A row or a column past the last is of missing calls.
    for (std::size_t row = n_planes + 1; row-- > 0;) {
      Floats rest = broadcast(row < n_levels ? job.anchor->margins[channel * n_levels + row] : 0);
      for (std::size_t plane = 0; plane < n_planes; ++plane) {
        Floats count[] = {columns[plane]};
        if (row > 0) {
          sum_channel<Half, IsPlain>(job, job.counts, slot, channel, n_planes * n_planes,
                                     (row - 1) * n_planes + plane, count);
        }
        columns[plane] -= count[0];
        rest -= count[0];
        if (plane + 1 < n_levels) cells[row * n_levels + plane + 1] = count[0];
      }
      cells[row * n_levels] = rest;
    }
    cells[tables.n_cells] = cells[tables.n_cells + 1] = Floats{};
  }
}

SWARMOMICS_INLINE void fill_set_tables(const ScreenJob& job, std::size_t slot, SetTables& tables) {
  using Fill = void (*)(const ScreenJob&, std::size_t, SetTables&);
  static constexpr Fill kFills[2][2][2] = {
      {{fill_set_cells<0, false, 2>, fill_set_cells<1, false, 2>},
       {fill_set_cells<0, false, 3>, fill_set_cells<1, false, 3>}},
      {{fill_set_cells<0, true, 2>, fill_set_cells<1, true, 2>},
       {fill_set_cells<0, true, 3>, fill_set_cells<1, true, 3>}}};
  static constexpr Fill kWideFills[2][2] = {{fill_wide_cells<0, false>, fill_wide_cells<1, false>},
                                            {fill_wide_cells<0, true>, fill_wide_cells<1, true>}};
  if (job.wide_levels > 0) return kWideFills[job.terms == nullptr][slot % 2](job, slot, tables);
  tables.n_cells = kLevels * job.anchor->n_cells;
  kFills[job.terms == nullptr][job.tile->n_planes() == 3][slot % 2](job, slot, tables);
}

void sum_counts(const std::uint32_t* counts, float* sums) {
  for (std::size_t slot = 0; slot < kPartnersPerLane; slot += 2, sums += 2 * kLanes) {
    store(Words(load<Floats>(sums) + unpack<0>(counts, slot)), sums);
    store(Words(load<Floats>(sums + kLanes) + unpack<1>(counts, slot)), sums + kLanes);
  }
}
