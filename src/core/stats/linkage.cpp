#include "core/stats/linkage.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "core/count/anchor_builder.h"

namespace swarmomics {
namespace {

constexpr std::size_t kAnchorsPerTask = 32;
constexpr std::size_t kTileBytesPerRun = std::size_t{1} << 23;

using Floats = float __attribute__((vector_size(16)));
constexpr std::size_t kFloats = sizeof(Floats) / sizeof(float);

/// Over ten times what single precision can lose, as a share of the largest term.
constexpr float kRounding = 2e-5F;

Floats load_floats(const float* values) {
  Floats floats;
  std::memcpy(&floats, values, sizeof floats);
  return floats;
}

/// Of one feature's calls, or of several features' side by side.
template <typename Number>
struct Moments {
  Number n;
  Number sum;
  Number squares;

  Number spread() const { return n * squares - sum * sum; }
};

Moments<double> moments_about(const Margins& margins, double origin) {
  Moments<double> moments{};
  for (std::size_t level = 0; level < kLevels; ++level) {
    const auto size = static_cast<double>(margins.sizes[level]);
    const double value = static_cast<double>(level) - origin;
    moments.n += size;
    moments.sum += size * value;
    moments.squares += size * value * value;
  }
  return moments;
}

/// A feature measured from its commonest level, which anchors do not list. Its two other levels
/// then have `values`.
template <typename Number>
struct Centred {
  Moments<Number> moments;
  Number n_absent;
  std::array<Number, 2> values;
};

template <typename Number, typename Convert>
Centred<Number> centre(const Margins& margins, Convert convert) {
  const auto levels = levels_from_commonest(margins);
  const Moments<double> moments = moments_about(margins, levels[0]);
  return {{convert(moments.n), convert(moments.sum), convert(moments.squares)},
          convert(static_cast<double>(margins.sizes[kMissing])),
          {convert(levels[1] - levels[0]), convert(levels[2] - levels[0])}};
}

/// The squared covariance, and the product of the variances, on one scale. `shared(list, plane)`
/// counts samples, with missing calls last on both sides. Doubles hold all but the products
/// exactly.
template <bool HasMissing, typename Number, typename Shared>
SWARMOMICS_INLINE std::array<Number, 2> correlate(const Centred<Number>& own, Moments<Number> y,
                                                  Shared shared) {
  const auto [a, b] = own.values;
  Moments<Number> x = own.moments;
  if constexpr (HasMissing) {
    x.n = y.n = y.n - own.n_absent + shared(2, 2);
    x.sum -= a * shared(0, 2) + b * shared(1, 2);
    x.squares -= a * a * shared(0, 2) + b * b * shared(1, 2);
    y.sum -= shared(2, 0) + 2 * shared(2, 1);
    y.squares -= shared(2, 0) + 4 * shared(2, 1);
  }
  const Number products =
      a * (shared(0, 0) + 2 * shared(0, 1)) + b * (shared(1, 0) + 2 * shared(1, 1));
  const Number covariance = x.n * products - x.sum * y.sum;
  return {covariance * covariance, x.spread() * y.spread()};
}

/// Consecutive features from `start`, with their moments in single precision.
struct PartnerTile {
  std::size_t start = 0;
  Tile tile;

  Moments<Floats> moments(std::size_t position) const {
    return {load_floats(tile.summary(0) + position), load_floats(tile.summary(1) + position),
            load_floats(tile.summary(2) + position)};
  }
};

PartnerTile new_partner_tile(const BitPlanes& planes, std::size_t start, std::size_t end,
                             const Kernel& kernel) {
  std::vector<Feature> features(end - start);
  std::iota(features.begin(), features.end(), start);
  const auto summarise = [&](Feature feature) {
    const Moments<double> moments = moments_about(planes.margins(feature), 0);
    return PartnerSummary{static_cast<float>(moments.n), static_cast<float>(moments.sum),
                          static_cast<float>(moments.squares)};
  };
  return {start, Tile(planes, features.data(), features.size(), kernel.lanes, summarise)};
}

/// Correlates a feature with a whole tile at once. Use one in each thread.
class Correlator {
 public:
  Correlator(const BitPlanes& planes, const Kernel& kernel, double least_r2)
      : planes_(planes),
        kernel_(kernel),
        least_r2_(least_r2),
        capacity_(kPartnersPerLane * kernel.lanes),
        builder_(planes, kernel),
        anchors_(kAnchorsPerTask),
        counts_(kLevels * kLevels * kCountVectors * kernel.lanes),
        sums_(kLevels * kLevels * capacity_) {}

  void load(std::size_t slot, Feature feature) {
    builder_.build(FeatureSet().with(feature), anchors_[slot]);
  }

  /// Appends those of the tile's features from `from` to `to` that are linked to the slot's.
  void compare(std::size_t slot, const PartnerTile& partners, std::size_t from, std::size_t to,
               std::vector<Feature>& linked) {
    count(anchors_[slot], partners.tile);
    const Margins& margins = planes_.margins(anchors_[slot].members[0]);
    if (planes_.has_missing()) {
      screen<true>(margins, partners, from - partners.start, to - partners.start, linked);
    } else {
      screen<false>(margins, partners, from - partners.start, to - partners.start, linked);
    }
  }

 private:
  const float* sums(std::size_t list, std::size_t plane) const {
    return sums_.data() + (list * kLevels + plane) * capacity_;
  }

