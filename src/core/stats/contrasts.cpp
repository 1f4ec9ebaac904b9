#include "core/stats/contrasts.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/stats/dot.h"

namespace swarmomics {
namespace {

/// Contrast `index` of a full table: a product over members of one level minus level 0.
void write_full_contrast(const CountTable& table, std::size_t index, double* weights) {
  std::array<std::size_t, kMaxOrder> levels{};
  for (std::size_t member = 0; member < table.order; ++member, index /= table.n_levels - 1) {
    levels[member] = 1 + index % (table.n_levels - 1);
  }
  for (std::size_t corner = 0; corner < (std::size_t{1} << table.order); ++corner) {
    std::size_t cell = 0;
    double sign = 1;
    for (std::size_t member = 0; member < table.order; ++member) {
      const bool is_baseline = ((corner >> member) & 1) == 0;
      cell = cell * table.n_levels + (is_baseline ? 0 : levels[member]);
      if (is_baseline) sign = -sign;
    }
    weights[cell] = sign;
  }
}

/// Combines the contrasts so that none uses `cell`, which costs at most one of them.
void eliminate_cell(std::vector<double>& weights, std::size_t n_cells, std::size_t cell) {
  constexpr double kZero = 1e-9;
  double* pivot = nullptr;
  double largest = kZero;
  for (std::size_t start = 0; start < weights.size(); start += n_cells) {
    if (std::abs(weights[start + cell]) > largest) {
      pivot = &weights[start];
      largest = std::abs(pivot[cell]);
    }
  }
  if (pivot == nullptr) return;
  const std::size_t last = weights.size() - n_cells;
  if (pivot != &weights[last]) std::swap_ranges(pivot, pivot + n_cells, &weights[last]);
  for (std::size_t start = 0; start < last; start += n_cells) {
    if (std::abs(weights[start + cell]) <= kZero) continue;
    const double factor = weights[start + cell] / weights[last + cell];
    add_multiple(-factor, &weights[last], &weights[start], n_cells);
  }
  weights.resize(last);
}

/// Pools the cells that share a key below `n_keys`. Groups follow the order of their keys.
template <typename KeyOf>
void pool_cells(const CountTable& table, std::size_t n_keys, KeyOf key_of, Contrasts& model) {
  model.weights.clear();
  model.cells.assign(n_keys, Cell{});
  for (std::size_t i = 0; i < table.cells.size(); ++i) model.cells[key_of(i)].add(table.cells[i]);
  std::array<std::uint16_t, kMaxCells> group_of_key;
  std::uint16_t n_groups = 0;
  for (std::size_t key = 0; key < n_keys; ++key) {
    const bool is_occupied = !model.cells[key].is_empty();
    group_of_key[key] = is_occupied ? n_groups : 0;
    if (is_occupied) model.cells[n_groups++] = model.cells[key];
  }
  model.cells.resize(n_groups);
  model.group_of_cell.resize(table.cells.size());
  for (std::size_t i = 0; i < table.cells.size(); ++i)
    model.group_of_cell[i] = group_of_key[key_of(i)];
}

/// Shortens each contrast from `size` weights to those that are kept.
template <typename IsKept>
void keep_weights(std::vector<double>& weights, std::size_t size, IsKept is_kept) {
  std::array<std::uint16_t, kMaxCells> places;
  std::size_t n_places = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (is_kept(i)) places[n_places++] = static_cast<std::uint16_t>(i);
  }
  std::size_t n_kept = 0;
  for (std::size_t start = 0; start < weights.size(); start += size) {
    for (std::size_t i = 0; i < n_places; ++i) weights[n_kept++] = weights[start + places[i]];
  }
  weights.resize(n_kept);
}

}  // namespace

void keep_all_cells(const CountTable& table, Contrasts& model) {
  pool_cells(
      table, table.cells.size(), [](std::size_t cell) { return cell; }, model);
}

void pool_all_cells(const CountTable& table, Contrasts& model) {
  pool_cells(
      table, 1, [](std::size_t) { return 0; }, model);
}

void pool_over_member(const CountTable& table, std::size_t member, Contrasts& model) {
  const std::size_t stride = table.stride(member);
  const auto others = [&](std::size_t cell) {
    return cell / (stride * table.n_levels) * stride + cell % stride;
  };
  pool_cells(table, table.cells.size() / table.n_levels, others, model);
}

