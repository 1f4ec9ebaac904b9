#include "core/search/tile_scanner.h"

#include <algorithm>
#include <cstring>

namespace swarmomics {
namespace {

// One block serves a whole batch while it is in the cache, as long as the batch's
// counts do not push it out.
constexpr std::size_t kLargestBatch = 32;
constexpr std::size_t kSamplesOfLargeTile = 16000;
constexpr std::size_t kCountWordsPerBatch = std::size_t{1} << 16;

/// Roughly the vector additions that one anchor costs against one tile.
std::size_t cost_of_anchor(const SearchContext& context) {
  const SampleLayout& layout = context.planes.layout();
  return layout.samples().size() +
         64 * cells_of_order(context.space.order(), context.planes.most_levels()) *
             layout.blocks().size();
}

/// Whether each member of one set has the levels of the other's.
bool are_copies(const BitPlanes& planes, const FeatureSet& one, const FeatureSet& other) {
  const FeatureSet first = planes.digits_of(one);
  const FeatureSet second = planes.digits_of(other);
  const std::size_t n_bytes = planes.layout().n_words() * sizeof(LevelWord);
  return std::equal(
      first.begin(), first.end(), second.begin(), second.end(), [&](Feature a, Feature b) {
        return a == b || std::memcmp(planes.feature(a), planes.feature(b), n_bytes) == 0;
      });
}

}  // namespace

TileRun::TileRun(const BitPlanes& planes, const Feature* features, std::size_t size,
                 const SearchContext& context)
    : features_(features),
      size_(size),
      capacity_(kPartnersPerLane * context.kernel.lanes),
      tiles_(divide_up(size, capacity_)) {
  context.executor.run(tiles_.size(), [&](std::size_t index, std::size_t) {
    tiles_[index] =
        Tile(planes, features + start(index), start(index + 1) - start(index), context.kernel.lanes,
             [&](Feature partner) { return context.family.summarise(planes, partner); });
  });
}

std::size_t TileScanner::anchors_per_task(const SearchContext& context) {
  return std::clamp<std::size_t>((1U << 22) / cost_of_anchor(context), 16, 128);
}

std::size_t TileScanner::tiles_per_task(const SearchContext& context) {
  return std::clamp<std::size_t>((1U << 19) / cost_of_anchor(context), 8, 32);
}

TileScanner::TileScanner(const SearchContext& context)
    : context_(context),
      tester_(context.family.new_tester(context.planes, context.kernel, Precision::kSearch)),
      screen_(context.family.new_screen(context.planes, context.kernel)),
      bars_(context.rankings, context.space.order(), context.planes.most_levels()),
      builder_(context.planes, context.kernel),
      tallies_(context.planes.layout(), context.family.step()) {
  const std::size_t n_planes = counted_levels(context.planes);
  const std::size_t n_lists = cells_of_order(context.space.order() - 2) * n_planes;
  words_per_anchor_ = tallies_.size * n_lists * n_planes * kCountVectors * context.kernel.lanes;
  // With many tallies, counts stream through memory anyway, and the rows must not as well.
  batch_size_ = std::clamp<std::size_t>(kCountWordsPerBatch * tallies_.size / 2 / words_per_anchor_,
                                        1, kLargestBatch);
  // Each batch brings a large tile from main memory.
  if (context.planes.layout().samples().size() > kSamplesOfLargeTile && context.space.order() == 2)
    batch_size_ = anchors_per_task(context);
  counts_ = AlignedArray<std::uint32_t>(batch_size_ * words_per_anchor_);
  job_.wide_levels = context.planes.is_wide() ? context.planes.most_levels() : 0;
  job_.terms = tallies_.is_plain() ? nullptr : &tallies_.terms;
}

void TileScanner::scan(const std::vector<AnchorTask>& tasks, const TileRun& run,
                       std::size_t first_tile, std::size_t end_tile, BestSet* bests) {
  build_anchors(tasks);
  for (std::size_t tile = first_tile; tile < end_tile; ++tile) {
    const std::size_t start = run.start(tile);
    job_.tile = &run.tile(tile);
    job_.partners = run.features() + start;
    std::size_t n_active = tasks.size();
    while (n_active > 0 && tasks[n_active - 1].first_partner >= start + job_.tile->size())
      --n_active;
    if (n_active > 0 && !bases_.empty())
      count(bases_.data(), base_of_anchor_[n_active - 1] + 1, base_counts_.data());

    for (std::size_t first = 0; first < n_active; first += batch_size_) {
      const std::size_t size = std::min(batch_size_, n_active - first);
      count(&anchors_[first], size, counts_.data());
      for (std::size_t i = first; i < first + size; ++i) {
        job_.first_partner = std::max(start, tasks[i].first_partner) - start;
        screen(i, counts_.data() + (i - first) * words_per_anchor_,
               bests == nullptr ? nullptr : &bests[i]);
      }
    }
  }
}

void TileScanner::build_anchors(const std::vector<AnchorTask>& tasks) {
  anchors_.resize(std::max(anchors_.size(), tasks.size()));
  base_of_anchor_.resize(tasks.size());
  std::size_t n_bases = 0;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    Anchor& anchor = anchors_[i];
    if (tasks[i].base.size() == 0) {
      builder_.build(FeatureSet().with(tasks[i].feature), anchor);
      continue;
    }
    if (i == 0 || !(tasks[i].base == tasks[i - 1].base)) {
      if (++n_bases > bases_.size()) {
        bases_.emplace_back();
        base_counts_ = AlignedArray<std::uint32_t>(n_bases * words_per_anchor_);
      }
      builder_.build(tasks[i].base, bases_[n_bases - 1]);
    }
    base_of_anchor_[i] = n_bases - 1;
    builder_.extend(bases_[n_bases - 1], tasks[i].feature, anchor);
  }
  for (std::size_t i = 0; i < tasks.size(); ++i) screen_->prepare(i, anchors_[i], bars_.current());
}

