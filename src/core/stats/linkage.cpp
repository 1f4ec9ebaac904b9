#include "core/stats/linkage.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "core/count/anchor_builder.h"

namespace swarmomics {
namespace {

constexpr std::size_t kAnchorsPerTask = 32;
constexpr std::size_t kTileBytesPerRun = std::size_t{1} << 23;

/// Of one feature's calls. They are whole numbers, so nothing is rounded before the last products.
struct Moments {
  double n;
  double sum;
  double squares;

  double spread() const { return n * squares - sum * sum; }
};

Moments moments_about(const Margins& margins, double origin) {
  Moments moments{};
  for (std::size_t level = 0; level < kLevels; ++level) {
    const auto size = static_cast<double>(margins.sizes[level]);
    const double value = static_cast<double>(level) - origin;
    moments = {moments.n + size, moments.sum + size * value,
               moments.squares + size * value * value};
  }
  return moments;
}

/// Consecutive features from `start`.
struct PartnerTile {
  std::size_t start = 0;
  Tile tile;
  std::vector<Moments> moments;
  std::vector<double> spreads;
};

PartnerTile new_partner_tile(const BitPlanes& planes, std::size_t start, std::size_t end,
                             const Kernel& kernel) {
  std::vector<Feature> features(end - start);
  std::iota(features.begin(), features.end(), start);
  const auto no_summary = [](Feature) { return PartnerSummary(); };
  PartnerTile partners{
      start, Tile(planes, features.data(), features.size(), kernel.lanes, no_summary), {}, {}};
  for (const Feature feature : features) {
    partners.moments.push_back(moments_about(planes.margins(feature), 0));
    partners.spreads.push_back(partners.moments.back().spread());
  }
  return partners;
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
        counts_(kLevels * kCountVectors * kernel.lanes),
        sums_(kLevels * kLevels * capacity_) {}

  void load(std::size_t slot, Feature feature) {
    builder_.build(FeatureSet().with(feature), anchors_[slot]);
  }

  /// Appends those of the tile's features from `from` to `to` that are linked to the slot's.
  void compare(std::size_t slot, const PartnerTile& partners, std::size_t from, std::size_t to,
               std::vector<Feature>& linked) {
    const Anchor& anchor = anchors_[slot];
    count(anchor, partners.tile);
    // Measured from its commonest level, which is not listed, a feature is zero there.
    const Margins& margins = planes_.margins(anchor.members[0]);
    const auto levels = levels_from_commonest(margins);
    const double a = levels[1] - levels[0];
    const double b = levels[2] - levels[0];
    const Moments own = moments_about(margins, levels[0]);
    const float* sums = sums_.data();
    const std::size_t capacity = capacity_;
    const auto shared = [=](std::size_t list, std::size_t plane, std::size_t i) -> double {
      return sums[(list * kLevels + plane) * capacity + i];
    };
    const auto products = [&](std::size_t i) {
      return a * (shared(0, 0, i) + 2 * shared(0, 1, i)) +
             b * (shared(1, 0, i) + 2 * shared(1, 1, i));
    };
    const double bar = least_r2_ * (1 - 1e-9);
    const auto consider = [&](std::size_t i, double covariance, double variances) {
      if (covariance * covariance < bar * variances) return;
      if ((variances > 0 ? covariance * covariance / variances : 0) >= least_r2_)
        linked.push_back(static_cast<Feature>(partners.start + i));
    };
    const Moments* others = partners.moments.data();
    if (!planes_.has_missing()) {
      const double spread = own.spread();
      const double* spreads = partners.spreads.data();
      for (std::size_t i = from - partners.start; i < to - partners.start; ++i)
        consider(i, own.n * products(i) - own.sum * others[i].sum, spread * spreads[i]);
      return;
    }
    const auto n_absent = static_cast<double>(margins.sizes[kMissing]);
    for (std::size_t i = from - partners.start; i < to - partners.start; ++i) {
      const double n = others[i].n - n_absent + shared(2, 2, i);
      const Moments x{n, own.sum - a * shared(0, 2, i) - b * shared(1, 2, i),
                      own.squares - a * a * shared(0, 2, i) - b * b * shared(1, 2, i)};
      const Moments y{n, others[i].sum - shared(2, 0, i) - 2 * shared(2, 1, i),
                      others[i].squares - shared(2, 0, i) - 4 * shared(2, 1, i)};
      consider(i, n * products(i) - x.sum * y.sum, x.spread() * y.spread());
    }
  }

 private:
  void count(const Anchor& anchor, const Tile& tile) {
    const std::size_t stride = kCountVectors * kernel_.lanes;
    std::fill_n(sums_.data(), anchor.n_lists * kLevels * capacity_, 0.0F);
    for (std::size_t block = 0; block < planes_.layout().blocks().size(); ++block) {
      for (std::size_t plane = 0; plane < tile.n_planes(); ++plane) {
        kernel_.count_lists(tile.rows(block, plane), anchor.lists(block), anchor.n_lists,
                            counts_.data(), stride);
        for (std::size_t list = 0; list < anchor.n_lists; ++list) {
          kernel_.sum_counts(counts_.data() + list * stride,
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
