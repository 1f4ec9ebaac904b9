// Tests the core without R, so that it can run under another compiler, processor or sanitizer.
// Every kernel's searches must equal a plain count of every set.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
#include <numeric>
#include <vector>

#include "core/binary/family.h"
#include "core/binary/odds_tester.h"
#include "core/binary/outcome_scan.h"
#include "core/data/call_codes.h"
#include "core/quantitative/family.h"
#include "core/search/colony_variants.h"
#include "core/search/exhaustive.h"
#include "core/search/refit.h"
#include "core/search/report.h"
#include "core/search/swarm.h"
#include "core/search/sweep.h"
#include "core/survival/family.h"
#include "thread_executor.h"

using namespace swarmomics;

namespace {

struct Shape {
  std::size_t n_samples;
  std::size_t n_features;
  std::size_t order;
  double missing;
};

struct Data {
  explicit Data(const Shape& shape)
      : bytes(packed_bytes(shape.n_samples) * shape.n_features),
        packed{bytes.data(), shape.n_samples, shape.n_features},
        features(shape.n_features) {
    Random random(1, shape.n_samples, shape.n_features);
    std::iota(features.begin(), features.end(), 0);
    for (const Feature feature : features) {
      const double frequency = 0.05 + 0.45 * random.uniform();
      const auto draw = [&](std::size_t) {
        if (random.uniform() < shape.missing) return int{kMissing};
        return (random.uniform() < frequency ? 1 : 0) + (random.uniform() < frequency ? 1 : 0);
      };
      pack_feature(shape.n_samples, draw, &bytes[feature * packed_bytes(shape.n_samples)]);
    }
    for (std::uint32_t row = 0; row < shape.n_samples; ++row) {
      samples.push_back({row, {}, row % 2, row});
      classes.push_back(row % 3 == 0);
    }
  }

