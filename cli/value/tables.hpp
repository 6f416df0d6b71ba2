#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "data/arrays/mapped_file.hpp"
#include "data/tables/encode.hpp"
#include "data/tables/table.hpp"
#include "valuation/verify/recorded.hpp"

/// The tables that `value`, `verify` and `audit` read.
namespace shapcert::cli {

struct TableOptions {
  std::string train;
  std::string test;  ///< Empty if there is no test set.
  tables::ReadOptions reading;
  tables::EncodeOptions encoding;
  std::string train_targets = {};  ///< Where `train` and `test` are arrays.
  std::string test_targets = {};
  /// If there are any, a table's other columns are dropped, unless they have a role.
  std::vector<std::string> features = {};
  bool takes_digests = false;  ///< It costs a pass over each file.
  /// Sees each digest before its file is parsed.
  std::function<void(const std::string& role, const std::string& digest)> on_digest = {};
};

using MappedFiles = std::vector<std::shared_ptr<const tables::MappedFile>>;

struct LoadedTables {
  tables::Table train;  ///< With an array, its targets.
  std::optional<tables::Table> array = {};
  tables::Dataset data = {};
  std::string resuming_advice = {};  ///< As in tables::Encoded.
  MappedFiles mapped = {};
  valuation::FileDigests digests = {};
  std::vector<std::size_t> target_columns = {};

  /// Throws InputError if a .npy file has changed.
  void check_unchanged() const;
};

/// From here on, reading a .npy file that has been truncated ends the program with exit code 2.
std::shared_ptr<const tables::MappedFile> map_array(const std::string& path);

LoadedTables load_tables(const TableOptions& options);
/// The same training rows, with the rows of `file` as the test set. An array needs `targets`.
tables::Dataset load_holdout(const TableOptions& options, LoadedTables& loaded,
                             const std::string& file, const std::string& targets);

}  // namespace shapcert::cli
