#include "core/search/tile_scanner.h"

#include <algorithm>
#include <array>

#include "core/stats/association.h"

namespace swarmomics {
namespace {

// One plane of one block serves a whole batch while it is in the cache, as long as the batch's
// counts do not push it out.
constexpr std::size_t kLargestBatch = 32;
constexpr std::size_t kCountWordsPerBatch = std::size_t{1} << 16;

/// Roughly the vector additions that one anchor costs against one tile.
std::size_t cost_of_anchor(const SearchContext& context) {
  const SampleLayout& layout = context.planes.layout();
  return layout.samples().size() +
         64 * cells_of_order(context.space.order()) * layout.blocks().size();
}

}  // namespace

TileRun::TileRun(const BitPlanes& planes, const Feature* features, std::size_t size,
                 const SearchContext& context)
    : features_(features),
      size_(size),
      capacity_(kPartnersPerLane * context.kernel.lanes),
      tiles_(divide_up(size, capacity_)) {
  context.executor.run(tiles_.size(), [&](std::size_t index, std::size_t) {
    tiles_[index] = Tile(planes, features + start(index), start(index + 1) - start(index),
                         context.kernel.lanes);
  });
}

std::size_t TileScanner::anchors_per_task(const SearchContext& context) {
  return std::clamp<std::size_t>((1U << 20) / cost_of_anchor(context), 16, 128);
}

std::size_t TileScanner::tiles_per_task(const SearchContext& context) {
  return std::clamp<std::size_t>((1U << 19) / cost_of_anchor(context), 8, 32);
}

TileScanner::TileScanner(const SearchContext& context)
    : context_(context),
      workspace_(context),
      bars_(context.rankings, context.space.order()),
      builder_(context.planes, context.kernel) {
  const SampleLayout& layout = context.planes.layout();
  const std::size_t n_planes = counted_levels(context.planes);
  const std::size_t n_lists = cells_of_order(context.space.order() - 1) + n_planes - kLevels;
  words_per_anchor_ =
      layout.blocks().size() * n_lists * n_planes * kCountVectors * context.kernel.lanes;
  // With many blocks, counts stream through memory anyway, and the rows must not as well.
  batch_size_ = std::clamp<std::size_t>(
      kCountWordsPerBatch * layout.blocks().size() / 2 / words_per_anchor_, 1, kLargestBatch);
  counts_ = AlignedArray<std::uint32_t>(batch_size_ * words_per_anchor_);

  for (const Block& block : layout.blocks()) {
    weights_.push_back(static_cast<float>(block.weight));
    if (!block.is_case) ++job_.class_start[1];
  }
  job_.class_start[2] = weights_.size();
  job_.weights =
      weights_ == std::vector<float>{1, 1} && job_.class_start[1] == 1 ? nullptr : weights_.data();
  job_.odds = static_cast<float>(layout.odds());
  job_.weight = static_cast<float>(deviance_ratio(layout.odds()) / layout.odds());
  job_.inverse_odds = static_cast<float>(1 / layout.odds());
}

void TileScanner::scan(const std::vector<AnchorTask>& tasks, const TileRun& run,
                       std::size_t first_tile, std::size_t end_tile, BestSet* bests) {
  anchors_.resize(std::max(anchors_.size(), tasks.size()));
  for (std::size_t i = 0; i < tasks.size(); ++i) builder_.build(tasks[i].members, anchors_[i]);
  const auto screen =
      context_.space.order() == 2 ? context_.kernel.screen_pairs : context_.kernel.screen_sets;

  for (std::size_t tile = first_tile; tile < end_tile; ++tile) {
    const std::size_t start = run.start(tile);
    job_.tile = &run.tile(tile);
    job_.partners = run.features() + start;
    for (std::size_t next = 0; next < tasks.size();) {
      std::array<std::size_t, kLargestBatch> batch{};
      std::size_t size = 0;
      for (; next < tasks.size() && size < batch_size_; ++next) {
        if (tasks[next].first_partner < start + job_.tile->size()) batch[size++] = next;
      }
      count_batch(*job_.tile, batch.data(), size);
      for (std::size_t i = 0; i < size; ++i) {
        BestSet* best = bests == nullptr ? nullptr : &bests[batch[i]];
        float to_beat = best == nullptr ? 0 : static_cast<float>(best->score);
        allow_for_rounding(to_beat);
        job_.bars = bars_.current();
        job_.anchor = &anchors_[batch[i]];
        job_.counts = counts_.data() + i * words_per_anchor_;
        job_.first_partner = std::max(start, tasks[batch[i]].first_partner) - start;
        // The statistic that is rounded exceeds the score by its degrees of freedom.
        to_beat -= 0.002F * static_cast<float>(kLevels * job_.anchor->n_cells);
        job_.best = best == nullptr ? nullptr : &to_beat;
        survivors_.clear();
        screen(job_, survivors_);
        rank_survivors(best);
      }
    }
  }
}

void TileScanner::count_batch(const Tile& tile, const std::size_t* batch, std::size_t size) {
  const std::size_t words_per_count = kCountVectors * context_.kernel.lanes;
  const std::size_t words_per_list = tile.n_planes() * words_per_count;
  for (std::size_t block = 0; block < weights_.size(); ++block) {
    for (std::size_t plane = 0; plane < tile.n_planes(); ++plane) {
      for (std::size_t i = 0; i < size; ++i) {
        const Anchor& anchor = anchors_[batch[i]];
        std::uint32_t* counts = counts_.data() + i * words_per_anchor_ +
                                block * anchor.n_lists * words_per_list + plane * words_per_count;
        context_.kernel.count_lists(tile.rows(block, plane), anchor.lists(block), anchor.n_lists,
                                    counts, words_per_list);
      }
    }
  }
}

void TileScanner::rank_survivors(BestSet* best) {
  for (const std::size_t position : survivors_) {
    if (position < job_.first_partner || position >= job_.tile->size()) continue;
    FeatureSet set = job_.anchor->members;
    if (set.contains(job_.partners[position])) continue;
    set.insert(job_.partners[position]);
    const CountTable& table = workspace_.count(set);
    workspace_.rank(set);
    if (best == nullptr) continue;
    const Statistic pearson = pearson_statistic(table);
    const double score = pearson.value - pearson.df;
    if (score > best->score || (score == best->score && set < best->set)) *best = {set, score};
  }
}

}  // namespace swarmomics