void find_trend_contrasts(const CountTable& table, const Pattern& pattern, Contrasts& model) {
  pool_cells(
      table, kHighestScore + 1, [&](std::size_t cell) { return pattern.score(cell); }, model);
  std::array<double, kHighestScore + 1> scores{};
  for (std::size_t cell = 0; cell < table.cells.size(); ++cell) {
    if (!table.cells[cell].is_empty()) scores[model.group_of_cell[cell]] = pattern.score(cell);
  }
  // Each later group lies on the line through the first two.
  const std::size_t n_groups = model.cells.size();
  for (std::size_t group = 2; group < n_groups; ++group) {
    model.weights.resize(model.weights.size() + n_groups);
    double* weights = &model.weights[(group - 2) * n_groups];
    weights[0] = scores[group] - scores[1];
    weights[1] = scores[0] - scores[group];
    weights[group] = scores[1] - scores[0];
  }
}

void project_out(double* vectors, std::size_t size, std::size_t n_directions,
                 std::size_t n_vectors) {
  for (std::size_t k = 0; k < n_directions; ++k) {
    const double* direction = vectors + k * size;
    const double inverse_length = 1 / dot(direction, direction, size);
    for (std::size_t later = k + 1; later < n_vectors; ++later) {
      double* vector = vectors + later * size;
      const double share = dot(direction, vector, size) * inverse_length;
      if (share == 0) continue;  // Contrasts often have no cell in common.
      add_multiple(-share, direction, vector, size);
    }
  }
}

void extend_basis(std::vector<double>& basis, std::size_t size) {
  double* last = &basis[basis.size() - size];
  const double before = dot(last, last, size);
  for (const double* direction = basis.data(); direction < last; direction += size)
    add_multiple(-dot(direction, last, size), direction, last, size);
  const double left = dot(last, last, size);
  if (!(left > 1e-10 * before)) return basis.resize(basis.size() - size);
  const double scale = 1 / std::sqrt(left);
  for (std::size_t i = 0; i < size; ++i) last[i] *= scale;
}

// Each contrast is solved for one group, so a direction is one other group and those few.
std::vector<double> free_directions(const Contrasts& model) {
  const std::size_t size = model.cells.size();
  std::vector<double> weights = model.weights;
  std::vector<std::size_t> solved;
  for (std::size_t start = 0; start < weights.size(); start += size) {
    double* contrast = &weights[start];
    const double* largest = std::max_element(
        contrast, contrast + size, [](double a, double b) { return std::abs(a) < std::abs(b); });
    const std::size_t group = solved.emplace_back(largest - contrast);
    const double pivot = *largest;
    for (std::size_t i = 0; i < size; ++i) contrast[i] /= pivot;
    for (std::size_t other = 0; other < weights.size(); other += size) {
      if (other != start && weights[other + group] != 0)
        add_multiple(-weights[other + group], contrast, &weights[other], size);
    }
  }
  std::vector<double> basis;
  for (std::size_t group = 0; group < size; ++group) {
    if (std::find(solved.begin(), solved.end(), group) != solved.end()) continue;
    const std::size_t start = basis.size();
    basis.resize(start + size);
    basis[start + group] = 1;
    for (std::size_t k = 0; k < solved.size(); ++k)
      basis[start + solved[k]] = -weights[k * size + group];
  }
  return basis;
}

void find_interaction_contrasts(const CountTable& table, Contrasts& model) {
  keep_all_cells(table, model);
  const std::size_t n_cells = table.cells.size();
  std::vector<double>& weights = model.weights;
  weights.assign(n_cells * cells_of_order(table.order, table.n_levels - 1), 0);
  for (std::size_t index = 0; index * n_cells < weights.size(); ++index) {
    write_full_contrast(table, index, &weights[index * n_cells]);
  }

  // From the last cell back: the rarest cells are in the fewest contrasts.
  for (std::size_t cell = n_cells; cell-- > 0;) {
    if (table.cells[cell].is_empty()) eliminate_cell(weights, n_cells, cell);
  }

  keep_weights(weights, n_cells, [&](std::size_t cell) { return !table.cells[cell].is_empty(); });
}

void drop_free_groups(Contrasts& model) {
  const std::size_t n_groups = model.cells.size();
  std::array<bool, kMaxCells> is_bound{};
  for (std::size_t start = 0; start < model.weights.size(); start += n_groups) {
    for (std::size_t i = 0; i < n_groups; ++i) is_bound[i] |= model.weights[start + i] != 0;
  }
  keep_weights(model.weights, n_groups, [&](std::size_t group) { return is_bound[group]; });
  std::size_t n_kept = 0;
  for (std::size_t i = 0; i < n_groups; ++i) {
    if (is_bound[i]) model.cells[n_kept++] = model.cells[i];
  }
  model.cells.resize(n_kept);
  model.group_of_cell.clear();
}

}  // namespace swarmomics
