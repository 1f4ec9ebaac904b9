#include "core/search/pair_scan.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "core/search/screen_bars.h"

namespace swarmomics {
namespace {

// A tile is fetched once for all the anchors of a task, and counted for a batch at a time.
constexpr std::size_t kAnchorsPerBatch = 8;
constexpr std::size_t kBatchesPerTask = 4;
constexpr std::size_t kAnchorsPerTask = kAnchorsPerBatch * kBatchesPerTask;

/// The features in scanning order: each anchor is paired with every partner after it.
struct Lineup {
  std::vector<Feature> features;
  std::size_t n_anchors;
  std::size_t first_partner;

  /// The pairs of anchors from `first` to `end` with the features from `from` to `to`.
  std::uint64_t count_pairs(std::size_t first, std::size_t end, std::size_t from,
                            std::size_t to) const {
    std::uint64_t pairs = 0;
    for (std::size_t anchor = first; anchor < end; ++anchor) {
      pairs += to - std::min(to, std::max(from, anchor + 1));
    }
    return pairs;
  }
};

// Leads that are not partners come first, then features that are both, then the other partners.
// A pair costs as much as its anchor's lists are long, so sparser features go earlier.
Lineup line_up(const BitPlanes& planes, const SearchSpace& space) {
  std::vector<std::tuple<int, double, Feature>> keys;
  const auto add = [&](int role, Feature feature) {
    const Margins& margins = planes.margins(feature);
    const Level unlisted = commonest_level(margins);
    keys.emplace_back(role, -margins[0][unlisted] - margins[1][unlisted], feature);
  };
  for (const Feature lead : space.leads()) add(space.is_partner(lead) ? 1 : 0, lead);
  for (const Feature partner : space.partners()) {
    if (!std::binary_search(space.leads().begin(), space.leads().end(), partner)) add(2, partner);
  }
  std::sort(keys.begin(), keys.end());
  Lineup lineup{{}, space.leads().size(), keys.size() - space.partners().size()};
  for (const auto& key : keys) lineup.features.push_back(std::get<Feature>(key));
  return lineup;
}

class PairScan {
 public:
  explicit PairScan(const SearchContext& context)
      : context_(context),
        lineup_(line_up(context.planes, context.space)),
        tile_size_(kPartnersPerLane * context.kernel.lanes),
        tiles_(divide_up(context.space.partners().size(), tile_size_)) {
    const SampleLayout& layout = context.planes.layout();
    // Enough tiles to repay listing the anchors, yet few enough to finish in milliseconds.
    tiles_per_task_ = std::clamp<std::size_t>((1U << 18) / layout.samples().size(), 8, 128);
    for (const Block& block : layout.blocks()) {
      weights_.push_back(static_cast<float>(block.weight));
      if (!block.is_case) ++job_.class_start[1];
    }
    job_.class_start[2] = weights_.size();
    job_.weights = weights_.data();
    job_.odds = static_cast<float>(layout.odds());
    job_.inverse_odds = static_cast<float>(1 / layout.odds());
  }

  Effort run() {
    Executor& executor = context_.executor;
    executor.run(tiles_.size(), [this](std::size_t tile, std::size_t) {
      tiles_[tile] = Tile(context_.planes, &lineup_.features[tile_start(tile)],
                          tile_start(tile + 1) - tile_start(tile), context_.kernel.lanes);
    });

    const std::uint64_t n_pairs =
        lineup_.count_pairs(0, lineup_.n_anchors, lineup_.first_partner, lineup_.features.size());
    const std::size_t n_groups = divide_up(lineup_.n_anchors, kAnchorsPerTask);
    const std::size_t n_tasks = n_groups * divide_up(tiles_.size(), tiles_per_task_);
    std::vector<std::optional<Lane>> lanes(executor.lanes());
    executor.begin(n_pairs);
    executor.run(n_tasks, [&](std::size_t task, std::size_t lane) {
      // Common features give the smallest p-values, so starting with them raises the bars soonest.
      const std::size_t from_end = n_tasks - 1 - task;
      if (!lanes[lane]) lanes[lane].emplace(context_);
      scan(from_end % n_groups * kAnchorsPerTask, from_end / n_groups * tiles_per_task_,
           *lanes[lane]);
    });
    return {n_pairs, n_pairs};
  }

 private:
  struct Lane {
    explicit Lane(const SearchContext& context) : workspace(context), bars(context.rankings) {
      for (std::size_t i = 0; i < kAnchorsPerTask; ++i) {
        anchors.emplace_back(context.planes, context.kernel.lanes);
      }
    }

