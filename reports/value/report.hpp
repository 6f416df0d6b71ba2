#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/tables/table.hpp"
#include "reports/common/provenance.hpp"
#include "valuation/results/order.hpp"
#include "valuation/results/result.hpp"
#include "valuation/verify/recorded.hpp"

namespace shapcert::reports {

/// A valuation's result, with the tables that it is about.
struct ValueReport {
  Provenance provenance;
  std::string train_file;
  std::string test_file;
  std::string holdout_file;
  const tables::Table& train;  ///< For an array, its targets.
  std::vector<std::size_t> target_columns;
  std::optional<std::size_t> id_column;
  std::optional<std::size_t> group_column;
  std::optional<std::size_t> bin_column;
  const tables::Dataset& data;
  const valuation::Result& result;
  valuation::FileDigests inputs = {};
  valuation::GivenOptions options = {};  ///< Those that the settings leave out, or round.
  valuation::Order order = valuation::order_of(result.values, result.scale);

  [[nodiscard]] std::vector<std::string> target_names() const;
  /// The `most` columns to show beside a value: the targets, the id, the provider, the bin, and
  /// then the first features. No other column of the table is ever shown.
  [[nodiscard]] std::vector<std::size_t> columns_to_show(std::size_t most) const;
  /// Each provider's share of their sum. Empty unless that is surely positive.
  [[nodiscard]] std::vector<double> provider_shares() const;
};

std::vector<std::string> feature_names_of(const tables::Dataset& data);

/// Equal bins. A large table loses its outer hundredths, whose outliers would flatten the rest.
struct Histogram {
  std::string from;
  std::string to;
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
std::string in_full(long double standard_error);
std::string in_short(long double standard_error);

}  // namespace shapcert::reports
