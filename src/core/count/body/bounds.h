// What the screens share. They work in single precision, with one table in each lane. Every bound
// is at least the exact statistic, so nothing that the exact test would keep is lost.

// Keeps empty cells and classes finite. Far below the smallest sample weight.
constexpr float kTiny = 1e-9F;

/// The words of one list's counts against one plane.
constexpr std::size_t kCountWords = kCountVectors * kLanes;

/// The counts of positions `slot * kLanes` and up. `Half` is `slot % 2`.
template <std::size_t Half>
SWARMOMICS_INLINE Floats unpack(const std::uint32_t* counts, std::size_t slot) {
  const auto both = load<Words>(counts + slot / 2 * kLanes);
  return __builtin_convertvector(Ints(Half == 0 ? both & 0xFFFF : both >> 16), Floats);
}

/// A class's weighted sums of `Size` consecutive counts, starting at `first` in each block.
template <std::size_t Half, bool IsPlain, std::size_t Size>
SWARMOMICS_INLINE void sum_class(const ScreenJob& job, const std::uint32_t* all_counts,
                                 std::size_t slot, std::size_t is_case, std::size_t per_block,
                                 std::size_t first, Floats (&sums)[Size]) {
  if constexpr (IsPlain) {
    const std::uint32_t* counts = all_counts + (is_case * per_block + first) * kCountWords;
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < Size; ++i) sums[i] = unpack<Half>(counts + i * kCountWords, slot);
  } else {
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < Size; ++i) sums[i] = Floats{};
    for (std::size_t block = job.class_start[is_case]; block < job.class_start[is_case + 1];
         ++block) {
      const std::uint32_t* counts = all_counts + (block * per_block + first) * kCountWords;
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < Size; ++i) {
        sums[i] += job.weights[block] * unpack<Half>(counts + i * kCountWords, slot);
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

/// At least a cell's deviance from the expected counts, as log(1 + t) <= t (6 + t) / (6 + 4 t).
/// The expected counts must sum to the cell's.
SWARMOMICS_INLINE Floats cell_deviance(Floats controls, Floats cases, Floats expected_controls,
                                       Floats expected_cases) {
  const Floats excess = cases - expected_cases;
  const Floats of_controls =
      (2.0F * expected_controls + controls) *
      reciprocal(expected_controls * (2.0F * controls + expected_controls) + kTiny * kTiny);
  const Floats of_cases =
      (2.0F * expected_cases + cases) *
      reciprocal(expected_cases * (2.0F * cases + expected_cases) + kTiny * kTiny);
  return excess * excess * (of_controls + of_cases);
}

SWARMOMICS_INLINE Floats is_occupied(Floats total) {
  return Floats((total > 0.0F) & Ints(broadcast(1)));
}

struct Bound {
  Floats statistic;
  Floats df;
};

/// Adds the deviance of `size` cells, `stride` apart, from their pooled share of cases.
SWARMOMICS_INLINE void add_pooled_deviance(const Floats* controls, const Floats* cases,
                                           std::size_t size, std::size_t stride, Bound& bound) {
  Floats all_controls = {};
  Floats all_cases = {};
  for (std::size_t i = 0; i < size * stride; i += stride) {
    all_controls += controls[i];
    all_cases += cases[i];
  }
  const Floats inverse = 1.0F / (all_controls + all_cases + kTiny);
  bound.df -= is_occupied(all_controls + all_cases);
  for (std::size_t i = 0; i < size * stride; i += stride) {
    const Floats total = controls[i] + cases[i];
    const Floats share = total * inverse;
    bound.statistic +=
        cell_deviance(controls[i], cases[i], share * all_controls, share * all_cases);
    bound.df += is_occupied(total);
  }
}

/// Bounds what the member whose levels lie `stride` apart adds to the others.
SWARMOMICS_INLINE Bound added_deviance(const Floats* controls, const Floats* cases,
                                       std::size_t n_cells, std::size_t stride) {
  Bound bound = {};
  for (std::size_t outer = 0; outer < n_cells; outer += kLevels * stride) {
    for (std::size_t first = outer; first < outer + stride; ++first) {
      add_pooled_deviance(controls + first, cases + first, kLevels, stride, bound);
    }
  }
  return bound;
}

SWARMOMICS_INLINE Floats height(const Bar& bar, Floats df) { return bar.base + bar.per_df * df; }

SWARMOMICS_INLINE void keep_lanes(Ints passed, std::size_t slot,
                                  std::vector<std::uint32_t>& survivors) {
  if (__builtin_expect(!any(passed), 1)) return;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (passed[lane] != 0) survivors.push_back(static_cast<std::uint32_t>(slot * kLanes + lane));
  }
}
