#pragma once

#include <cstddef>
#include <vector>

#include "core/data/bit_planes.h"
#include "core/search/search_space.h"

namespace swarmomics {

/// The features in scanning order. Every set of the space is, in exactly one way, a lead followed
/// by later features from `first_partner` on.
struct Lineup {
  Lineup(const BitPlanes& planes, const SearchSpace& space);

  /// The first place that can follow `place` in a set.
  std::size_t after(std::size_t place) const {
    return place < first_partner ? first_partner : place + 1;
  }

  std::vector<Feature> features;
  std::size_t n_leads;
  std::size_t first_partner;
};

}  // namespace swarmomics
