// Turns a mask of samples into a list of their rows, with few branches to mispredict.

using EightOffsets = RowOffset __attribute__((vector_size(8 * sizeof(RowOffset))));

constexpr RowOffset kOffsetsPerRow = offsets_per_row(kLanes);
static_assert(SampleLayout::kMaxBlockSamples * kOffsetsPerRow <= 0xFFFF);

/// The offsets of each byte's set bits.
struct OffsetTable {
  RowOffset of_byte[256][8];
  std::uint8_t size_of_byte[256];
};

constexpr OffsetTable make_offset_table() {
  OffsetTable table{};
  for (std::size_t byte = 0; byte < 256; ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) == 0) continue;
      table.of_byte[byte][table.size_of_byte[byte]++] =
          static_cast<RowOffset>(bit * kOffsetsPerRow);
    }
  }
  return table;
}

alignas(64) constexpr OffsetTable kOffsetTable = make_offset_table();

/// Takes eight samples at a time.
SWARMOMICS_INLINE void list_dense(const std::uint64_t* words, std::size_t n_words,
                                  RowOffset* offsets) {
  EightOffsets base = {};
  for (std::size_t word = 0; word < n_words; ++word) {
    // Loading before any store keeps the loads from waiting for the stores' addresses.
    EightOffsets parts[8];
    std::size_t sizes[8];
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 8; ++i, base += 8 * kOffsetsPerRow) {
      const std::size_t byte = words[word] >> 8 * i & 0xFF;
      parts[i] = load<EightOffsets>(kOffsetTable.of_byte[byte]) + base;
      sizes[i] = kOffsetTable.size_of_byte[byte];
    }
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 8; offsets += sizes[i++])
      __builtin_memcpy(offsets, &parts[i], sizeof base);
  }
}

/// Writes `Run` rows for each word, whether it has as many or not.
template <std::size_t Run>
SWARMOMICS_INLINE void list_sparse(const std::uint64_t* words, std::size_t n_words,
                                   RowOffset* offsets) {
  constexpr std::uint64_t kLastBit = std::uint64_t{1} << 63;
  for (std::size_t word = 0; word < n_words; ++word) {
    std::uint64_t samples = words[word];
    RowOffset* next = offsets;
    offsets += __builtin_popcountll(samples);
    do {
      SWARMOMICS_UNROLL
      for (std::size_t i = 0; i < Run; ++i, samples &= samples - 1) {
        const std::size_t row = word * kWordBits + __builtin_ctzll(samples | kLastBit);
        *next++ = static_cast<RowOffset>(row * kOffsetsPerRow);
      }
    } while (samples != 0);
  }
}

std::size_t list_rows(const std::uint64_t* first, const std::uint64_t* second, const Block& block,
                      RowOffset* offsets) {
  std::uint64_t words[SampleLayout::kMaxBlockSamples / kWordBits];
  const std::size_t n_words = block.n_words;
  std::size_t size = 0;
  for (std::size_t word = 0; word < n_words; ++word) {
    words[word] = first[block.first_word + word] & second[block.first_word + word];
    size += __builtin_popcountll(words[word]);
  }
  if (size > 3 * n_words) {
    list_dense(words, n_words, offsets);
  } else if (size > n_words) {
    list_sparse<5>(words, n_words, offsets);
  } else if (size > 0) {
    list_sparse<2>(words, n_words, offsets);
  }
  const EightOffsets padding =
      EightOffsets{} + static_cast<RowOffset>(block.n_samples * kOffsetsPerRow);
  __builtin_memcpy(offsets + size, &padding, sizeof padding);
  return size;
}
