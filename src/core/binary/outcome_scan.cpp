#include "core/binary/outcome_scan.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "core/binary/odds_tester.h"
#include "core/binary/outcome_pairs.h"
#include "core/search/lineup.h"
#include "core/search/screen_bars.h"

namespace swarmomics {
namespace {

/// What the threads share.
struct Outcomes {
  const SearchContext& context;
  const OutcomeScan& scan;
  OutcomeTile tile;
  std::deque<Ranking>& rankings;  // One for each outcome.
};

/// Tests pairs against every outcome. Use one in each thread.
class OutcomeScanner {
 public:
  explicit OutcomeScanner(const Outcomes& outcomes)
      : outcomes_(outcomes),
        test_(outcomes.scan.test),
        counter_(outcomes.context.planes, outcomes.tile, outcomes.context.kernel),
        tester_(outcomes.context.planes, outcomes.context.kernel, true),
        bars_(2 * outcomes.tile.capacity, kUnreachable) {
    for (Ranking& ranking : outcomes.rankings) screen_bars_.emplace_back(Rankings{&ranking}, 2);
    const double share = outcomes.tile.share;
    job_.n_outcomes = outcomes.tile.size;
    job_.capacity = outcomes.tile.capacity;
    job_.bars = bars_.data();
    job_.share = static_cast<float>(share);
    job_.bounds_deviance = test_ == Test::kInteraction || test_ == Test::kConditional;
    job_.deviance_ratio =
        job_.bounds_deviance ? static_cast<float>(deviance_ratio(share / (1 - share))) : 1;
  }

  /// Pairs the shard's leads from `first` to `end` with their partners from `from` to `to`.
  std::uint64_t scan(const Lineup& lineup, std::size_t first, std::size_t end, std::size_t from,
                     std::size_t to) {
    const Shard& shard = outcomes_.scan.shard;
    from = std::max(from, lineup.after(shard.item(first)));
    if (from >= to) return 0;
    for (std::size_t outcome = 0; outcome < job_.n_outcomes; ++outcome) update_bar(outcome);
    firsts_.resize(end - first);
    for (std::size_t k = first; k < end; ++k)
      counter_.prepare(lineup.features[shard.item(k)], firsts_[k - first]);

    std::uint64_t n_pairs = 0;
    for (std::size_t partner = from; partner < to; ++partner) {
      counter_.prepare(lineup.features[partner], second_);
      const std::size_t n_before = std::min(end, shard.size(partner));
      for (std::size_t k = first; k < n_before; ++k, ++n_pairs) scan_pair(firsts_[k - first]);
    }
    return n_pairs;
  }

 private:
  void scan_pair(const OutcomeMember& first) {
    counter_.count(first, second_, job_);
    const auto n_occupied =
        std::count_if(job_.totals, job_.totals + 9, [](float total) { return total > 0; });
    const int n_parameters = test_ == Test::kInteraction ? 5 : job_.bounds_deviance ? 3 : 1;
    job_.df = static_cast<float>(std::max<std::ptrdiff_t>(1, n_occupied - n_parameters));
    survivors_.clear();
    outcomes_.context.kernel.binary->outcomes(job_, survivors_);

    const Feature a = first.anchor.members[0];
    const Feature b = second_.anchor.members[0];
    for (const OutcomeSurvivor& survivor : survivors_) {
      for (std::size_t cell = 0; cell < 9; ++cell) {
        const std::size_t row = first.levels[cell / kLevels];
        const std::size_t column = second_.levels[cell % kLevels];
        tester_.table().cells[a < b ? row * kLevels + column : column * kLevels + row] = {
            {as_counted(survivor.controls[cell]), as_counted(survivor.cases[cell])}};
      }
      outcomes_.rankings[survivor.outcome].consider(FeatureSet::of_pair(a, b), tester_);
      update_bar(survivor.outcome);
    }
  }

  // Without covariates, the screen's numbers are counts.
  double as_counted(float weight) const {
    return outcomes_.scan.risks.empty() ? std::round(weight) : weight;
  }

  void update_bar(std::size_t outcome) {
    const Bars& bars = screen_bars_[outcome].current();
    Bar bar = test_ == Test::kInteraction ? bars.interaction
              : job_.bounds_deviance      ? bars.conditional
                                          : bars.joint;
    // No trend's statistic exceeds Pearson's.
    if (bars.trend.is_set()) bar = {std::min(bars.trend.base, bar.base + bar.per_df), 0};
    bars_[outcome] = bar.base;
    bars_[job_.capacity + outcome] = bar.per_df;
  }

  const Outcomes& outcomes_;
  Test test_;
  OutcomeCounter counter_;
  OddsTester tester_;
  std::vector<float> bars_;
  std::vector<ScreenBars> screen_bars_;
  std::vector<OutcomeMember> firsts_;
  OutcomeMember second_;
  std::vector<OutcomeSurvivor> survivors_;
  OutcomeJob job_{};
};

}  // namespace

std::vector<std::vector<Hit>> scan_outcomes(const SearchContext& context, const BitPlanes& outcomes,
                                            const OutcomeScan& scan) {
  std::deque<Ranking> rankings;
  for (std::size_t i = 0; i < outcomes.n_features(); ++i)
    rankings.emplace_back(RankingOptions{scan.test, scan.n_kept});
  const Outcomes shared{context, scan, {outcomes, scan.risks, context.kernel.lanes}, rankings};

  constexpr std::size_t kLeadsPerTask = 32;
  const std::size_t partners_per_task =
      std::clamp<std::size_t>((1U << 19) / outcomes.layout().samples().size(), 8, 256);
  const Lineup lineup(context.planes, context.space);
  const std::size_t n_leads = scan.shard.size(lineup.n_leads);
  const std::size_t n_groups = divide_up(n_leads, kLeadsPerTask);
  const std::size_t n_tasks = n_groups * divide_up(lineup.features.size(), partners_per_task);
  std::vector<std::optional<OutcomeScanner>> scanners(context.executor.lanes());
  context.executor.begin(static_cast<std::uint64_t>(context.space.size()) / scan.shard.count);
  context.executor.run(n_tasks, [&](std::size_t task, std::size_t lane) {
    const std::size_t lead = (n_tasks - 1 - task) % n_groups * kLeadsPerTask;
    const std::size_t from = (n_tasks - 1 - task) / n_groups * partners_per_task;
    if (!scanners[lane]) scanners[lane].emplace(shared);
    context.executor.advance(
        scanners[lane]->scan(lineup, lead, std::min(lead + kLeadsPerTask, n_leads), from,
                             std::min(from + partners_per_task, lineup.features.size())));
  });

  std::vector<std::vector<Hit>> best;
  best.reserve(rankings.size());
  for (const Ranking& ranking : rankings) best.push_back(ranking.hits());
  return best;
}

}  // namespace swarmomics
