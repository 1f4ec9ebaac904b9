#include "core/quantitative/mixed_tester.h"

#include <algorithm>

#include "core/stats/cholesky.h"
#include "core/stats/dot.h"

namespace swarmomics {

MixedTester::MixedTester(const BitPlanes& planes, const Kernel& kernel, const Trait& trait,
                         const Rounding& rounding, const MixedModel& model)
    : MeansTester(planes, kernel, trait, rounding, false),
      model_(model),
      samples_(planes.layout().samples()),
      has_safeguards_(trait.has_safeguards) {}

// The intercept stands for the largest cell, which saves most of the work.
void MixedTester::load(const FeatureSet& set) {
  MeansTester::load(set);
  std::vector<std::size_t> sizes(n_cells() + 1);
  for (const std::uint16_t cell : cells()) ++sizes[cell];
  largest_cell_ = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
  used_cells_.clear();
  for (std::size_t cell = 0; cell < sizes.size(); ++cell) {
    if (sizes[cell] > 0 && cell != largest_cell_) used_cells_.push_back(cell);
  }
  turned_.set_size(model_.size(), used_cells_.size());
  std::vector<float> is_in_cell(model_.size());
  products_.set_size(turned_.n_cols, turned_.n_cols);
  for (std::size_t j = 0; j < turned_.n_cols; ++j) {
    for (std::size_t i = 0; i < samples_.size(); ++i)
      is_in_cell[samples_[i].index] = static_cast<float>(cells()[i] == used_cells_[j]);
    model_.turn(is_in_cell, turned_.colptr(j));
    for (std::size_t k = 0; k <= j; ++k)
      products_(j, k) = products_(k, j) = dot(turned_.colptr(j), turned_.colptr(k), model_.size());
  }
  use_trait(0);
}

void MixedTester::use_trait(std::size_t trait) {
  with_trait_.set_size(turned_.n_cols);
  for (std::size_t j = 0; j < turned_.n_cols; ++j)
    with_trait_[j] = dot(turned_.colptr(j), model_.traits[trait].data(), model_.size());
}

MeansTester::Fit MixedTester::fit_cells(const Contrasts& model) const {
  if (model.cells.empty() || used_cells_.empty()) return {0, 0};
  const std::vector<double> directions = free_directions(model);
  const std::size_t n_free = directions.size() / model.cells.size();
  // Every model can shift the cells with calls together, so the others need no direction.
  const auto value = [&](std::size_t direction, std::size_t cell) {
    return cell < n_cells() ? directions[direction * model.cells.size() + model.group_of_cell[cell]]
                            : 0;
  };
  arma::mat design(used_cells_.size(), n_free);
  for (std::size_t j = 0; j < n_free; ++j) {
    for (std::size_t i = 0; i < used_cells_.size(); ++i)
      design(i, j) = value(j, used_cells_[i]) - value(j, largest_cell_);
  }
  arma::vec right = design.t() * with_trait_;
  const arma::mat products = design.t() * products_ * design;
  Cholesky system;
  system.factor(
      n_free, [&](std::size_t j, std::size_t k) { return products(k, j); },
      [&](std::size_t) { return 1e-9 * static_cast<double>(model_.size()); });
  return {system.solve(right.memptr()), static_cast<int>(system.rank())};
}

SumsOfSquares MixedTester::compare(const Contrasts& larger, const Contrasts& smaller) {
  const Fit more = fit_cells(larger);
  const Fit less = fit_cells(smaller);
  // Where only a trait's extremes were genotyped, they vary more than the whole.
  const double excess = std::max(1.0, mean_square());
  // The cells of a small study can fit two classes perfectly, which must not leave a variance of 0.
  const auto total = static_cast<double>(model_.size());
  const double least_residual = has_safeguards_ ? 0.9 * (total - less.explained) : 0;
  return {(more.explained - less.explained) / (excess * inflation_),
          std::max(total - more.explained, least_residual), more.n_parameters - less.n_parameters,
          static_cast<int>(model_.size() - model_.rank()) - more.n_parameters};
}

TestResult MixedTester::interaction() {
  inflation_ = model_.inflation;
  const TestResult result = MeansTester::interaction();
  inflation_ = 1;
  return result;
}

TestResult MixedTester::rescaled() {
  TestResult weakest = interaction();
  for (std::size_t trait = 1; trait < model_.traits.size(); ++trait) {
    use_trait(trait);
    const TestResult result = interaction();
    if (result.log_p > weakest.log_p) weakest = result;
  }
  use_trait(0);
  return weakest;
}

}  // namespace swarmomics
