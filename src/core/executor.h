#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace swarmomics {

/// Everything the core needs from its host: threads, progress and a way to be stopped.
class Executor {
 public:
  /// `lane` is below `lanes()`, and no two tasks run on one lane at once.
  using Task = std::function<void(std::size_t task, std::size_t lane)>;

  virtual ~Executor() = default;

  virtual std::size_t lanes() const = 0;

  /// Runs every task, in no fixed order, and rethrows what a task threw. It polls between tasks,
  /// so a task should last milliseconds. Main thread only.
  virtual void run(std::size_t n_tasks, const Task& task) = 0;

  /// Shows progress, and throws if the user has interrupted. Cheap. Main thread only.
  virtual void poll() = 0;

  /// Starts a stage of `total` units of work. Main thread only.
  void begin(std::uint64_t total) {
    total_ = total;
    done_ = 0;
  }

  void advance(std::uint64_t units) { done_.fetch_add(units, std::memory_order_relaxed); }

  std::uint64_t units_done() const { return done_.load(); }

 protected:
  double share_done() const {
    return total_ == 0
               ? 0
               : std::min(1.0, static_cast<double>(done_.load()) / static_cast<double>(total_));
  }

 private:
  std::uint64_t total_ = 0;
  std::atomic<std::uint64_t> done_{0};
};

/// A stage that calls `work(i)` for each i below `size`, where one call is too short to be a task.
template <typename Work>
void for_each_in_chunks(Executor& executor, std::size_t size, Work work) {
  constexpr std::size_t kChunk = 16;
  executor.begin(size);
  executor.run((size + kChunk - 1) / kChunk, [&](std::size_t task, std::size_t) {
    const std::size_t end = std::min(size, (task + 1) * kChunk);
    for (std::size_t i = task * kChunk; i < end; ++i) work(i);
    executor.advance(end - task * kChunk);
  });
}

}  // namespace swarmomics
