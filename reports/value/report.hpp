#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/classes.hpp"
#include "data/tables/columns/column.hpp"
#include "reports/common/provenance.hpp"
#include "valuation/results/order.hpp"
#include "valuation/results/result.hpp"
#include "valuation/verify/recorded.hpp"

namespace shapcert::reports {

using TableColumn = tables::Column::Part;

/// Where the cells of the training rows are. A file has them all, and Python gives them apart.
struct TrainingColumns {
  std::vector<TableColumn> targets;
  const tables::Table* features = nullptr;  ///< Null if there are none to show.
  std::optional<TableColumn> id = {};
  std::optional<TableColumn> group = {};
  std::optional<TableColumn> bin = {};
  std::size_t first_row = 1;  ///< The number that the user knows it by.
};

inline const std::string& name_of(const TableColumn& column) {
  return column.table->columns()[column.column];
}

/// A valuation's result, with the tables that it is about.
struct ValueReport {
  Provenance provenance;
  std::string train_file;
  std::string test_file;
  std::string holdout_file;
  TrainingColumns columns;
  const tables::Dataset& data;
  const valuation::Result& result;
  valuation::FileDigests inputs = {};
  valuation::GivenOptions options = {};  ///< Those that the settings leave out, or round.
  valuation::Order order = valuation::order_of(result.values, result.scale);
  tables::Classes classes = tables::classes_of(data);

  /// These take a training row's place among those that were valued.
  [[nodiscard]] std::size_t row_number(std::size_t row) const {
    return data.train.file_rows[row] + columns.first_row;
  }
  [[nodiscard]] std::string cell(std::size_t row, const TableColumn& column) const {
    return column.table->cell(data.train.file_rows[row], column.column);
  }
  [[nodiscard]] std::vector<std::string> target_names() const;
  /// The `most` columns to show beside a value: the targets, the id, the provider, the bin, and
  /// then the first features. No other column of the table is ever shown.
  [[nodiscard]] std::vector<TableColumn> columns_to_show(std::size_t most) const;
  /// Each provider's share of their sum. Empty unless that is surely positive.
  [[nodiscard]] std::vector<double> provider_shares() const;
};

/// Of a provider, if the result has it.
algorithms::PrintedValue printed_without(const valuation::Result& result, std::size_t group);

std::vector<std::string> feature_names_of(const tables::Dataset& data);

/// Equal bins. A large table loses its outer hundredths, whose outliers would flatten the rest.
struct Histogram {
  Wide from;
  Wide to;
  std::vector<std::size_t> counts;
  std::size_t below;
  std::size_t above;
};
Histogram histogram_of(const ValueReport& report);

/// How many rows lie more than two standard errors from 0. It certifies nothing.
struct ClearRows {
  std::size_t below = 0;
  std::size_t above = 0;
};
std::optional<ClearRows> clear_rows(const ValueReport& report);

/// A standard error as files hold it, and as people read it.
std::string in_full(Wide standard_error);
std::string in_short(Wide standard_error);

}  // namespace shapcert::reports
