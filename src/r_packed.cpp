#include <Rcpp/Lightest>
#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "r_convert.h"
#include "r_executor.h"

using namespace swarmomics;

namespace {

/// Copies chosen samples of one feature after another.
class SampleSelection {
 public:
  SampleSelection(const Rcpp::IntegerVector& which, std::size_t n_samples)
      : size_(which.size()), n_samples_(n_samples), is_everyone_(size_ == n_samples) {
    std::size_t place = 0;
    for (const std::uint32_t row : as_indices(which, n_samples)) {
      is_everyone_ = is_everyone_ && row == place++;
      const bool goes_on = !runs_.empty() && runs_.back().first + runs_.back().size == row &&
                           runs_.back().size < kLongestRun;
      if (!goes_on) runs_.push_back({row, 0});
      ++runs_.back().size;
    }
  }

  std::size_t size() const { return size_; }
  bool is_everyone() const { return is_everyone_; }

  void copy(const std::uint8_t* feature, std::uint8_t* to) const {
    if (is_everyone_) {
      std::copy_n(feature, packed_bytes(n_samples_), to);
      return;
    }
    const PackedFeatures from{feature, n_samples_, 1};
    std::uint64_t waiting = 0;
    std::size_t n_bits = 0;
    for (const Run run : runs_) {
      const std::uint64_t codes = from.word(0, run.first / 4) >> (run.first % 4 * 2);
      waiting |= (codes & ~(~std::uint64_t{0} << (2 * run.size))) << n_bits;
      for (n_bits += std::size_t{2} * run.size; n_bits >= 8; n_bits -= 8, waiting >>= 8)
        *to++ = static_cast<std::uint8_t>(waiting);
    }
    if (n_bits > 0) *to = static_cast<std::uint8_t>(waiting);
  }

 private:
  /// Neighbours move together, as many as fit one word wherever they start in a byte.
  struct Run {
    std::uint32_t first;
    std::uint32_t size;
  };
  static constexpr std::uint32_t kLongestRun = 28;

  std::vector<Run> runs_;
  std::size_t size_;
  std::size_t n_samples_;
  bool is_everyone_;
};

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix unpack_cpp(const Rcpp::RawMatrix& bytes, int n_samples) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  Rcpp::IntegerMatrix levels = Rcpp::no_init(n_samples, bytes.ncol());
  const int values[] = {0, 1, 2, NA_INTEGER};
  int* out = levels.begin();
  for (std::size_t feature = 0; feature < packed.n_features; ++feature) {
    if (feature % 256 == 255) check_interrupt();
    for (std::size_t sample = 0; sample < packed.n_samples; ++sample) {
      *out++ = values[packed.level(feature, sample)];
    }
  }
  return levels;
}

// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix subset_packed_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                                  const Rcpp::IntegerVector& samples,
                                  const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const SampleSelection selection(samples, packed.n_samples);
  const std::vector<Feature> columns = as_indices(features, packed.n_features);
  Rcpp::RawMatrix subset = new_packed(selection.size(), columns.size());
  std::uint8_t* out = subset.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t i) {
    selection.copy(packed.feature(columns[i]), out + i * packed_bytes(selection.size()));
  });
  return subset;
}

/// The samples of `top`, then those of `bottom`.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix stack_packed_cpp(const Rcpp::RawMatrix& top, int n_top,
                                 const Rcpp::RawMatrix& bottom, int n_bottom,
                                 const Rcpp::List& host) {
  const PackedFeatures first = as_packed(top, n_top);
  const PackedFeatures second = as_packed(bottom, n_bottom);
  if (first.n_features != second.n_features) throw std::invalid_argument("The features differ.");
  const std::size_t n_samples = first.n_samples + second.n_samples;
  Rcpp::RawMatrix stacked = new_packed(n_samples, first.n_features);
  std::uint8_t* out = stacked.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, first.n_features, [&](std::size_t i) {
    const auto level_of = [&](std::size_t row) {
      return row < first.n_samples ? first.level(i, row) : second.level(i, row - first.n_samples);
    };
    pack_feature(n_samples, level_of, out + i * packed_bytes(n_samples));
  });
  return stacked;
}

/// The same subset of a .bed file, whose size is `shape` samples by SNPs.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix read_bed_cpp(const std::string& path, const std::vector<int>& shape,
                             const Rcpp::IntegerVector& samples,
                             const Rcpp::IntegerVector& features, const Rcpp::List& host) {
  constexpr std::size_t kHeaderBytes = 3;
  constexpr std::size_t kBytesPerRead = std::size_t{1} << 18;
  const SampleSelection selection(samples, shape.at(0));
  const std::vector<Feature> columns = as_indices(features, shape.at(1));
  const std::size_t n_bytes = packed_bytes(shape.at(0));
  Rcpp::RawMatrix subset = new_packed(selection.size(), columns.size());
  std::vector<std::uint8_t> buffer(kBytesPerRead + n_bytes);
  std::ifstream file(path, std::ios::binary);
  RExecutor executor(host);
  executor.begin(columns.size());
  for (std::size_t first = 0, run = 0; first < columns.size(); first += run) {
    run = 1;
    while (first + run < columns.size() && columns[first + run] == columns[first] + run &&
           run * n_bytes < kBytesPerRead) {
      ++run;
    }
    file.seekg(static_cast<std::streamoff>(kHeaderBytes + columns[first] * n_bytes));
    std::uint8_t* out = subset.begin() + first * packed_bytes(selection.size());
    file.read(reinterpret_cast<char*>(selection.is_everyone() ? out : buffer.data()),
              static_cast<std::streamsize>(run * n_bytes));
    if (!file) throw std::runtime_error("The file cannot be read to its end.");
    for (std::size_t i = 0; !selection.is_everyone() && i < run; ++i) {
      selection.copy(buffer.data() + i * n_bytes, out + i * packed_bytes(selection.size()));
    }
    executor.advance(run);
    executor.poll();
  }
  return subset;
}

// [[Rcpp::export(rng = false)]]
bool covers_same_samples_cpp(const Rcpp::RawMatrix& bytes, int n_samples,
                             const Rcpp::IntegerVector& samples,
                             const Rcpp::IntegerVector& features) {
  const PackedFeatures packed = as_packed(bytes, n_samples);
  const std::vector<std::uint32_t> rows = as_indices(samples, packed.n_samples);
  const std::vector<std::uint32_t> columns = as_indices(features, packed.n_features);
  for (const std::uint32_t column : columns) {
    for (const std::uint32_t row : rows) {
      const bool is_missing = packed.level(column, row) == kMissing;
      if (is_missing != (packed.level(columns.front(), row) == kMissing)) return false;
    }
  }
  return true;
}
