#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "data/array.hpp"
#include "games/game.hpp"

namespace shapcert::tables {

struct FeatureName {
  std::string text;
  bool is_category = false;
};

/// The features of some rows, column by column. Numbers are finite.
struct Features {
  std::size_t rows = 0;
  std::vector<std::vector<double>> numbers = {};
  std::vector<std::vector<int>> categories = {};  ///< A code stands for a one-hot vector.
  std::vector<Written> written = {};  ///< Empty, or for each column of `numbers` what it rounds.
  std::optional<Array> array = {};    ///< In place of `numbers`.
  std::vector<FeatureName> names =
      {};  ///< In the table's order. Without them, columns count from 0.

  /// The listed rows, in the listed order.
  [[nodiscard]] Features select(const std::vector<std::size_t>& wanted) const;

  [[nodiscard]] std::size_t numeric_columns() const {
    return array ? array->columns : numbers.size();
  }
  [[nodiscard]] bool is_written(std::size_t column) const {
    return !written.empty() && !written[column].cells.empty();
  }
  /// As a Wide it is exact, unless the column is written.
  template <class Number = Wide>
  [[nodiscard]] Number binary(std::size_t row, std::size_t column) const {
    return array ? array->at<Number>(row, column) : numbers[column][row];
  }
  [[nodiscard]] CellNumber cell(std::size_t row, std::size_t column) const {
    return is_written(column) ? written[column].cells[row] : CellNumber::of(binary(row, column));
  }
  [[nodiscard]] Rational exact(std::size_t row, std::size_t column) const;
  /// Fills x into these rows of a column of `numbers`.
  void assign(const std::vector<std::size_t>& places, std::size_t column, const Rational& x);
};

/// Training rows, or queries. Each list is empty or has one entry a row.
struct Samples {
  Features features = {};
  std::vector<Values> targets = {};       ///< For regression: a list for each output.
  std::vector<games::Label> labels = {};  ///< For the other games.
  std::vector<int> bins = {};
  std::vector<long> groups = {};            ///< Providers, numbered from 0.
  std::vector<std::size_t> file_rows = {};  ///< Data rows of the file, from 0.
  Values query_weights = {};  ///< None below 0. Training rows have them only with no test set.

  [[nodiscard]] std::size_t size() const { return features.rows; }
};

/// Each query's neighbours as another program found them, nearest first.
struct Graph {
  std::vector<std::size_t> starts = {};  ///< Of each query's entries, and then their end.
  std::vector<std::uint32_t> rows = {};
  std::vector<double> distances = {};
};

struct Dataset {
  Samples train = {};
  Samples test = {};
  std::vector<std::string> class_names = {};  ///< By label; empty for regression.
  std::vector<std::string> group_names = {};
  std::vector<std::string> notes = {};  ///< What the user should know of how the tables were read.
  /// With no test set `test` is `train` again, but may lack its features, and a row does not play
  /// in its own game.
  bool has_test_set = true;
  std::optional<Graph> graph = {};  ///< In place of features.

  /// How many targets a row has. A query has a game for each.
  [[nodiscard]] std::size_t outputs() const {
    return std::max<std::size_t>(1, train.targets.size());
  }
  /// How many training rows each provider has.
  [[nodiscard]] std::vector<std::size_t> group_sizes() const {
    std::vector<std::size_t> sizes(group_names.size());
    for (const long group : train.groups) ++sizes[group];
    return sizes;
  }
};

}  // namespace shapcert::tables
