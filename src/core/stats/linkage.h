#pragma once

#include <cstddef>
#include <vector>

#include "core/count/kernel.h"

namespace swarmomics {

/// The pairs (i, j) with i < j, `first_partner` <= j and j < `ends[i]`.
struct LinkageWindows {
  std::vector<Feature> ends;
  std::size_t first_partner = 0;
};

/// The pairs within `windows` whose allele counts have a squared correlation of at least
/// `least_r2`, over the samples that have both. In ascending order.
std::vector<FeatureSet> find_linked_pairs(const BitPlanes& planes, const LinkageWindows& windows,
                                          double least_r2, const Kernel& kernel,
                                          Executor& executor);

}  // namespace swarmomics
