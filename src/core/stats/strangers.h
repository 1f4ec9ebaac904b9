#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/count/aligned.h"
#include "core/count/kernel.h"
#include "core/data/sample_bits.h"

namespace swarmomics {

/// Rules out the pairs of samples that are opposite homozygotes too often to be relatives, which is
/// nearly all. It counts as scans do: one sample's homozygous calls pick rows of a tile of others.
class StrangerScreen {
 public:
  /// `bits` and `kernel` must outlive it.
  StrangerScreen(const SampleBits& bits, const Kernel& kernel, Executor& executor);

  /// For each sample from `first` to `end`, the earlier ones that may have a kinship of `least`.
  std::vector<std::vector<std::uint32_t>> candidates(std::size_t first, std::size_t end,
                                                     double least) const;

 private:
  std::size_t tile_size() const { return kPartnersPerLane * kernel_.lanes; }
  void fill_tile(std::size_t tile);
  std::uint16_t most_opposite(std::size_t sample, double least) const;

  const SampleBits& bits_;
  const Kernel& kernel_;
  std::size_t n_words_;  // Of the SNPs that it uses, which fit one block.
  std::vector<AlignedArray<std::uint32_t>> tiles_;
};

}  // namespace swarmomics
