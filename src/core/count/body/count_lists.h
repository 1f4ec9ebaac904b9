// Vertical counting: an anchor's samples pick rows of the tile, and adding those rows counts every
// partner at once. Digit d of each partner's count is one bit of `digits[d]`.

#ifndef SWARMOMICS_HAS_FULL_ADDER
/// Adds `a` and `b` to `sum`, bit by bit, and returns the carries.
SWARMOMICS_INLINE Words full_add(Words& sum, Words a, Words b) {
  const Words odd = a ^ b;
  const Words carry = (a & b) | (odd & sum);
  sum ^= odd;
  return carry;
}
#endif

/// Adds 2^Power rows to the lowest `Power` digits, and returns the carry out of them.
template <std::size_t Power>
SWARMOMICS_INLINE Words fold_rows(Words* digits, const std::uint32_t* rows,
                                  const RowOffset* offsets) {
  if constexpr (Power == 0) {
    return load<Words>(rows + kWordsPerOffset * *offsets);
  } else {
    const Words first = fold_rows<Power - 1>(digits, rows, offsets);
    const Words second = fold_rows<Power - 1>(digits, rows, offsets + (1U << (Power - 1)));
    return full_add(digits[Power - 1], first, second);
  }
}

template <std::size_t From, std::size_t Digits>
SWARMOMICS_INLINE void carry_up(Words* digits, Words carry) {
  SWARMOMICS_UNROLL
  for (std::size_t digit = From; digit < Digits; ++digit) {
    digits[digit] ^= carry;
    carry &= ~digits[digit];
  }
}

/// Adds runs of 2^Power rows while the list has that many left, and shortens the list.
template <std::size_t Power, std::size_t Digits>
SWARMOMICS_INLINE void add_runs(Words* digits, const std::uint32_t* rows, RowList& list) {
  constexpr std::size_t kRun = std::size_t{1} << Power;
  for (; list.size >= kRun; list.size -= kRun, list.offsets += kRun) {
    carry_up<Power, Digits>(digits, fold_rows<Power>(digits, rows, list.offsets));
  }
}

/// The words of one list's counts against one plane.
constexpr std::size_t kCountWords = kCountVectors * kLanes;

/// Writes `kCountVectors` vectors. Vector v holds the 16-bit counts of slots 2 v and 2 v + 1.
SWARMOMICS_INLINE void store_counts(Words* digits, std::uint32_t* counts) {
  transpose_bits<kCountVectors, std::uint32_t>(digits);
  SWARMOMICS_UNROLL
  for (std::size_t v = 0; v < kCountVectors; ++v) store(digits[v], counts + v * kLanes);
}

template <std::size_t Digits>
void count_rows(const std::uint32_t* rows, RowList list, std::uint32_t* counts) {
  Words digits[kCountVectors] = {};
  if constexpr (Digits > 5) add_runs<5, Digits>(digits, rows, list);
  if constexpr (Digits > 3) add_runs<3, Digits>(digits, rows, list);
  add_runs<2, Digits>(digits, rows, list);
  static_assert(kRowListStep == 1U << 2);
  store_counts(digits, counts);
}

/// As `fold_rows()`, for both planes of each row.
template <std::size_t Power>
SWARMOMICS_INLINE void fold_two_planes(Words (*digits)[kCountVectors], const std::uint32_t* rows,
                                       const RowOffset* offsets, Words& first, Words& second) {
  if constexpr (Power == 0) {
    first = fold_rows<0>(nullptr, rows, offsets);
    second = fold_rows<0>(nullptr, rows + kLanes, offsets);
  } else {
    Words halves[2][kPlanesPerRow];
    fold_two_planes<Power - 1>(digits, rows, offsets, halves[0][0], halves[0][1]);
    fold_two_planes<Power - 1>(digits, rows, offsets + (1U << (Power - 1)), halves[1][0],
                               halves[1][1]);
    first = full_add(digits[0][Power - 1], halves[0][0], halves[1][0]);
    second = full_add(digits[1][Power - 1], halves[0][1], halves[1][1]);
  }
}

/// Adds 2^Power `carries` out of the digits below `From`, and returns their own.
template <std::size_t From, std::size_t Power>
SWARMOMICS_INLINE Words fold_carries(Words* digits, const Words* carries) {
  if constexpr (Power == 0) {
    return *carries;
  } else {
    const Words first = fold_carries<From, Power - 1>(digits, carries);
    const Words second = fold_carries<From, Power - 1>(digits, carries + (1U << (Power - 1)));
    return full_add(digits[From + Power - 1], first, second);
  }
}

/// Both planes of a long list, whose rows are not in the first-level cache. It also fetches some of
/// the rows of the `next` block, so that a batch of lists leaves most of those at hand.
template <std::size_t Digits>
void count_two_planes(const std::uint32_t* rows, const std::uint32_t* next, RowList list,
                      std::uint32_t* counts) {
  constexpr std::size_t kPower = 3;
  constexpr std::size_t kRun = std::size_t{1} << kPower;
  Words digits[kPlanesPerRow][kCountVectors] = {};
  for (; list.size >= kRun * kRun; list.size -= kRun * kRun) {
    const std::size_t ahead = std::min(3 * kRun, list.size - kRun * kRun);
    Words carries[kPlanesPerRow][kRun];
    for (std::size_t run = 0; run < kRun; ++run, list.offsets += kRun) {
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < kRun; ++i)
        __builtin_prefetch(rows + kWordsPerOffset * list.offsets[ahead + i]);
      __builtin_prefetch(next + kWordsPerOffset * *list.offsets, 0, 2);
      fold_two_planes<kPower>(digits, rows, list.offsets, carries[0][run], carries[1][run]);
    }
    SWARMOMICS_UNROLL
    for (std::size_t plane = 0; plane < kPlanesPerRow; ++plane) {
      carry_up<2 * kPower, Digits>(digits[plane],
                                   fold_carries<kPower, kPower>(digits[plane], carries[plane]));
    }
  }
  SWARMOMICS_UNROLL
  for (std::size_t plane = 0; plane < kPlanesPerRow; ++plane) {
    RowList rest = list;
    add_runs<4, Digits>(digits[plane], rows + plane * kLanes, rest);
    add_runs<2, Digits>(digits[plane], rows + plane * kLanes, rest);
    store_counts(digits[plane], counts + plane * kCountWords);
  }
}

// Short lists need fewer digits, which saves carries and most of the transpose.
void count_lists(const TileRows& tile, std::size_t block, const RowList* lists, std::size_t n_lists,
                 std::uint32_t* counts) {
  static_assert(SampleLayout::kMaxBlockSamples < 1U << 12);
  const std::size_t n_planes = tile.n_planes();
  for (const RowList* list = lists; list < lists + n_lists; ++list) {
    const std::size_t size = list->size;
    for (std::size_t plane = 0; plane < n_planes; ++plane, counts += kCountWords) {
      const std::uint32_t* rows = tile.rows(block, plane);
      if (size < 1U << 4) {
        count_rows<4>(rows, *list, counts);
      } else if (size < 1U << 6) {
        count_rows<6>(rows, *list, counts);
      } else if (size < 1U << 8) {
        count_rows<8>(rows, *list, counts);
      } else if (plane + 1 == n_planes) {
        (size < 1U << 10 ? count_rows<10> : count_rows<12>)(rows, *list, counts);
      } else {
        (size < 1U << 10
             ? count_two_planes<10>
             : count_two_planes<12>)(rows, tile.rows_after(block, plane), *list, counts);
        ++plane;
        counts += kCountWords;
      }
    }
  }
}
