// Turns a mask of samples into a list of their rows, eight samples at a time and without a branch.

using EightOffsets = RowOffset __attribute__((vector_size(8 * sizeof(RowOffset))));

constexpr RowOffset kOffsetsPerRow = kLanes / kWordsPerOffset;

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

std::size_t list_rows(const std::uint64_t* first, const std::uint64_t* second, const Block& block,
                      RowOffset* offsets) {
  std::size_t size = 0;
  EightOffsets base = {};
  for (std::size_t word = block.first_word; word < block.first_word + block.n_words; ++word) {
    const std::uint64_t samples = first[word] & second[word];
    // Loading before any store keeps the loads from waiting for the stores' addresses.
    EightOffsets parts[8];
    std::size_t sizes[8];
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 8; ++i, base += 8 * kOffsetsPerRow) {
      const std::size_t byte = samples >> 8 * i & 0xFF;
      parts[i] = load<EightOffsets>(kOffsetTable.of_byte[byte]) + base;
      sizes[i] = kOffsetTable.size_of_byte[byte];
    }
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < 8; size += sizes[i++])
      __builtin_memcpy(offsets + size, &parts[i], sizeof base);
  }
  const EightOffsets padding =
      EightOffsets{} + static_cast<RowOffset>(block.n_samples * kOffsetsPerRow);
  __builtin_memcpy(offsets + size, &padding, sizeof padding);
  return size;
}
