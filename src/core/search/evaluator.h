#pragma once

#include <cstdint>
#include <vector>

#include "core/search/search_context.h"
#include "core/search/visited_sets.h"

namespace swarmomics {

/// Scores the sets that a stochastic search proposes, and offers them to the rankings.
class Evaluator {
 public:
  /// `budget` is the number of evaluations that the search will make.
  Evaluator(const SearchContext& context, Fitness fitness, std::uint64_t budget);

  /// The fitness of each set, valid until the next call.
  const std::vector<double>& evaluate(const std::vector<FeatureSet>& sets);

  Effort effort() const;

 private:
  struct Scored {
    std::uint64_t hash = 0;
    double score = 0;
  };

  const SearchContext& context_;
  Fitness fitness_;
  std::size_t sets_per_task_;
  Testers testers_;
  VisitedSets visited_;
  std::vector<std::uint8_t> is_repeat_;
  std::vector<double> scores_;
  std::vector<Scored> recent_;  // By hash. A search that has settled repeats most of its sets.
  std::uint64_t evaluations_ = 0;
};

}  // namespace swarmomics
