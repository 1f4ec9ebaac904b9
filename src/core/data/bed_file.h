#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "core/data/feature_set.h"
#include "core/data/sample_selection.h"

namespace swarmomics {

/// The samples at some `rows` of PLINK's .bed, which has `n_samples` in all.
class BedFile {
 public:
  BedFile(const std::string& path, std::size_t n_samples, const std::vector<std::uint32_t>& rows);

  /// As many as take a megabyte or so.
  std::size_t snps_per_read() const { return divide_up(std::size_t{1} << 20, n_bytes_ + 1); }

  /// Packs `size` of the `columns` one after another. Throws if the file ends before.
  void read(const Feature* columns, std::size_t size, std::uint8_t* to);

 private:
  std::ifstream file_;
  std::size_t n_bytes_;
  SampleSelection selection_;
  std::vector<std::uint8_t> buffer_;
};

}  // namespace swarmomics