  /// Single precision rules most partners out, several at a time.
  template <bool HasMissing>
  void screen(const Margins& margins, const PartnerTile& partners, std::size_t from, std::size_t to,
              std::vector<Feature>& linked) const {
    const auto own =
        centre<Floats>(margins, [](double value) { return Floats{} + static_cast<float>(value); });
    const Floats slack = kRounding * own.moments.n * own.moments.n * own.moments.squares;
    const auto least = static_cast<float>(least_r2_);
    for (std::size_t first = from / kFloats * kFloats; first < to; first += kFloats) {
      const Moments<Floats> others = partners.moments(first);
      const auto [square, variances] = correlate<HasMissing>(
          own, others, [&](int list, int plane) { return load_floats(sums(list, plane) + first); });
      const auto may_pass = square + slack * others.squares >= least * variances;
      std::uint64_t halves[2];
      std::memcpy(halves, &may_pass, sizeof halves);
      if ((halves[0] | halves[1]) == 0) continue;
      for (std::size_t i = std::max(from, first); i < std::min(to, first + kFloats); ++i) {
        const auto partner = static_cast<Feature>(partners.start + i);
        if (may_pass[i - first] != 0 && exact_r2<HasMissing>(margins, partner, i) >= least_r2_)
          linked.push_back(partner);
      }
    }
  }

  template <bool HasMissing>
  double exact_r2(const Margins& margins, Feature partner, std::size_t position) const {
    const auto [square, variances] = correlate<HasMissing>(
        centre<double>(margins, [](double value) { return value; }),
        moments_about(planes_.margins(partner), 0),
        [&](int list, int plane) -> double { return sums(list, plane)[position]; });
    return variances > 0 ? square / variances : 0;
  }

  void count(const Anchor& anchor, const Tile& tile) {
    const std::size_t stride = kCountVectors * kernel_.lanes;
    std::fill_n(sums_.data(), anchor.n_lists * kLevels * capacity_, 0.0F);
    for (std::size_t block = 0; block < planes_.layout().blocks().size(); ++block) {
      kernel_.count_lists(tile, block, anchor.lists(block), anchor.n_lists, counts_.data());
      for (std::size_t list = 0; list < anchor.n_lists; ++list) {
        for (std::size_t plane = 0; plane < tile.n_planes(); ++plane) {
          kernel_.sum_counts(counts_.data() + (list * tile.n_planes() + plane) * stride,
                             sums_.data() + (list * kLevels + plane) * capacity_);
        }
      }
    }
  }

  const BitPlanes& planes_;
  const Kernel& kernel_;
  double least_r2_;
  std::size_t capacity_;
  AnchorBuilder builder_;
  std::vector<Anchor> anchors_;
  AlignedArray<std::uint32_t> counts_;
  AlignedArray<float> sums_;  // By [anchor's list][tile's plane][partner].
};

}  // namespace

std::vector<FeatureSet> find_linked_pairs(const BitPlanes& planes, const LinkageWindows& windows,
                                          double least_r2, const Kernel& kernel,
                                          Executor& executor) {
  const std::size_t n = planes.n_features();
  if (windows.ends.size() != n) throw std::invalid_argument("Each feature needs a window.");
  const std::size_t capacity = kPartnersPerLane * kernel.lanes;
  const std::size_t tile_bytes = capacity * planes.layout().samples().size() / 4;
  const std::size_t run = capacity * std::clamp<std::size_t>(kTileBytesPerRun / tile_bytes, 4, 32);
  std::vector<std::vector<Feature>> linked(n);
  std::vector<std::optional<Correlator>> correlators(executor.lanes());
  executor.begin(n - std::min(n, windows.first_partner));
  for (std::size_t from = windows.first_partner; from < n; from += run) {
    const std::size_t to = std::min(from + run, n);
    std::vector<PartnerTile> tiles(divide_up(to - from, capacity));
    executor.run(tiles.size(), [&](std::size_t i, std::size_t) {
      const std::size_t start = from + i * capacity;
      tiles[i] = new_partner_tile(planes, start, std::min(start + capacity, to), kernel);
    });
    std::vector<Feature> firsts;
    for (Feature first = 0; first + 1 < to; ++first) {
      if (windows.ends[first] > std::max<std::size_t>(from, first + 1)) firsts.push_back(first);
    }
    executor.run(divide_up(firsts.size(), kAnchorsPerTask), [&](std::size_t task,
                                                                std::size_t lane) {
      if (!correlators[lane]) correlators[lane].emplace(planes, kernel, least_r2);
      const Feature* own = &firsts[task * kAnchorsPerTask];
      const std::size_t size = std::min(kAnchorsPerTask, firsts.size() - task * kAnchorsPerTask);
      for (std::size_t i = 0; i < size; ++i) correlators[lane]->load(i, own[i]);
      for (const PartnerTile& partners : tiles) {
        for (std::size_t i = 0; i < size; ++i) {
          const std::size_t begin = std::max<std::size_t>(partners.start, own[i] + 1);
          const std::size_t end =
              std::min<std::size_t>(partners.start + partners.tile.size(), windows.ends[own[i]]);
          if (begin < end) correlators[lane]->compare(i, partners, begin, end, linked[own[i]]);
        }
      }
    });
    executor.advance(to - from);
  }
  std::vector<FeatureSet> pairs;
  for (Feature first = 0; first < n; ++first) {
    for (const Feature second : linked[first]) pairs.push_back(FeatureSet::of_pair(first, second));
  }
  return pairs;
}

}  // namespace swarmomics
