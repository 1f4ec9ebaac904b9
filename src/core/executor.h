#pragma once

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

 protected:
  double share_done() const {
    return total_ == 0 ? 0 : static_cast<double>(done_.load()) / static_cast<double>(total_);
  }

 private:
  std::uint64_t total_ = 0;
  std::atomic<std::uint64_t> done_{0};
};

}  // namespace swarmomics
