#pragma once

#include <optional>
#include <string>

#include "data/tables/encode.hpp"
#include "data/tables/table.hpp"
#include "valuation/options/settings.hpp"

/// The tables that `shapcert value` reads.
namespace shapcert::cli {

struct TableOptions {
  std::string train;
  std::string test;  ///< Empty if there is no test set.
  tables::ReadOptions reading;
  tables::EncodeOptions encoding;
  std::string train_targets = {};  ///< Where `train` and `test` are arrays.
  std::string test_targets = {};
};

struct LoadedTables {
  tables::Table train;
  tables::Dataset data;
  std::optional<std::size_t> id_column;
  std::optional<std::size_t> group_column = {};
  std::vector<std::size_t> target_columns = {};
};

LoadedTables load_tables(const TableOptions& options);
/// The same training rows, with the rows of `file` as the test set. An array needs `targets`.
tables::Dataset load_holdout(const TableOptions& options, const LoadedTables& loaded,
                             const std::string& file, const std::string& targets);

}  // namespace shapcert::cli