  std::vector<std::uint8_t> bytes;
  PackedFeatures packed;
  std::vector<Feature> features;
  std::vector<Sample> samples;
  std::vector<bool> classes;
};

template <typename Visit>
void for_each_set(const Data& data, std::size_t order, Visit visit, const FeatureSet& set = {}) {
  if (set.size() == order) return visit(set);
  for (Feature next = set.size() == 0 ? 0 : set[set.size() - 1] + 1; next < data.features.size();
       ++next)
    for_each_set(data, order, visit, set.with(next));
}

void rank_plainly(const Data& data, const FeatureSet& set, OddsTester& tester, Ranking& ranking) {
  CountTable& table = tester.table() = CountTable(set.size());
  for (const Sample& sample : data.samples) {
    std::size_t cell = 0;
    bool is_complete = true;
    for (const Feature member : set) {
      is_complete &= data.packed.level(member, sample.row) != kMissing;
      cell = cell * kLevels + data.packed.level(member, sample.row);
    }
    if (is_complete) table.cells[cell][data.classes[sample.row] ? 1 : 0] += 1;
  }
  ranking.offer({tester.run(ranking.test()).log_p, set});
}

int n_checks = 0;
int n_failures = 0;

void expect(bool holds, const char* what, const Kernel& kernel, const Shape& shape) {
  ++n_checks;
  if (holds) return;
  ++n_failures;
  std::printf("FAILED: %s, on %s, order %zu, %zu x %zu\n", what, kernel.name, shape.order,
              shape.n_samples, shape.n_features);
}

// The plain count does not turn any feature's alleles round, which changes only the rounding.
bool agree(const Ranking& a, const Ranking& b) {
  return std::abs(a.cut() - b.cut()) < 1e-6 && a.sets() == b.sets();
}

void check_scans(const Shape& shape, Executor& executor) {
  const Data data(shape);
  const BinaryFamily family(data.samples, data.classes, {}, true);
  const BitPlanes planes(data.packed, data.features, 1, SampleLayout(family.samples()), executor);
  OddsTester plain(planes, kKernel128, true);
  const SearchSpace space(shape.order, data.features, data.features);
  std::vector<std::uint8_t> outcome(packed_bytes(shape.n_samples));
  pack_feature(
      shape.n_samples, [&](std::size_t row) { return data.classes[row] ? 1 : 0; }, outcome.data());
  const BitPlanes outcomes({outcome.data(), shape.n_samples, 1}, {0, 0, 0}, 1, planes.layout(),
                           executor);

  for (const Test test : {Test::kJoint, Test::kConditional, Test::kInteraction}) {
    Ranking expected({test, 15});
    for_each_set(data, shape.order,
                 [&](const FeatureSet& set) { rank_plainly(data, set, plain, expected); });
    for (const Kernel* kernel : usable_kernels()) {
      Ranking found({test, 15});
      Ranking best({test, 1});
      const SearchContext context{planes, family, space, *kernel, {&found, &best}, executor, 1};
      search_exhaustively(context);
      expect(agree(found, expected), "the exhaustive search", *kernel, shape);
      Ranking in_shards({test, 15});
      for (std::size_t i = 0; i < 3; ++i)
        search_exhaustively(context.with(space, {&in_shards}), {i, 3});
      expect(agree(in_shards, expected), "three shards", *kernel, shape);
      if (shape.order == 2) {
        expect(std::abs(scan_outcomes(context, outcomes, {test, 1, {}, {}})[2][0].log_p -
                        best.cut()) < 1e-6,
               "the scan of outcomes", *kernel, shape);
        continue;
      }
      Ranking swept({test, 15});
      SweepOptions options{{}, 100000000};
      options.colony.eta.assign(shape.n_features, 1);
      run_sweep(context.with(space, {&swept}), options);
      expect(agree(swept, expected), "a sweep of everything", *kernel, shape);
    }
  }
}

void check_family(const Family& family, const Data& data, const Shape& shape, Executor& executor) {
  const BitPlanes planes(data.packed, data.features, 1, SampleLayout(family.samples()), executor);
  const SearchSpace space(shape.order, data.features, data.features);
  const auto tester = family.new_tester(planes, kKernel128, Precision::kSearch);
  Ranking expected({Test::kInteraction, 15});
  for_each_set(data, shape.order, [&](const FeatureSet& set) {
    tester->load(set);
    expected.offer({tester->run(Test::kInteraction).log_p, set});
  });
  for (const Kernel* kernel : usable_kernels()) {
    Ranking found({Test::kInteraction, 15});
    const SearchContext context{planes, family, space, *kernel, {&found}, executor, 1};
    search_exhaustively(context);
    expect(agree(found, expected), "a scan of rounded levels", *kernel, shape);
    const auto reports =
        report_sets(context, {found.sets()[0]}, {Test::kInteraction, Test::kRescaled});
    expect(reports[0].results[0].log_p < 0 && reports[0].results[1].log_p < 0, "exact fits",
           *kernel, shape);
  }
}

void check_rounded_families(const Shape& shape, Executor& executor) {
  const Data data(shape);
  Random random(2, 0, 0);
  TraitValues values;
  std::vector<FollowUp> times;
  for (const Sample& sample : data.samples) {
    values.push_back(-std::log1p(-random.uniform()));
    times.push_back({std::round(50 * values.back()), data.classes[sample.row], 0});
  }
  check_family(QuantitativeFamily(data.samples, {values, {values}, {}, data.samples, true}), data,
               shape, executor);
  check_family(SurvivalFamily(data.samples, {times, {1, {-1, 1}}, data.samples}, true), data, shape,
               executor);
}

void check_threads_change_nothing() {
  const Shape shape{5000, 60, 2, 0.01};
  const Data data(shape);
  const BinaryFamily family(data.samples, data.classes, {1, {-1, 1}}, true);
  std::vector<std::vector<FeatureSet>> results;
  for (const std::size_t lanes : {1, 3}) {
    ThreadExecutor executor(lanes);
    const BitPlanes planes(data.packed, data.features, 1, SampleLayout(family.samples()), executor);
    const SearchSpace space(2, data.features, data.features);
    Ranking ranking({Test::kInteraction, 200});
    const SearchContext context{planes, family, space, kKernel128, {&ranking}, executor, 1};
    run_swarm(context, {Topology::kGlobal, 1000, 3});
    const ColonyOptions colony{1000, 3, 100, 0.05, 1, 1, std::vector<double>(shape.n_features, 1)};
    run_antminer(context, colony);
    run_epiaco(context, colony, 0.3);
    run_antepiseeker(context, {colony, 6, 3, 10, 10});
    results.push_back(refit_shortlist(context, ranking.sets(), {Test::kInteraction, 20}).sets);
  }
  expect(results[0] == results[1], "adjusted searches on several threads", kKernel128, shape);
}

void check_coding_of_calls(Executor& executor) {
  const Shape shape{5000, 3, 0, 0};
  const std::vector<std::string_view> lines(shape.n_samples, "id 0 0.981234 a_long_word");
  std::vector<std::int32_t> codes(shape.n_samples * shape.n_features);
  const CallCodes coded =
      code_calls(lines, {' ', 1, shape.n_features, false, 0, true, {}}, codes.data(), executor);
  expect(coded.texts.size() == 3 && coded.texts[codes[shape.n_samples] - 1] == "0.9815",
         "the coding of calls", kKernel128, shape);
}

}  // namespace

int main() {
  ThreadExecutor executor(2);
  const Shape shapes[] = {{65, 140, 2, 0},    {257, 60, 2, 0.05}, {7000, 20, 2, 0},
                          {300, 18, 3, 0.02}, {1500, 18, 3, 0},   {400, 10, 4, 0}};
  for (const Shape& shape : shapes) {
    check_scans(shape, executor);
    check_rounded_families(shape, executor);
  }
  check_threads_change_nothing();
  check_coding_of_calls(executor);
  std::printf("Core on %s: %d checks, %d failures\n", usable_kernels().front()->name, n_checks,
              n_failures);
  return n_failures == 0 ? 0 : 1;
}
