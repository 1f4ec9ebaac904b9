#include "core/stats/kinship.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "core/stats/strangers.h"

namespace swarmomics {
namespace {

using Plane = SampleBits::Plane;

// A run of samples stays in the cache while a task's own samples pass over it.
constexpr std::size_t kRun = 64;

constexpr std::size_t kMaxPairs = 50000000;

/// Compares one sample with up to `kRun` others. Use one in each thread.
class Comparer {
 public:
  Comparer(const Markers& markers, const Kernel& kernel)
      : bits_(markers.bits), variance_(markers.variance), kernel_(kernel) {}

  /// Drops the `others` whose kinship is under `least`, as if missing calls fell at random. That is
  /// the kinship within families, which is at least the robust one.
  void screen(std::uint32_t one, std::vector<std::uint32_t>& others, double least) {
    count_shared_levels(one, others);
    const auto n_snps = static_cast<double>(bits_.n_snps());
    const double per_snp = 1 / n_snps;
    const double own_rate = 1 - bits_.count(one, Plane::kAbsent) * per_snp;
    const double own_ones = bits_.count(one, Plane::kOnes);
    std::size_t n_kept = 0;
    for (std::size_t i = 0; i < others.size(); ++i) {
      const double rate = 1 - bits_.count(others[i], Plane::kAbsent) * per_snp;
      const double ones = own_ones * rate + bits_.count(others[i], Plane::kOnes) * own_rate;
      const double scale = variance_ > 0 ? variance_ * n_snps * own_rate * rate : ones / 2;
      const double distance = 4.0 * opposite_[i] + ones - 2.0 * both_ones_[i];
      if (distance <= (2 - 4 * least) * scale) others[n_kept++] = others[i];
    }
    others.resize(n_kept);
  }

  template <typename Visit>
  void compare(std::uint32_t one, const std::vector<std::uint32_t>& others, Visit visit) {
    count_shared_levels(one, others);
    std::uint32_t own_ones_lost[kRun] = {};
    std::uint32_t other_ones_lost[kRun] = {};
    std::uint32_t both_absent[kRun] = {};
    const auto is_whole = [&](std::uint32_t i) { return bits_.count(i, Plane::kAbsent) == 0; };
    if (!is_whole(one) || !std::all_of(others.begin(), others.end(), is_whole)) {
      count(bits_.plane(one, Plane::kOnes), others, Plane::kAbsent, 1, own_ones_lost);
      count(bits_.plane(one, Plane::kAbsent), others, Plane::kOnes, 1, other_ones_lost);
      count(bits_.plane(one, Plane::kAbsent), others, Plane::kAbsent, 1, both_absent);
    }
    for (std::size_t i = 0; i < others.size(); ++i) {
      const double own_ones = bits_.count(one, Plane::kOnes) - own_ones_lost[i];
      const double other_ones = bits_.count(others[i], Plane::kOnes) - other_ones_lost[i];
      const double n_snps = static_cast<double>(bits_.n_snps()) + both_absent[i] -
                            bits_.count(one, Plane::kAbsent) -
                            bits_.count(others[i], Plane::kAbsent);
      const double distance = 4.0 * opposite_[i] + own_ones + other_ones - 2.0 * both_ones_[i];
      const double scale = variance_ > 0 ? variance_ * n_snps : std::min(own_ones, other_ones);
      visit(SamplePair{one, others[i], n_snps, static_cast<double>(opposite_[i]), distance,
                       0.5 - distance / (4 * scale)});
    }
  }

 private:
  void count(const std::uint64_t* words, const std::vector<std::uint32_t>& others, Plane first,
             std::size_t n_planes, std::uint32_t* counts) const {
    const std::uint64_t* rows[kRun];
    for (std::size_t i = 0; i < others.size(); ++i) rows[i] = bits_.plane(others[i], first);
    kernel_.count_shared(words, rows, others.size(), {0, n_planes * bits_.n_words()}, counts);
  }

  void count_opposites(std::uint32_t one, const std::vector<std::uint32_t>& others) {
    const std::uint64_t* twos = bits_.plane(one, Plane::kTwos);
    swapped_.assign(twos, twos + bits_.n_words());
    swapped_.insert(swapped_.end(), bits_.plane(one, Plane::kZeros), twos);
    count(swapped_.data(), others, Plane::kZeros, 2, opposite_);
  }

  void count_shared_levels(std::uint32_t one, const std::vector<std::uint32_t>& others) {
    count_opposites(one, others);
    count(bits_.plane(one, Plane::kOnes), others, Plane::kOnes, 1, both_ones_);
  }

