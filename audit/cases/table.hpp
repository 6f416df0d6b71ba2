#pragma once

#include <string>
#include <vector>

#include "audit/cases/case.hpp"

namespace shapcert::tables {
struct Dataset;
}

namespace shapcert::audit {

/// A maintainer's own data, from which cases are cut.
struct Table {
  std::vector<Point> rows = {};
  std::vector<Point> queries = {};
  std::size_t classes = 0;  ///< 0 if its targets are numbers.
};

/// Features stay as they are, and a category becomes a one-hot vector.
Table table_of(const tables::Dataset& data);
/// From a JSON object with `x_train`, `y_train`, `x_test` and `y_test`. With `labelled`, targets
/// are numbers or texts, and are numbered in their order.
Table read_table(std::string text, bool labelled);
/// Throws InputError unless games of these rules can be played on it.
void check_table(const Table& table, const games::Rules& rules);

}  // namespace shapcert::audit
