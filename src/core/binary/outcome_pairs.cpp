#include "core/binary/outcome_pairs.h"

#include <algorithm>
#include <cmath>

namespace swarmomics {
namespace {

/// A pair's nine sums, from those of the cells that both list and from the members' own.
template <typename Sum>
std::array<Sum, 9> complete_sums(const Sum (&shared)[kLevels][kLevels],
                                 const std::array<Sum, kLevels + 1>& first,
                                 const std::array<Sum, kLevels + 1>& second) {
  std::array<Sum, 9> sums;
  sums[0] = first[0];
  for (std::size_t i = 0; i < kLevels; ++i) {
    const Sum unlisted = second[i + 1] - shared[0][i] - shared[1][i] - shared[2][i];
    sums[0] -= unlisted;
    if (i + 1 == kLevels) break;
    sums[i + 1] = unlisted;
    sums[3 * i + 3] = first[i + 1] - shared[i][0] - shared[i][1] - shared[i][2];
    sums[3 * i + 4] = shared[i][0];
    sums[3 * i + 5] = shared[i][1];
  }
  return sums;
}

}  // namespace

OutcomeTile::OutcomeTile(const BitPlanes& outcomes, const std::vector<double>& risks,
                         std::size_t lanes)
    : size(outcomes.n_features()),
      capacity(divide_up(size, kPartnersPerLane * lanes) * kPartnersPerLane * lanes),
      share(static_cast<double>(outcomes.margins(0).sizes[1]) /
            static_cast<double>(outcomes.layout().samples().size())) {
  const SampleLayout& layout = outcomes.layout();
  const std::size_t per_plane = kPartnersPerLane * lanes;
  rows = TileRows(layout.blocks(), capacity / per_plane, per_plane, lanes,
                  [&](std::size_t position, std::size_t plane, std::size_t word) {
                    const auto outcome = static_cast<Feature>(plane * per_plane + position);
                    return outcome < size ? outcomes.samples_at(outcome, 1, word) : 0;
                  });
  if (risks.empty()) return;
  for (const Block& block : layout.blocks()) {
    std::vector<TwoDoubles>& of_block = moments.emplace_back(block.n_samples + 1);
    for (std::size_t i = 0; i < block.n_samples; ++i) {
      const double risk = risks.at(layout.samples()[block.first_sample + i].index);
      all_moments += of_block[i] = TwoDoubles{risk, risk * (1 - risk) / (share * (1 - share))};
    }
  }
}

OutcomeCounter::OutcomeCounter(const BitPlanes& planes, const OutcomeTile& tile,
                               const Kernel& kernel)
    : planes_(planes),
      tile_(tile),
      kernel_(kernel),
      n_lists_(counted_levels(planes)),
      builder_(planes, kernel),
      counts_(planes.layout().blocks().size() * n_lists_ * n_lists_ * tile.capacity / 2),
      offsets_(planes.layout().samples().size() +
               planes.layout().blocks().size() * n_lists_ * n_lists_ * kListSlack) {}

TwoDoubles OutcomeCounter::sum_moments(std::size_t block, const RowList& list) const {
  if (tile_.moments.empty()) return TwoDoubles{};
  const TwoDoubles* moments = tile_.moments[block].data();
  const int shift = __builtin_ctzll(offsets_per_row(kernel_.lanes));
  TwoDoubles sums[kRowListStep] = {};
  for (std::size_t first = 0; first < list.size; first += kRowListStep) {
    SWARMOMICS_UNROLL
    for (std::size_t i = 0; i < kRowListStep; ++i)
      sums[i] += moments[list.offsets[first + i] >> shift];
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void OutcomeCounter::prepare(Feature feature, OutcomeMember& member) {
  builder_.build(FeatureSet().with(feature), member.anchor);
  member.masks = builder_.masks();
  const Margins& margins = planes_.margins(feature);
  member.levels = levels_from_commonest(margins);
  member.moments = {};
  const std::size_t capacity = tile_.capacity;
  member.excesses.assign((kLevels + 1) * capacity, 0);
  const std::size_t per_plane = kPartnersPerLane * kernel_.lanes;
  for (std::size_t block = 0; block < planes_.layout().blocks().size(); ++block) {
    const RowList* lists = member.anchor.lists(block);
    kernel_.count_lists(tile_.rows, block, lists, n_lists_, counts_.data());
    for (std::size_t start = 0; start < n_lists_ * capacity; start += per_plane)
      kernel_.sum_counts(counts_.data() + start / 2, &member.excesses[capacity + start]);
    for (std::size_t list = 0; list < n_lists_; ++list)
      member.moments[list + 1] += sum_moments(block, lists[list]);
  }
  member.moments[0] = tile_.all_moments - member.moments[1] - member.moments[2] - member.moments[3];

  // The cases that are expected sum to those of each outcome.
  for (std::size_t cell = 0; cell <= kLevels; ++cell) {
    const auto size =
        static_cast<double>(margins.sizes[cell < kLevels ? member.levels[cell] : cell]);
    member.sizes[cell] = size;
    if (tile_.moments.empty()) member.moments[cell] = TwoDoubles{size * tile_.share, size};
    const auto expected = static_cast<float>(member.moments[cell][0]);
    for (std::size_t i = 0; i < capacity && cell > 0; ++i)
      member.excesses[i] -= member.excesses[cell * capacity + i] -= expected;
  }
}

void OutcomeCounter::count(const OutcomeMember& first, const OutcomeMember& second,
                           OutcomeJob& job) {
  const SampleLayout& layout = planes_.layout();
  const std::size_t n_words = layout.n_words();
  const std::size_t per_block = n_lists_ * n_lists_;
  double sizes[kLevels][kLevels] = {};
  TwoDoubles moments[kLevels][kLevels] = {};
  for (std::size_t block = 0; block < layout.blocks().size(); ++block) {
    RowOffset* free = offsets_.data();
    lists_.clear();
    for (std::size_t i = 0; i < n_lists_; ++i) {
      for (std::size_t j = 0; j < n_lists_; ++j) {
        const auto size = static_cast<double>(append_list(kernel_, &first.masks[(i + 1) * n_words],
                                                          &second.masks[(j + 1) * n_words],
                                                          layout.blocks()[block], free, lists_));
        sizes[i][j] += size;
        moments[i][j] += tile_.moments.empty() ? TwoDoubles{size * tile_.share, size}
                                               : sum_moments(block, lists_.back());
      }
    }
    kernel_.count_lists(tile_.rows, block, lists_.data(), per_block,
                        counts_.data() + block * per_block * tile_.capacity / 2);
  }

  const std::array<double, 9> cell_sizes = complete_sums(sizes, first.sizes, second.sizes);
  const std::array<TwoDoubles, 9> sums = complete_sums(moments, first.moments, second.moments);
  for (std::size_t cell = 0; cell < 9; ++cell) {
    job.totals[cell] = cell_sizes[cell] > 0 ? static_cast<float>(std::max(sums[cell][1], 1e-3)) : 0;
    job.expected[cell] = static_cast<float>(moments[cell / n_lists_ % kLevels][cell % n_lists_][0]);
  }
  job.n_lists = n_lists_;
  job.n_blocks = layout.blocks().size();
  job.counts = counts_.data();
  job.first_excesses = first.excesses.data();
  job.second_excesses = &second.excesses[tile_.capacity];
}

}  // namespace swarmomics
