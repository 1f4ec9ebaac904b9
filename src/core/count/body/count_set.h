// One scattered set at a time, as ants and particles need.

/// Fills the nine cells of features `a` and `b`, among the samples in `subset(word)`.
template <typename Subset>
SWARMOMICS_INLINE void count_nine_cells(const SampleLayout& layout, const LevelWord* a,
                                        const LevelWord* b, const Subset& subset, Cell* cells) {
  SWARMOMICS_UNROLL
  for (std::size_t cell = 0; cell < 9; ++cell) cells[cell] = {};
  for (const Block& block : layout.blocks()) {
    std::int32_t counts[9] = {};
    for (std::size_t word = block.first_word; word < block.first_word + block.n_words; ++word) {
      const std::uint64_t samples = subset(word);
      SWARMOMICS_UNROLL
      for (std::size_t cell = 0; cell < 9; ++cell) {
        counts[cell] += __builtin_popcountll(samples & a[word].at(cell / 3) & b[word].at(cell % 3));
      }
    }
    double Cell::*const side = block.is_case ? &Cell::cases : &Cell::controls;
    SWARMOMICS_UNROLL
    for (std::size_t cell = 0; cell < 9; ++cell) cells[cell].*side += block.weight * counts[cell];
  }
}

struct AllSamples {
  SWARMOMICS_INLINE std::uint64_t operator()(std::size_t /*word*/) const {
    return ~std::uint64_t{0};
  }
};

/// The samples at given levels of the members before a set's last two.
struct SamplesAtLevels {
  std::size_t size;
  const LevelWord* features[kMaxOrder];
  std::size_t levels[kMaxOrder];

  SWARMOMICS_INLINE std::uint64_t operator()(std::size_t word) const {
    std::uint64_t samples = ~std::uint64_t{0};
    for (std::size_t i = 0; i < size; ++i) samples &= features[i][word].at(levels[i]);
    return samples;
  }
};

void count_set(const BitPlanes& planes, const FeatureSet& set, CountTable& table) {
  const std::size_t n_leading = set.size() - 2;
  const LevelWord* a = planes.feature(set[n_leading]);
  const LevelWord* b = planes.feature(set[n_leading + 1]);
  if (n_leading == 0) {
    count_nine_cells(planes.layout(), a, b, AllSamples{}, table.cells.data());
    return;
  }
  SamplesAtLevels subset{n_leading, {}, {}};
  for (std::size_t i = 0; i < n_leading; ++i) subset.features[i] = planes.feature(set[i]);
  for (std::size_t slice = 0; slice < cells_of_order(n_leading); ++slice) {
    std::size_t digits = slice;
    for (std::size_t i = n_leading; i-- > 0; digits /= kLevels) subset.levels[i] = digits % kLevels;
    count_nine_cells(planes.layout(), a, b, subset, &table.cells[slice * 9]);
  }
}
