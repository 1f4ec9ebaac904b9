// Reads the columns of R's data frames and matrices into packed form.

#include <Rcpp/Lightest>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "core/data/binning.h"
#include "core/data/value_index.h"
#include "r_convert.h"
#include "r_executor.h"

using namespace swarmomics;

namespace {

/// One column of a list or a matrix. Threads may read its values.
class Column {
 public:
  Column(SEXP table, std::size_t index, std::size_t n_rows)
      : vector_(TYPEOF(table) == VECSXP ? VECTOR_ELT(table, static_cast<R_xlen_t>(index)) : table),
        type_(TYPEOF(vector_)) {
    const std::size_t start = TYPEOF(table) == VECSXP ? 0 : index * n_rows;
    if (static_cast<std::size_t>(Rf_xlength(vector_)) < start + n_rows) {
      throw std::length_error("A column is shorter than its table.");
    }
    if (type_ == INTSXP || type_ == LGLSXP) {
      integers_ = INTEGER(vector_) + start;
    } else if (type_ == REALSXP) {
      doubles_ = REAL(vector_) + start;
    } else if (type_ == STRSXP) {
      strings_ = STRING_PTR_RO(vector_) + start;
    } else {
      throw std::invalid_argument("A column holds neither numbers nor text.");
    }
  }

  /// Calls `use` with a function from a row to 64 bits that identify its value.
  template <typename Use>
  void with_keys(Use use) const {
    const auto keys_of = [](const auto* values) {
      return [values](std::size_t row) {
        std::uint64_t key = 0;
        std::memcpy(&key, values + row, sizeof(decltype(*values)));
        return key;
      };
    };
    if (type_ == REALSXP) return use(keys_of(doubles_));
    if (type_ == STRSXP) return use(keys_of(strings_));  // R keeps one copy of each string.
    use(keys_of(integers_));
  }

  double number(std::size_t row) const {
    if (type_ == REALSXP) return doubles_[row];
    return type_ == STRSXP || integers_[row] == NA_INTEGER ? std::nan("") : integers_[row];
  }

  /// Main thread only.
  SEXP text(std::size_t row) const {
    if (type_ == STRSXP) return strings_[row];
    if (std::isnan(number(row))) return NA_STRING;
    if (type_ == LGLSXP) return Rf_mkChar(integers_[row] != 0 ? "TRUE" : "FALSE");
    if (Rf_isFactor(vector_) == TRUE) {
      return Rcpp::CharacterVector(Rf_getAttrib(vector_, R_LevelsSymbol)).at(integers_[row] - 1);
    }
    std::array<char, 32> digits{};
    const int size = std::snprintf(digits.data(), digits.size(), "%.15g", number(row) + 0.0);
    return Rf_mkCharLen(digits.data(), size);
  }

 private:
  SEXP vector_;
  int type_;
  const int* integers_ = nullptr;
  const double* doubles_ = nullptr;
  const SEXP* strings_ = nullptr;
};

std::vector<Column> as_columns(SEXP table, const Rcpp::IntegerVector& which, int n_rows) {
  const auto n_columns = TYPEOF(table) == VECSXP ? Rf_xlength(table) : Rf_ncols(table);
  std::vector<Column> columns;
  for (const std::size_t index : as_indices(which, n_columns)) {
    columns.emplace_back(table, index, n_rows);
  }
  return columns;
}

struct Tally {
  int column;
  int first_row;
  int count;
};

}  // namespace

