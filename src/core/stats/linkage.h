#pragma once

#include <cstddef>
#include <vector>

#include "core/count/kernel.h"

namespace swarmomics {

/// The pairs (i, j) with i < j < `window_ends[i]` whose allele counts have a squared correlation
/// of at least `least_r2`, over the samples that have both. In ascending order.
std::vector<FeatureSet> find_linked_pairs(const BitPlanes& planes,
                                          const std::vector<Feature>& window_ends, double least_r2,
                                          const Kernel& kernel, Executor& executor);

}  // namespace swarmomics
