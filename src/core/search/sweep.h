#pragma once

#include <cstddef>
#include <cstdint>

#include "core/search/colony.h"

namespace swarmomics {

struct SweepOptions {
  ColonyOptions colony;  // Its `iterations` are not used.
  std::uint64_t evaluations = 0;
  std::size_t seeds = 100000;  // The best sets of each lower order that are extended.
};

/// IEACO in which an ant draws all but one locus, and tiles try every last one. It starts from the
/// best pairs, extended one locus at a time, and improves its best sets one member at a time.
ColonyResult run_sweep(const SearchContext& context, const SweepOptions& options);

}  // namespace swarmomics
