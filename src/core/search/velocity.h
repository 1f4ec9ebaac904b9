#pragma once

#include <cmath>
#include <cstddef>

namespace swarmomics {

/// One coordinate of a particle.
struct Motion {
  double position;
  double velocity;
  double own_best;
};

/// The DSFPSO paper's velocity updates, for one coordinate. `random.uniform()` is in [0, 1).
class VelocityRules {
 public:
  /// The constricted rules need c1 + c2 > 4 (Eq. 7).
  VelocityRules(double c1, double c2)
      : c1_(c1),
        c2_(c2),
        phi_(c1 + c2),
        constriction_(2 / std::abs(2 - phi_ - std::sqrt(std::abs(phi_ * phi_ - 4 * phi_)))) {}

  /// Eq. 6.
  double constriction() const { return constriction_; }

  /// Eq. 1: towards the particle's own best and the swarm's.
  template <typename Uniform>
  double global(const Motion& motion, double swarm_best, double inertia, Uniform& random) const {
    return inertia * motion.velocity + pull(motion, swarm_best, random);
  }

  /// Eq. 9, second case: towards its own best and its best neighbour's.
  template <typename Uniform>
  double best_neighbour(const Motion& motion, double neighbour_best, Uniform& random) const {
    return constriction_ * (motion.velocity + pull(motion, neighbour_best, random));
  }

  /// Eq. 9, first case: towards `best_of(j)` for each of its neighbours.
  template <typename BestOf, typename Uniform>
  double fully_informed(const Motion& motion, std::size_t n_neighbours, BestOf best_of,
                        Uniform& random) const {
    double sum = 0;
    for (std::size_t j = 0; j < n_neighbours; ++j) {
      sum += random.uniform() * (best_of(j) - motion.position);
    }
    return constriction_ * (motion.velocity + phi_ * sum / static_cast<int>(n_neighbours));
  }

 private:
  template <typename Uniform>
  double pull(const Motion& motion, double other_best, Uniform& random) const {
    // Two statements fix the order of the draws.
    const double own = c1_ * random.uniform() * (motion.own_best - motion.position);
    return own + c2_ * random.uniform() * (other_best - motion.position);
  }

  double c1_;
  double c2_;
  double phi_;
  double constriction_;
};

}  // namespace swarmomics
