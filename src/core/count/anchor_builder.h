#pragma once

#include <cstdint>
#include <vector>

#include "core/count/kernel.h"

namespace swarmomics {

/// Appends the list of a block's samples that are in both masks, and returns their number. `free`
/// needs room for them and for `kListSlack` more, and moves past them.
std::size_t append_list(const Kernel& kernel, const std::uint64_t* first,
                        const std::uint64_t* second, const Block& block, RowOffset*& free,
                        std::vector<RowList>& lists);

constexpr std::size_t kListSlack = 8;

/// Fills anchors, reusing their memory and its own. Use one in each thread.
class AnchorBuilder {
 public:
  AnchorBuilder(const BitPlanes& planes, const Kernel& kernel)
      : planes_(&planes), kernel_(&kernel) {}

  /// A wide feature can be an anchor only alone.
  void build(const FeatureSet& members, Anchor& anchor);

  /// `base` must be the anchor that was built last.
  void extend(const Anchor& base, Feature feature, Anchor& anchor);

  /// For the anchor that was built last: a mask of the samples in each cell, one after another, and
  /// then one of those that lack a member.
  const std::vector<std::uint64_t>& masks() const { return masks_; }

 private:
  RowOffset* reset(Anchor& anchor) const;
  void mask_cells(const FeatureSet& members, std::size_t n_cells);
  void split_cells(const FeatureSet& members, std::uint64_t* lacking);

  const BitPlanes* planes_;
  const Kernel* kernel_;
  std::vector<std::uint64_t> masks_;
  std::vector<std::uint64_t> feature_masks_;
};

}  // namespace swarmomics
