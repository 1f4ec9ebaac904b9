#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace swarmomics {

/// A sample in the analysis.
struct Sample {
  std::uint32_t row;  // Its position in the packed features.
  bool is_case;
  std::uint32_t profile = 0;  // Its row of covariates.
  double weight = 1;          // What it adds to a count table.
};

/// Samples of one class and one weight, which can therefore be counted together.
struct Block {
  std::size_t first_sample;
  std::size_t n_samples;
  std::size_t first_word;
  std::size_t n_words;
  bool is_case;
  double weight;
};

/// The samples in blocks, controls first. Each block starts on a new 64-bit word.
class SampleLayout {
 public:
  /// Keeps a block's counts within 12 bits, and its rows of a tile within the second-level cache.
  static constexpr std::size_t kMaxBlockSamples = 4032;

  explicit SampleLayout(std::vector<Sample> samples);

  const std::vector<Sample>& samples() const { return samples_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::size_t n_words() const { return n_words_; }

  /// The summed weights of the cases over those of the controls, or 1 if there is only one class.
  double odds() const { return odds_; }

 private:
  std::vector<Sample> samples_;
  std::vector<Block> blocks_;
  std::size_t n_words_ = 0;
  double odds_;
};

}  // namespace swarmomics
