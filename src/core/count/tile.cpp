#include "core/count/tile.h"

namespace swarmomics {

Tile::Tile(const BitPlanes& planes, const Feature* partners, std::size_t size, std::size_t lanes,
           const Summarise& summarise)
    : TileRows(planes.layout().blocks(), counted_levels(planes), size, lanes,
               [&](std::size_t position, std::size_t plane, std::size_t word) {
                 return planes.samples_at(partners[position], plane + 1, word);
               }),
      capacity_(kPartnersPerLane * lanes),
      values_((PartnerSummary().size() + n_planes() * kChannels) * capacity_) {
  for (std::size_t position = 0; position < size; ++position) {
    std::size_t place = position;
    for (const float part : summarise(partners[position])) {
      values_.data()[place] = part;
      place += capacity_;
    }
    for (std::size_t plane = 0; plane < n_planes(); ++plane) {
      for (const double sum : planes.weights_at(partners[position], plane + 1).sums) {
        values_.data()[place] = static_cast<float>(sum);
        place += capacity_;
      }
    }
  }
}

}  // namespace swarmomics
