#include "core/search/swarm_network.h"

#include <algorithm>
#include <numeric>

namespace swarmomics {

SwarmNetwork::SwarmNetwork(std::size_t n_particles)
    : outsiders_(n_particles), neighbours_(n_particles) {
  std::iota(outsiders_.begin(), outsiders_.end(), 0);
}

void SwarmNetwork::admit(const std::vector<double>& fitness, std::size_t n_links,
                         std::size_t step) {
  const auto is_fitter = [&](std::uint32_t a, std::uint32_t b) {
    return fitness[a] != fitness[b] ? fitness[a] > fitness[b] : a < b;
  };
  const auto fittest = std::min_element(outsiders_.begin(), outsiders_.end(), is_fitter);
  const std::uint32_t newcomer = *fittest;
  outsiders_.erase(fittest);

  std::vector<std::uint32_t>& chosen = neighbours_[newcomer];
  chosen.resize(std::min(n_links, members_.size()));
  std::partial_sort_copy(members_.begin(), members_.end(), chosen.begin(), chosen.end(), is_fitter);
  for (const std::uint32_t member : chosen) {
    neighbours_[member].push_back(newcomer);
    links_.push_back({newcomer, member, step});
  }
  members_.push_back(newcomer);
}

}  // namespace swarmomics