void TileScanner::count(const Anchor* anchors, std::size_t size, std::uint32_t* counts) const {
  const Tile& tile = *job_.tile;
  const std::size_t n_lists = anchors->n_lists;
  const std::size_t per_tally = n_lists * tile.n_planes() * kCountVectors * context_.kernel.lanes;
  for (const Flight& flight : tallies_.flights) {
    const std::size_t block = flight.first_block;
    std::uint32_t* out = counts + flight.first_tally * per_tally;
    for (std::size_t i = 0; i < size; ++i, out += words_per_anchor_) {
      if (flight.rises.size() == 1) {
        context_.kernel.count_lists(tile, block, anchors[i].lists(block), n_lists, out);
      } else {
        context_.kernel.count_flight(tile, flight, anchors[i], out);
      }
    }
  }
}

void TileScanner::screen(std::size_t index, const std::uint32_t* counts, BestSet* best) {
  job_.bars = bars_.current();
  job_.anchor = &anchors_[index];
  job_.counts = counts;
  survivors_.clear();
  if (!bases_.empty()) {
    // It is the statistic that is rounded, and that exceeds the score by its degrees of freedom.
    const auto most_df = static_cast<float>(kLevels * job_.anchor->n_cells);
    to_beat_ = most_df + (best == nullptr ? 0 : static_cast<float>(best->score));
    allow_for_rounding(to_beat_);
    to_beat_ -= most_df;
    job_.best = best == nullptr ? nullptr : &to_beat_;
    job_.base = &bases_[base_of_anchor_[index]];
    job_.base_counts = base_counts_.data() + base_of_anchor_[index] * words_per_anchor_;
  }
  screen_->run(index, job_, survivors_);
  rank_survivors(best);
}

void TileScanner::rank_survivors(BestSet* best) {
  for (const std::size_t position : survivors_) {
    if (position < job_.first_partner || position >= job_.tile->size()) continue;
    if (job_.anchor->members.contains(job_.partners[position])) continue;
    const FeatureSet set = job_.anchor->members.with(job_.partners[position]);
    const Tested& tested = test(set, best != nullptr);
    for (std::size_t i = 0; i < tested.log_p.size() && context_.space.spacing().allows(set); ++i)
      context_.rankings[i]->offer({tested.log_p[i], set});
    if (best == nullptr) continue;
    const double score = tested.score.value_or(-1);
    if (score > best->score || (score == best->score && set < best->set)) *best = {set, score};
  }
}

// Copies of a feature tie in every set, so no bar rules them out. They are neighbours in a scan.
const TileScanner::Tested& TileScanner::test(const FeatureSet& set, bool needs_score) {
  for (const Tested& earlier : latest_) {
    if (earlier.score.has_value() == needs_score && are_copies(context_.planes, earlier.set, set))
      return earlier;
  }
  Tested& tested = latest_[n_tested_++ % latest_.size()];
  tested.set = set;
  tester_->load(set);
  tested.log_p.clear();
  for (const Ranking* ranking : context_.rankings) {
    const bool may_enter = tester_->may_reach(ranking->test(), ranking->cut());
    tested.log_p.push_back(may_enter ? tester_->run(ranking->test()).log_p : 1);
  }
  tested.score.reset();
  if (needs_score) {
    const Statistic joint = tester_->association();
    tested.score = joint.value - joint.df;
  }
  return tested;
}

}  // namespace swarmomics