    Workspace workspace;
    ScreenBars bars;
    std::vector<Anchor> anchors;
    std::vector<std::uint32_t> survivors;
  };

  std::size_t tile_start(std::size_t tile) const {
    return std::min(lineup_.first_partner + tile * tile_size_, lineup_.features.size());
  }

  void scan(std::size_t first_anchor, std::size_t first_tile, Lane& lane) const {
    const std::size_t end_anchor = std::min(first_anchor + kAnchorsPerTask, lineup_.n_anchors);
    const std::size_t end_tile = std::min(first_tile + tiles_per_task_, tiles_.size());
    if (first_anchor + 1 >= tile_start(end_tile)) return;
    for (std::size_t anchor = first_anchor; anchor < end_anchor; ++anchor) {
      lane.anchors[anchor - first_anchor].assign(lineup_.features[anchor]);
    }
    for (std::size_t tile = first_tile; tile < end_tile; ++tile) {
      const std::size_t end = std::min(end_anchor, tile_start(tile + 1) - 1);
      for (std::size_t first = first_anchor; first < end; first += kAnchorsPerBatch) {
        const std::size_t size = std::min(kAnchorsPerBatch, end - first);
        Anchor* batch = &lane.anchors[first - first_anchor];
        context_.kernel.count_tile(tiles_[tile], context_.planes.layout(), batch, size);
        for (std::size_t i = 0; i < size; ++i) screen_and_rank(batch[i], first + i, tile, lane);
      }
    }
    context_.executor.advance(lineup_.count_pairs(first_anchor, end_anchor, tile_start(first_tile),
                                                  tile_start(end_tile)));
  }

  void screen_and_rank(Anchor& anchor, std::size_t place, std::size_t tile, Lane& lane) const {
    const std::size_t start = tile_start(tile);
    ScreenJob job = job_;
    job.screen = lane.bars.screen();
    job.bars = lane.bars.current();
    job.tile = &tiles_[tile];
    job.anchor = &anchor.summary();
    job.counts = anchor.counts();
    job.first_partner = std::max(start, place + 1) - start;
    lane.survivors.clear();
    context_.kernel.screen_tile(job, lane.survivors);

    for (const std::size_t position : lane.survivors) {
      if (position < job.first_partner || position >= job.tile->size()) continue;
      const auto pair =
          FeatureSet::of_pair(lineup_.features[place], lineup_.features[start + position]);
      lane.workspace.count(pair);
      lane.workspace.rank(pair);
    }
  }

  const SearchContext& context_;
  Lineup lineup_;
  std::size_t tile_size_;
  std::size_t tiles_per_task_;
  std::vector<Tile> tiles_;
  std::vector<float> weights_;
  ScreenJob job_{};  // The fields that all of the scan's jobs share.
};

/// For features of more than three levels, which tiles cannot hold.
Effort scan_one_by_one(const SearchContext& context) {
  constexpr std::size_t kPartnersPerTask = 1024;
  const Lineup lineup = line_up(context.planes, context.space);
  const std::size_t n_features = lineup.features.size();
  const std::size_t n_runs = divide_up(n_features, kPartnersPerTask);
  const std::uint64_t n_pairs =
      lineup.count_pairs(0, lineup.n_anchors, lineup.first_partner, n_features);
  std::vector<Workspace> workspaces(context.executor.lanes(), Workspace(context));
  context.executor.begin(n_pairs);
  context.executor.run(lineup.n_anchors * n_runs, [&](std::size_t task, std::size_t lane) {
    const std::size_t anchor = task / n_runs;
    const std::size_t start = task % n_runs * kPartnersPerTask;
    const std::size_t first = std::max({start, anchor + 1, lineup.first_partner});
    const std::size_t end = std::max(first, std::min(start + kPartnersPerTask, n_features));
    for (std::size_t partner = first; partner < end; ++partner) {
      const auto pair = FeatureSet::of_pair(lineup.features[anchor], lineup.features[partner]);
      workspaces[lane].count(pair);
      workspaces[lane].rank(pair);
    }
    context.executor.advance(end - first);
  });
  return {n_pairs, n_pairs};
}

}  // namespace

Effort scan_pairs(const SearchContext& context) {
  if (context.space.order() != 2) throw std::invalid_argument("The exhaustive search takes pairs.");
  return context.planes.n_levels() == kLevels ? PairScan(context).run() : scan_one_by_one(context);
}

}  // namespace swarmomics
