#include "core/search/evaluator.h"

#include <algorithm>

namespace swarmomics {
namespace {

// About 100 microseconds of counting: less is not worth waking another thread for.
constexpr std::size_t kWordsPerTask = 200000;

// Few enough to stay in the processor's cache.
constexpr std::size_t kRecentScores = 16384;

// Scattered sets miss the cache. The processor follows on by itself from the start of a feature.
// GCC drops a call that only prefetches, unless it is inlined.
[[gnu::always_inline]] inline void prefetch(const BitPlanes& planes, const FeatureSet& set) {
  constexpr std::size_t kLineWords = 64 / sizeof(LevelWord);
  const std::size_t n_words = std::min(planes.layout().n_words(), 8 * kLineWords);
  for (const Feature member : planes.digits_of(set)) {
    for (std::size_t word = 0; word < n_words; word += kLineWords) {
      __builtin_prefetch(planes.feature(member) + word);
    }
  }
}

}  // namespace

Evaluator::Evaluator(const SearchContext& context, Fitness fitness, std::uint64_t budget)
    : context_(context),
      fitness_(fitness),
      sets_per_task_(divide_up(kWordsPerTask,
                               cells_of_order(context.space.order(), context.planes.n_levels()) *
                                   (context.planes.layout().n_words() + 8))),
      testers_(context.new_testers(Precision::kSearch)),
      visited_(budget),
      recent_(kRecentScores) {
  context.executor.begin(budget);
}

const std::vector<double>& Evaluator::evaluate(const std::vector<FeatureSet>& sets) {
  visited_.visit(sets, is_repeat_);
  scores_.resize(sets.size());
  const std::vector<std::uint64_t>& hashes = visited_.hashes();
  context_.executor.run(
      divide_up(sets.size(), sets_per_task_), [&](std::size_t task, std::size_t lane) {
        SetTester& tester = *testers_[lane];
        const std::size_t end = std::min(sets.size(), (task + 1) * sets_per_task_);
        for (std::size_t i = task * sets_per_task_; i < end; ++i) {
          if (const Scored& known = recent_[hashes[i] % kRecentScores]; known.hash == hashes[i]) {
            scores_[i] = known.score;
            continue;
          }
          if (i + 1 < end) prefetch(context_.planes, sets[i + 1]);
          tester.load(sets[i]);
          scores_[i] = tester.fitness(fitness_);
          if (is_repeat_[i] == 0) context_.rank(sets[i], tester);
        }
      });
  for (std::size_t i = 0; i < sets.size(); ++i) {
    recent_[hashes[i] % kRecentScores] = {hashes[i], scores_[i]};
  }
  evaluations_ += sets.size();
  context_.executor.advance(sets.size());
  return scores_;
}

Effort Evaluator::effort() const {
  return {evaluations_, std::min(evaluations_, visited_.count())};
}

}  // namespace swarmomics
