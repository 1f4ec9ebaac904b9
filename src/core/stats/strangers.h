#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/kernel.h"
#include "core/data/sample_bits.h"

namespace swarmomics {

/// Rules out the pairs of samples that are opposite homozygotes too often to be relatives, which is
/// nearly all. It counts as scans do: one sample's homozygous calls pick rows of a tile of others.
class StrangerScreen {
 public:
  /// Relatives have a kinship of `least`. `bits` and `kernel` must outlive it.
  StrangerScreen(const SampleBits& bits, double least, const Kernel& kernel, Executor& executor);

  /// For each sample from `first` to `end`, the earlier ones that may be its relatives.
  std::vector<std::vector<std::uint32_t>> candidates(std::size_t first, std::size_t end) const;

 private:
  std::size_t plane_size() const { return kPartnersPerLane * kernel_.lanes; }
  std::uint16_t most_opposite(std::size_t sample, double least) const;

  const SampleBits& bits_;
  const Kernel& kernel_;
  std::size_t n_words_;          // Of the SNPs that it uses, which fit one block.
  Block block_;                  // A row for each SNP's zeros, and then one for each SNP's twos.
  std::vector<TileRows> tiles_;  // Each plane is a run of samples.
  std::vector<std::uint16_t> most_;
};

}  // namespace swarmomics
