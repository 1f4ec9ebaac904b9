#include "core/search/exhaustive.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/search/lineup.h"
#include "core/search/tile_scanner.h"

namespace swarmomics {
namespace {

/// The anchors of a space in numbered groups. Those of a group share a base, and differ in the lead
/// before it, which is their sparsest member. Numbers that spell no base give empty groups.
/// A shard takes its share of the groups or, as pairs have few, of their leads.
class AnchorGroups {
 public:
  AnchorGroups(const Lineup& lineup, std::size_t order, std::size_t group_size, Shard shard)
      : lineup_(lineup),
        of_leads_(order == 2 ? shard : Shard{}),
        of_groups_(order == 2 ? Shard{} : shard),
        base_size_(order - 2),
        group_size_(group_size),
        per_base_(divide_up(of_leads_.size(lineup.n_leads), group_size)),
        n_partners_(lineup.features.size() - lineup.first_partner) {
    const double size = static_cast<double>(per_base_) * std::pow(n_partners_, base_size_);
    if (size > 1e19) throw std::length_error("There are too many sets to visit them all.");
    size_ = per_base_;
    for (std::size_t i = 0; i < base_size_; ++i) size_ *= n_partners_;
  }

  std::size_t size() const { return of_groups_.size(size_); }

  /// Replaces `tasks` by the group's anchors that meet a partner from place `from` to place `to`.
  /// Their partners' places count from `from`. Returns the number of sets.
  std::uint64_t list(std::size_t index, std::size_t from, std::size_t to,
                     std::vector<AnchorTask>& tasks) const {
    tasks.clear();
    const std::size_t group = of_groups_.item(index);
    const std::size_t first = group % per_base_ * group_size_;
    std::size_t end = std::min(first + group_size_, of_leads_.size(lineup_.n_leads));
    FeatureSet base;
    std::size_t after_base = 0;
    for (std::size_t digits = group / per_base_; base.size() < base_size_; digits /= n_partners_) {
      const std::size_t place = lineup_.first_partner + digits % n_partners_;
      if (place < after_base) return 0;
      base.insert(lineup_.features[place]);
      end = std::min(end, place);
      after_base = place + 1;
    }
    std::uint64_t n_sets = 0;
    for (std::size_t k = first; k < end; ++k) {
      const std::size_t lead = of_leads_.item(k);
      const std::size_t first_partner = std::max({from, after_base, lineup_.after(lead)});
      if (first_partner >= to) break;
      tasks.push_back({base, lineup_.features[lead], first_partner - from});
      n_sets += to - first_partner;
    }
    return n_sets;
  }

 private:
  const Lineup& lineup_;
  Shard of_leads_;
  Shard of_groups_;
  std::size_t base_size_;
  std::size_t group_size_;
  std::size_t per_base_;
  std::size_t n_partners_;
  std::size_t size_;
};

// Tiles exist for one run of partners at a time, so they add little to the memory in use. Common
// features give the smallest p-values, so starting with them raises the bars soonest.
void scan_in_tiles(const SearchContext& context, const Lineup& lineup, Shard shard) {
  const AnchorGroups groups(lineup, context.space.order(), TileScanner::anchors_per_task(context),
                            shard);
  const std::size_t run_size =
      TileScanner::tiles_per_task(context) * kPartnersPerLane * context.kernel.lanes;
  std::vector<std::optional<TileScanner>> scanners(context.executor.lanes());
  for (std::size_t to = lineup.features.size(); to > lineup.first_partner;) {
    const std::size_t from = to - std::min(run_size, to - lineup.first_partner);
    const TileRun run(context.planes, &lineup.features[from], to - from, context);
    context.executor.run(groups.size(), [&](std::size_t task, std::size_t lane) {
      std::vector<AnchorTask> tasks;
      const std::uint64_t n_sets = groups.list(groups.size() - 1 - task, from, to, tasks);
      if (n_sets == 0) return;
      if (!scanners[lane]) scanners[lane].emplace(context);
      scanners[lane]->scan(tasks, run, 0, run.n_tiles());
      context.executor.advance(n_sets);
    });
    to = from;
  }
}

/// For sets of three wide features, which no anchor can hold.
void scan_one_by_one(const SearchContext& context, const Lineup& lineup, Shard shard) {
  constexpr std::size_t kPartnersPerTask = 1024;
  const AnchorGroups groups(lineup, context.space.order(), 1, shard);
  const Testers testers = context.new_testers(Precision::kSearch);
  for (std::size_t from = 0; from < lineup.features.size(); from += kPartnersPerTask) {
    const std::size_t to = std::min(from + kPartnersPerTask, lineup.features.size());
    context.executor.run(groups.size(), [&](std::size_t group, std::size_t lane) {
      std::vector<AnchorTask> tasks;
      context.executor.advance(groups.list(group, from, to, tasks));
      for (const AnchorTask& task : tasks) {
        for (std::size_t place = from + task.first_partner; place < to; ++place) {
          const FeatureSet set = task.base.with(task.feature).with(lineup.features[place]);
          testers[lane]->load(set);
          context.rank(set, *testers[lane]);
        }
      }
    });
  }
}

}  // namespace

Effort search_exhaustively(const SearchContext& context, Shard shard) {
  const Lineup lineup(context.planes, context.space);
  context.executor.begin(static_cast<std::uint64_t>(std::min(context.space.size(), 1e19)) /
                         shard.count);
  const bool fits_tiles = !context.planes.is_wide() || context.space.order() == 2;
  (fits_tiles ? scan_in_tiles : scan_one_by_one)(context, lineup, shard);
  return {context.executor.units_done(), context.executor.units_done()};
}

}  // namespace swarmomics
