#pragma once

#include "data/dataset.hpp"
#include "data/tables/table.hpp"

namespace shapcert::tables {

enum class Missing { refuse, drop, mean };
enum class TargetKind { as_found, numbers, classes };

/// Columns go by name, as Table::column finds them. Those without a role are the features.
struct EncodeOptions {
  std::vector<std::string> targets;  ///< If there are several, all are numbers.
  TargetKind target_kind = TargetKind::as_found;
  Missing missing = Missing::refuse;
  std::vector<std::string> drop = {};
  std::vector<std::string> keep = {};  ///< Features, although they look like ids.
  std::vector<std::string> text = {};  ///< Categories, although they hold numbers.
  std::optional<std::string> id = {};
  std::optional<std::string> group = {};
  std::optional<std::string> bin = {};  ///< With it there are no features.
  bool case_sensitive = false;
  bool has_features = true;  ///< Otherwise they are in an array.
};

/// Throws InputError, naming the cell and the option that settles it. `test` may be `train`.
Dataset encode(const Table& train, const Table& test, const EncodeOptions& options);

}  // namespace shapcert::tables