  const SampleBits& bits_;
  double variance_;
  const Kernel& kernel_;
  std::vector<std::uint64_t> swapped_;
  std::uint32_t opposite_[kRun] = {};
  std::uint32_t both_ones_[kRun] = {};
};

/// Calls `visit(one, others)` for each place from `first` to `end`, with runs of the earlier ones.
template <typename Visit>
void for_earlier_runs(std::size_t first, std::size_t end, Visit visit) {
  std::vector<std::uint32_t> others;
  for (std::size_t start = 0; start < end; start += kRun) {
    for (std::size_t one = std::max(first, start + 1); one < end; ++one) {
      others.resize(std::min(kRun, one - start));
      std::iota(others.begin(), others.end(), start);
      visit(static_cast<std::uint32_t>(one), others);
    }
  }
}

/// Likewise with runs of `lists`, of which the first is that of place `first`.
template <typename Visit>
void for_listed_runs(std::size_t first, const std::vector<std::vector<std::uint32_t>>& lists,
                     Visit visit) {
  std::vector<std::uint32_t> others;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (std::size_t start = 0; start < lists[i].size(); start += kRun) {
      const std::uint32_t* run = &lists[i][start];
      others.assign(run, run + std::min(kRun, lists[i].size() - start));
      visit(static_cast<std::uint32_t>(first + i), others);
    }
  }
}

/// A task should last milliseconds.
std::size_t samples_per_task(const SampleBits& bits) {
  return std::clamp<std::size_t>(20000000 / (bits.n_samples() * bits.n_words() + 1), 1, kRun);
}

}  // namespace

std::vector<SamplePair> find_relatives(const Markers& markers, const Markers* screen, double least,
                                       const Kernel& kernel, Executor& executor) {
  const std::size_t n = markers.bits.n_samples();
  const Markers& coarse = screen != nullptr ? *screen : markers;
  // Inbred lines have no heterozygotes to set its bar by.
  std::optional<StrangerScreen> strangers;
  if (screen != nullptr && screen->variance == 0)
    strangers.emplace(screen->bits, least, kernel, executor);
  const std::size_t step = strangers ? kRun : samples_per_task(coarse.bits);
  std::vector<std::vector<SamplePair>> found(divide_up(n, step));
  std::atomic<std::size_t> n_found{0};
  executor.begin(std::uint64_t{n} * n);
  executor.run(found.size(), [&](std::size_t task, std::size_t) {
    Comparer screener(coarse, kernel);
    Comparer comparer(markers, kernel);
    const std::size_t end = std::min(n, (task + 1) * step);
    const auto visit = [&](std::uint32_t one, std::vector<std::uint32_t>& others) {
      if (screen != nullptr) screener.screen(one, others, least / 2);
      if (others.empty()) return;
      comparer.compare(one, others, [&](SamplePair pair) {
        std::swap(pair.first, pair.second);
        if (pair.kinship >= least) found[task].push_back(pair);
      });
    };
    if (strangers) {
      for_listed_runs(task * step, strangers->candidates(task * step, end), visit);
    } else {
      for_earlier_runs(task * step, end, visit);
    }
    if ((n_found += found[task].size()) > kMaxPairs)
      throw std::length_error("Over 50 million pairs of samples are related.");
    executor.advance(std::uint64_t{2} * step * end);
  });
  std::vector<SamplePair> pairs;
  for (const auto& some : found) pairs.insert(pairs.end(), some.begin(), some.end());
  std::sort(pairs.begin(), pairs.end(), [](const SamplePair& a, const SamplePair& b) {
    return std::tie(a.first, a.second) < std::tie(b.first, b.second);
  });
  return pairs;
}

void fill_distances(const Markers& markers, const std::vector<std::uint32_t>& samples,
                    const Kernel& kernel, Executor& executor, double* distances) {
  const std::size_t n = samples.size();
  const std::size_t step = samples_per_task(markers.bits);
  executor.run(divide_up(n, step), [&](std::size_t task, std::size_t) {
    Comparer comparer(markers, kernel);
    const auto fill = [&](std::uint32_t one, std::vector<std::uint32_t>& others) {
      std::size_t other = others.front();
      for (std::uint32_t& place : others) place = samples[place];
      comparer.compare(samples[one], others, [&](const SamplePair& pair) {
        distances[one * n + other] = distances[other * n + one] = pair.distance / pair.n_snps;
        ++other;
      });
    };
    for_earlier_runs(task * step, std::min(n, (task + 1) * step), fill);
  });
}

}  // namespace swarmomics
