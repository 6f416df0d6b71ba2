#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/tables/columns/column.hpp"
#include "data/tables/encode.hpp"

namespace shapcert::tables {

/// What the columns of the training rows are for, each with its twin in the test rows.
struct Roles {
  std::vector<Column> targets = {};
  std::vector<Column> features = {};  ///< In the training table's order.
  std::optional<Column> providers = {};
  std::optional<Column> bins = {};
  std::optional<Column> query_weights = {};      ///< Of the queries' table alone.
  std::vector<std::string> notes = {};           ///< With their options yet to be spelled.
  std::vector<std::string> former_options = {};  ///< Those that give the features of release 0.1.
};

Roles roles_of(const Sources& train, const std::optional<Sources>& test,
               const EncodeOptions& options);

}  // namespace shapcert::tables