/// A row for each distinct value of each column, in order of appearance. One last row stands for
/// all the values that did not fit the index.
// [[Rcpp::export(rng = false)]]
Rcpp::List tally_values_cpp(SEXP table, const Rcpp::IntegerVector& which, int n_rows,
                            const Rcpp::List& host) {
  const std::vector<Column> columns = as_columns(table, which, n_rows);
  std::vector<std::vector<Tally>> by_column(columns.size());
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t column) {
    ValueIndex index;
    std::array<Tally, ValueIndex::kCapacity + 1> tallies{};
    columns[column].with_keys([&](auto key_of) {
      for (int row = 0; row < n_rows; ++row) {
        Tally& tally = tallies[index.find_or_add(key_of(row))];
        if (tally.count++ == 0) tally = {static_cast<int>(column) + 1, row + 1, 1};
      }
    });
    for (const Tally& tally : tallies) {
      if (tally.count > 0) by_column[column].push_back(tally);
    }
  });

  std::vector<Tally> tallies;
  for (const auto& some : by_column) tallies.insert(tallies.end(), some.begin(), some.end());
  const Rcpp::CharacterVector text(tallies.size());
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    SET_STRING_ELT(text, static_cast<R_xlen_t>(i),
                   columns[tallies[i].column - 1].text(tallies[i].first_row - 1));
  }
  return named_list({{"column", column_of<Rcpp::IntegerVector>(tallies, &Tally::column)},
                     {"first_row", column_of<Rcpp::IntegerVector>(tallies, &Tally::first_row)},
                     {"count", column_of<Rcpp::IntegerVector>(tallies, &Tally::count)},
                     {"text", text}});
}

/// `levels` follows the rows of `tally_values_cpp()`, and `starts` gives each column's first.
// [[Rcpp::export(rng = false)]]
Rcpp::RawMatrix pack_values_cpp(SEXP table, const Rcpp::IntegerVector& which, int n_rows,
                                const std::vector<int>& levels, const Rcpp::IntegerVector& starts,
                                const Rcpp::List& host) {
  const std::vector<Column> columns = as_columns(table, which, n_rows);
  const std::vector<std::uint32_t> firsts = as_indices(starts, levels.size());
  const std::size_t n_bytes = packed_bytes(n_rows);
  Rcpp::RawMatrix packed = Rcpp::no_init(static_cast<int>(n_bytes), static_cast<int>(which.size()));
  std::uint8_t* bytes = packed.begin();
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t column) {
    ValueIndex index;
    std::array<Level, ValueIndex::kCapacity + 1> level_of{};
    for (std::size_t i = 0; i < level_of.size() && firsts.at(column) + i < levels.size(); ++i) {
      level_of[i] = static_cast<Level>(levels[firsts[column] + i] & kMissing);
    }
    columns[column].with_keys([&](auto key_of) {
      pack_feature(
          n_rows, [&](std::size_t row) { return level_of[index.find_or_add(key_of(row))]; },
          bytes + column * n_bytes);
    });
  });
  return packed;
}

/// Sample i of the result is row `rows[i]` of the matrix, or missing where that is NA.
// [[Rcpp::export(rng = false)]]
Rcpp::List bin_and_pack_cpp(SEXP matrix, const Rcpp::IntegerVector& which,
                            const std::vector<int>& rows, const Rcpp::List& host) {
  const int n_rows = Rf_nrows(matrix);
  const std::vector<Column> columns = as_columns(matrix, which, n_rows);
  const std::size_t n_bytes = packed_bytes(rows.size());
  Rcpp::RawMatrix packed = Rcpp::no_init(static_cast<int>(n_bytes), static_cast<int>(which.size()));
  std::uint8_t* bytes = packed.begin();
  std::vector<int> n_levels(columns.size());
  RExecutor executor(host);
  for_each_in_chunks(executor, columns.size(), [&](std::size_t column) {
    std::vector<double> values(rows.size(), std::nan(""));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (rows[i] >= 1 && rows[i] <= n_rows) values[i] = columns[column].number(rows[i] - 1);
    }
    const Bins bins(values);
    std::array<int, kLevels + 1> counts{};
    const auto level_of = [&](std::size_t i) {
      const Level level = bins.level(values[i]);
      ++counts[level];
      return level;
    };
    pack_feature(rows.size(), level_of, bytes + column * n_bytes);
    n_levels[column] = (counts[0] > 0) + (counts[1] > 0) + (counts[2] > 0);
  });
  return named_list({{"packed", packed}, {"n_levels", Rcpp::wrap(n_levels)}});
}
