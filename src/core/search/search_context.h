#pragma once

#include <cstdint>
#include <utility>

#include "core/count/kernel.h"
#include "core/data/bit_planes.h"
#include "core/executor.h"
#include "core/search/ranking.h"
#include "core/search/search_space.h"
#include "core/stats/null_model.h"

namespace swarmomics {

/// What every search engine works with. Each set that it visits is offered to every ranking.
struct SearchContext {
  const BitPlanes& planes;
  const NullModel* null_model;  // Null without covariates.
  const SearchSpace& space;
  const Kernel& kernel;
  Rankings rankings;
  Executor& executor;
  std::uint64_t seed;

  SearchContext with(const SearchSpace& other_space, Rankings other_rankings) const {
    return {planes, null_model, other_space, kernel, std::move(other_rankings), executor, seed};
  }
};

/// How much a search did.
struct Effort {
  std::uint64_t evaluations = 0;
  std::uint64_t distinct_sets = 0;
};

/// One thread's memory for counting and testing sets.
class Workspace {
 public:
  explicit Workspace(const SearchContext& context)
      : context_(&context), table_(context.space.order(), context.planes.n_levels()) {}

  const CountTable& count(const FeatureSet& set) {
    context_->kernel.count_set(context_->planes, context_->planes.digits_of(set), table_);
    return table_;
  }

  /// Tests the set that was counted last.
  TestResult test(Test test) { return tester_.run(test, table_); }

  /// Offers the set that was counted last to the rankings.
  void rank(const FeatureSet& set) {
    for (Ranking* ranking : context_->rankings) ranking->consider(set, table_, tester_);
  }

 private:
  const SearchContext* context_;
  CountTable table_;
  TableTester tester_;
};

}  // namespace swarmomics
