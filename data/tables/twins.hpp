#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/tables/columns/column.hpp"

namespace shapcert::tables {

/// Where the test table, if there is one, has each column of the training table.
class Twins {
 public:
  /// Adds a note for each column that only the test table has, unless it is the `expected` one.
  Twins(const Table& train, const Table* test, std::vector<std::string>& notes,
        std::optional<std::size_t> expected = {});

  /// Throws InputError if the test table lacks the column.
  [[nodiscard]] Column in_both(std::size_t column, bool is_feature = false) const;

 private:
  const Table* train_;
  const Table* test_;
  std::vector<std::optional<std::size_t>> twins_;
};

}  // namespace shapcert::tables
