#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "data/dataset.hpp"
#include "data/tables/table.hpp"

/// The one way from files, frames and arrays to a Dataset. It holds every rule on columns.
namespace shapcert::tables {

enum class Missing { refuse, drop, mean };
/// `likely_classes` refuses a target of numbers that do not look like classes.
enum class TargetKind { as_found, numbers, classes, likely_classes };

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
  bool binary = false;  ///< No float of a frame or an array is read as a decimal.
  /// A column of the queries. It is no feature, and other training rows need not have it.
  std::optional<std::string> query_weights = {};
  bool may_lack_query_weights = false;  ///< As a holdout may.
};

/// Throws InputError, naming the cell and the option that settles it. `test` may be `train`.
Dataset encode(const Table& train, const Table& test, const EncodeOptions& options);

/// The tables that hold one set of rows. A file is both `targets` and `features`.
struct Sources {
  const Table* targets;  ///< All its columns, unless the options name some.
  const Table* features = nullptr;
  const Table* providers = nullptr;  ///< One column, where the options name none.
  const Table* bins = nullptr;
  const Table* query_weights = nullptr;
};

struct Encoded {
  Dataset data;                                 ///< It may point into the arrays of the features.
  std::vector<std::size_t> provider_rows = {};  ///< The first row of each provider.
  /// Where release 0.1 read the columns otherwise: the end of the refusal of its checkpoint.
  std::string resuming_advice = {};
};

/// With no `test` there is no test set. The notes name options in this spelling.
Encoded encode(const Sources& train, const std::optional<Sources>& test,
               const EncodeOptions& options, const Spelling& spelling = as_flag);

}  // namespace shapcert::tables
