#pragma once

#include <array>
#include <vector>

#include "core/data/feature_set.h"
#include "core/data/packed.h"
#include "core/executor.h"

namespace swarmomics {

/// A SNP, with the number that each of its levels stands for. Missing calls stand for 0.
struct ScaledSnp {
  Feature column;
  std::array<double, kLevels> values;
};

constexpr std::size_t kVectorsPerProduct = 16;

/// One sample's entries in the vectors of a product.
using SampleVectors = std::array<double, kVectorsPerProduct>;

/// X X' V, where X has a column for each SNP, without unpacking X. The same on any threads.
std::vector<SampleVectors> multiply_by_relationship(const PackedFeatures& packed,
                                                    const std::vector<ScaledSnp>& snps,
                                                    const std::vector<SampleVectors>& vectors,
                                                    Executor& executor);

}  // namespace swarmomics
