#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace swarmomics {

struct Link {
  std::uint32_t newcomer;
  std::uint32_t member;
  std::size_t step;  // From 1; 0 for the link that founds the network.
};

/// DSFPSO's network, which grows by fitness rather than by degree.
class SwarmNetwork {
 public:
  explicit SwarmNetwork(std::size_t n_particles);

  /// Admits the fittest outsider, and links it to the `n_links` fittest members. Ties go to the
  /// particle with the lower number.
  void admit(const std::vector<double>& fitness, std::size_t n_links, std::size_t step);

  bool is_complete() const { return outsiders_.empty(); }
  const std::vector<Link>& links() const { return links_; }

  /// Empty for an outsider.
  const std::vector<std::uint32_t>& neighbours(std::size_t particle) const {
    return neighbours_[particle];
  }

 private:
  std::vector<std::uint32_t> outsiders_;
  std::vector<std::uint32_t> members_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<Link> links_;
};

}  // namespace swarmomics
