// Counts a flight from its top block down. At each step, every sample so far stands above it, so
// the running counts add up to the samples' heights.

template <std::size_t Digits, bool HasLongLists = false>
void descend_flight(const TileRows& tile, std::size_t plane, const Flight& flight,
                    const Anchor& anchor, std::size_t list, std::uint32_t* counts,
                    std::uint32_t* heights) {
  constexpr std::size_t kSumDigits =
      Digits + kHeightDigits < kCountVectors ? Digits + kHeightDigits : kCountVectors;
  Words digits[kCountVectors] = {};
  Words sums[kCountVectors] = {};
  std::size_t n_rows = 0;
  for (std::size_t i = flight.rises.size(); i-- > 0;) {
    const std::uint32_t* rows = tile.rows(flight.first_block + i, plane);
    RowList rest = anchor.lists(flight.first_block + i)[list];
    n_rows += rest.size;
    if constexpr (HasLongLists) {
      add_runs<5, Digits>(digits, rows, rest);
      add_runs<3, Digits>(digits, rows, rest);
    } else if constexpr (Digits > 8) {
      add_runs<4, Digits>(digits, rows, rest);
    }
    add_runs<2, Digits>(digits, rows, rest);
    for (std::size_t rise = n_rows == 0 ? 0 : flight.rises[i]; rise > 0; --rise) {
      Words carry = {};
      SWARMOMICS_UNROLL
      for (std::size_t digit = 0; digit < kSumDigits; ++digit)
        carry = full_add(sums[digit], digits[digit], carry);
    }
  }
  store_counts(digits, counts);
  store_counts(sums, heights);
}

void count_flight(const TileRows& tile, const Flight& flight, const Anchor& anchor,
                  std::uint32_t* counts) {
  const std::size_t per_tally = anchor.n_lists * tile.n_planes() * kCountWords;
  for (std::size_t list = 0; list < anchor.n_lists; ++list) {
    std::size_t size = 0;
    for (std::size_t i = 0; i < flight.rises.size(); ++i)
      size += anchor.lists(flight.first_block + i)[list].size;
    auto descend = size < 1U << 6 ? descend_flight<6> : descend_flight<8>;
    if (size >= 64 * flight.rises.size()) {
      descend = size < 1U << 10 ? descend_flight<10, true> : descend_flight<12, true>;
    } else if (size >= 1U << 8) {
      descend = size < 1U << 10 ? descend_flight<10> : descend_flight<12>;
    }
    for (std::size_t plane = 0; plane < tile.n_planes(); ++plane, counts += kCountWords)
      descend(tile, plane, flight, anchor, list, counts, counts + per_tally);
  }
}
