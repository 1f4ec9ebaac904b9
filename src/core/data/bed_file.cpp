#include "core/data/bed_file.h"

#include <stdexcept>

namespace swarmomics {

BedFile::BedFile(const std::string& path, std::size_t n_samples,
                 const std::vector<std::uint32_t>& rows)
    : file_(path, std::ios::binary),
      n_bytes_(packed_bytes(n_samples)),
      selection_(rows, n_samples) {
  if (!selection_.is_everyone()) buffer_.resize(snps_per_read() * n_bytes_);
}

void BedFile::read(const Feature* columns, std::size_t size, std::uint8_t* to) {
  constexpr std::size_t kHeaderBytes = 3;
  const std::size_t n_kept = packed_bytes(selection_.size());
  for (std::size_t first = 0, run = 0; first < size; first += run) {
    run = 1;
    while (first + run < size && columns[first + run] == columns[first] + run &&
           run < snps_per_read()) {
      ++run;
    }
    std::uint8_t* out = to + first * n_kept;
    file_.seekg(static_cast<std::streamoff>(kHeaderBytes + columns[first] * n_bytes_));
    file_.read(reinterpret_cast<char*>(selection_.is_everyone() ? out : buffer_.data()),
               static_cast<std::streamsize>(run * n_bytes_));
    if (!file_) throw std::runtime_error("The file cannot be read to its end.");
    for (std::size_t i = 0; !selection_.is_everyone() && i < run; ++i)
      selection_.copy(buffer_.data() + i * n_bytes_, out + i * n_kept);
  }
}

}  // namespace swarmomics
