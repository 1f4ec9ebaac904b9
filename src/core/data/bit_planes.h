#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/data/feature_set.h"
#include "core/data/packed.h"
#include "core/data/sample_layout.h"
#include "core/executor.h"

namespace swarmomics {

/// The levels of 64 samples: bit i of `low` and of `high` spell sample i's level in binary.
struct LevelWord {
  std::uint64_t low;
  std::uint64_t high;

  /// A bit for each sample at `level`, which may be `kMissing`.
  SWARMOMICS_INLINE std::uint64_t at(std::size_t level) const {
    return ((level & 1) != 0 ? low : ~low) & ((level & 2) != 0 ? high : ~high);
  }

  Level level(int bit) const {
    return static_cast<Level>((low >> bit & 1) | (high >> bit & 1) << 1);
  }
};

/// One feature's samples at each level, with `kMissing` as the last.
struct Margins {
  std::array<std::size_t, kLevels + 1> sizes{};
  std::array<Channels, kLevels + 1> weights{};
};

constexpr std::size_t kMostLevels = kLevels * kLevels;

/// Features laid out for counting. Samples follow a `SampleLayout`, and the bits that pad a block
/// read as missing. Level 2 is the rarer homozygote, whichever allele the input counted.
class BitPlanes {
 public:
  /// Each feature takes `n_digits` of `columns` in turn. With two, its level is a number in base 3,
  /// so that features of up to nine levels are counted by the same kernel.
  BitPlanes(const PackedFeatures& packed, const std::vector<Feature>& columns, std::size_t n_digits,
            SampleLayout layout, Executor& executor);

  /// Room for `n_columns`, which `fill()` then takes a few at a time.
  BitPlanes(std::size_t n_columns, std::size_t n_digits, SampleLayout layout);
  void fill(std::size_t start, const PackedFeatures& packed, const std::vector<Feature>& columns,
            Executor& executor);

  const SampleLayout& layout() const { return layout_; }
  std::size_t n_features() const { return margins_.size() / n_digits_; }
  std::size_t n_levels() const { return is_wide() ? kMostLevels : kLevels; }

  bool is_wide() const { return n_digits_ > 1; }

  /// The most levels that occur in a feature, and at least three.
  std::size_t most_levels() const { return most_levels_; }

  /// A feature's samples at one level, of which `most_levels()` is that of missing calls. A wide
  /// feature's levels are here numbered from the commonest.
  std::uint64_t samples_at(Feature index, std::size_t level, std::size_t word) const {
    if (!is_wide()) return feature(index)[word].at(level);
    const LevelWord first = feature(2 * index)[word];
    if (level == most_levels_) return first.at(kMissing);
    const Level digits = wide_levels_[index][level].digits;
    return first.at(digits / kLevels) & feature(2 * index + 1)[word].at(digits % kLevels);
  }

  const Channels& weights_at(Feature index, std::size_t level) const {
    if (!is_wide()) return margins(index).weights[level];
    return level == most_levels_ ? margins(2 * index).weights[kMissing]
                                 : wide_levels_[index][level].weights;
  }

  /// Of a feature, as `feature()` indexes it. Its digits are missing in the same samples.
  Feature first_digit(Feature index) const { return static_cast<Feature>(n_digits_ * index); }

  /// The set as `feature()` and the kernels index it.
  FeatureSet digits_of(const FeatureSet& set) const {
    if (n_digits_ == 1) return set;
    FeatureSet digits;
    for (const Feature member : set) {
      digits.insert(2 * member);
      digits.insert(2 * member + 1);
    }
    return digits;
  }

  const LevelWord* feature(Feature index) const { return &words_[index * layout_.n_words()]; }
  const Margins& margins(Feature index) const { return margins_[index]; }

  /// Whether any sample lacks any feature.
  bool has_missing() const { return has_missing_; }

 private:
  struct WideLevel {
    Level digits;
    std::size_t size;
    Channels weights;
  };

  void rank_wide_levels(Feature index);
  void gather(const PackedFeatures& packed, const Feature* columns, std::size_t n_columns,
              std::size_t first);
  void tally_and_orient(std::size_t index);

  std::size_t n_digits_;
  SampleLayout layout_;
  std::vector<LevelWord> words_;
  std::vector<Margins> margins_;
  std::vector<std::array<WideLevel, kMostLevels>> wide_levels_;
  std::size_t most_levels_ = kLevels;
  bool has_missing_ = false;
};

}  // namespace swarmomics
