#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/count/anchor_builder.h"
#include "core/search/screen_bars.h"
#include "core/search/search_context.h"

namespace swarmomics {

/// A run of features in tiles. Only the first tile may be partly filled, as a scan of large sets
/// spends nearly all its time on the last ones.
class TileRun {
 public:
  /// `features` must outlive the run.
  TileRun(const BitPlanes& planes, const Feature* features, std::size_t size,
          const SearchContext& context);

  std::size_t n_tiles() const { return tiles_.size(); }
  const Tile& tile(std::size_t index) const { return tiles_[index]; }
  const Feature* features() const { return features_; }

  /// The place in the run of a tile's first feature.
  std::size_t start(std::size_t index) const {
    return index == 0 ? 0 : size_ - (tiles_.size() - index) * capacity_;
  }

 private:
  const Feature* features_;
  std::size_t size_;
  std::size_t capacity_;
  std::vector<Tile> tiles_;
};

/// An anchor, and the partners that it is to meet. Neighbouring tasks with one base share its
/// counts.
struct AnchorTask {
  FeatureSet base;  // Empty for pairs.
  Feature feature;
  std::size_t first_partner = 0;  // A place in the run.
};

/// An anchor's best set, by its chi-square less its degrees of freedom.
struct BestSet {
  FeatureSet set;  // Empty if the anchor met no partner.
  double score = -1;
};

/// Offers the rankings every set that anchors make with tiles' partners, less those that a screen
/// rules out. Use one in each thread.
class TileScanner {
 public:
  explicit TileScanner(const SearchContext& context);

  /// How many anchors and tiles one call should take, to be efficient yet last milliseconds.
  static std::size_t anchors_per_task(const SearchContext& context);
  static std::size_t tiles_per_task(const SearchContext& context);

  /// The tasks' `first_partner` must not decrease. `bests`, unless null, has an element for each
  /// anchor, and is kept up to date.
  void scan(const std::vector<AnchorTask>& tasks, const TileRun& run, std::size_t first_tile,
            std::size_t end_tile, BestSet* bests = nullptr);

 private:
  struct Tested {
    FeatureSet set;
    std::vector<double> log_p;  // For each ranking. Above 0 if it cannot enter.
    std::optional<double> score;
  };

  void build_anchors(const std::vector<AnchorTask>& tasks);
  void count(const Anchor* anchors, std::size_t size, std::uint32_t* counts) const;
  void screen(std::size_t index, const std::uint32_t* counts, BestSet* best);
  void rank_survivors(BestSet* best);
  const Tested& test(const FeatureSet& set, bool needs_score);

  const SearchContext& context_;
  std::unique_ptr<SetTester> tester_;
  std::unique_ptr<Screen> screen_;
  ScreenBars bars_;
  AnchorBuilder builder_;
  Tallies tallies_;
  std::vector<Anchor> anchors_;
  std::vector<Anchor> bases_;
  std::vector<std::size_t> base_of_anchor_;
  std::size_t words_per_anchor_;
  std::size_t batch_size_;
  AlignedArray<std::uint32_t> counts_;
  AlignedArray<std::uint32_t> base_counts_;
  std::vector<std::uint32_t> survivors_;
  std::array<Tested, 4> latest_;
  std::size_t n_tested_ = 0;
  float to_beat_ = 0;
  ScreenJob job_{};
};

}  // namespace swarmomics
