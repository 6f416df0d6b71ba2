#include "cli/value/tables.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/common/digest.hpp"
#include "cli/common/files.hpp"
#include "data/arrays/npy.hpp"

namespace shapcert::cli {
namespace {

using tables::Table;

void refuse_truncated_array(int /*signal*/) {
  constexpr std::string_view message =
      "shapcert: a .npy file changed during the run; value a copy that nothing writes to\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(2);
}

void record_digest(const TableOptions& options, valuation::FileDigests& digests,
                   const std::string& role, const std::string& digest) {
  digests[role] = digest;
  if (options.on_digest) options.on_digest(role, digest);
}

/// Reads one set of rows after another.
class RowsReader {
 public:
  struct Rows {
    Table table;
    std::optional<Table> array = {};
  };

  RowsReader(const TableOptions& options, MappedFiles& mapped, valuation::FileDigests& digests)
      : options_(&options), reading_(options.reading), mapped_(&mapped), digests_(&digests) {
    if (!options.encoding.targets.empty()) reading_.known_column = options.encoding.targets[0];
  }

  /// Only an array has a file of targets.
  Rows read(const std::string& role, const std::string& path, const std::string& targets) {
    if (targets.empty()) return {{input_name(path), bytes_of(role, path), reading_}};
    Table array = tables::npy_features(map(role, path));
    return {read_targets(role + "_targets", targets, array.rows()), std::move(array)};
  }

 private:
  void take_digest(const std::string& role, std::string_view bytes) {
    if (options_->takes_digests) record_digest(*options_, *digests_, role, sha256_of(bytes));
  }

  std::string bytes_of(const std::string& role, const std::string& path) {
    std::string bytes = read_file(path);
    take_digest(role, bytes);
    return bytes;
  }

  std::shared_ptr<const tables::MappedFile> map(const std::string& role, const std::string& path) {
    take_digest(role, mapped_->emplace_back(map_array(path))->bytes());
    return mapped_->back();
  }

  Table read_targets(const std::string& role, const std::string& path, std::size_t rows) {
    if (!tables::is_npy(path))
      return Table::of_targets(input_name(path), bytes_of(role, path), rows, reading_);
    if (!reading_.known_column.empty())
      throw InputError(fmt::format("--target names a column, and {} has none", path));
    return tables::npy_targets(map(role, path), rows);
  }

  const TableOptions* options_;
  tables::ReadOptions reading_;
  MappedFiles* mapped_;
  valuation::FileDigests* digests_;
};

tables::Sources sources_of(const Table& table, const std::optional<Table>& array) {
  return {&table, array ? &*array : &table};
}

tables::EncodeOptions with_only(const std::vector<std::string>& features, const Table& table,
                                tables::EncodeOptions encoding) {
  auto named = encoding.targets;
  named.insert(named.end(), encoding.drop.begin(), encoding.drop.end());
  for (const auto& column : {encoding.id, encoding.group, encoding.bin}) {
    if (column) named.push_back(*column);
  }
  for (const auto& column : table.columns()) {
    if (std::ranges::count(named, tables::name_key(column), tables::name_key) > 0) continue;
    (std::ranges::count(features, column) > 0 ? encoding.keep : encoding.drop).push_back(column);
  }
  return encoding;
}

void check_files(const TableOptions& options) {
  const bool has_test = !options.test.empty();
  const bool arrays = tables::is_npy(options.train);
  if (has_test && tables::is_npy(options.test) != arrays) {
    throw InputError("TRAIN and TEST must both be tables, or both .npy files");
  }
  if (arrays && (options.train_targets.empty() || has_test == options.test_targets.empty())) {
    throw InputError(
        has_test ? "two arrays need --train-targets FILE and --test-targets FILE"
                 : "an array with no TEST needs --train-targets FILE, and takes no --test-targets");
  }
  if (arrays) return;
  if (!options.train_targets.empty() || !options.test_targets.empty()) {
    throw InputError(
        fmt::format("--train-targets and --test-targets go with .npy files, and {} is none",
                    input_name(options.train)));
  }
  if (options.encoding.targets.empty()) throw InputError("--target is required");
}

}  // namespace

void LoadedTables::check_unchanged() const {
  for (const auto& file : mapped) file->check_unchanged();
}

std::shared_ptr<const tables::MappedFile> map_array(const std::string& path) {
  std::signal(SIGBUS, refuse_truncated_array);
  return std::make_shared<const tables::MappedFile>(path);
}

LoadedTables load_tables(const TableOptions& options) {
  check_files(options);
  MappedFiles mapped;
  valuation::FileDigests digests;
  RowsReader reader(options, mapped, digests);
  auto train = reader.read("train", options.train, options.train_targets);
  std::optional<RowsReader::Rows> test;
  if (!options.test.empty() && (train.array || options.test != options.train)) {
    test = reader.read("test", options.test, options.test_targets);
  } else if (!options.test.empty() && options.takes_digests) {
    record_digest(options, digests, "test", digests.at("train"));
  }
  const auto& queries = test ? *test : train;
  const auto encoding = options.features.empty() || train.array
                            ? options.encoding
                            : with_only(options.features, train.table, options.encoding);
  auto encoded = tables::encode(
      sources_of(train.table, train.array),
      options.test.empty() ? std::nullopt : std::optional(sources_of(queries.table, queries.array)),
      encoding);
  LoadedTables loaded{std::move(train.table),  std::move(train.array),
                      std::move(encoded.data), std::move(encoded.resuming_advice),
                      std::move(mapped),       std::move(digests)};
  for (const auto& name : encoding.targets)
    loaded.target_columns.push_back(loaded.train.column(name));
  if (encoding.targets.empty()) loaded.target_columns = {0};
  return loaded;
}

tables::Dataset load_holdout(const TableOptions& options, LoadedTables& loaded,
                             const std::string& file, const std::string& targets) {
  const bool arrays = loaded.array.has_value();
  if (tables::is_npy(file) != arrays)
    throw InputError("it and TRAIN must both be tables, or both .npy files");
  if (targets.empty() == arrays) {
    throw InputError(arrays ? "an array needs --holdout-targets FILE"
                            : "a table takes no --holdout-targets");
  }
  const auto holdout =
      RowsReader(options, loaded.mapped, loaded.digests).read("holdout", file, targets);
  auto encoding = options.encoding;
  encoding.may_lack_query_weights = true;
  return tables::encode(sources_of(loaded.train, loaded.array),
                        sources_of(holdout.table, holdout.array), encoding)
      .data;
}

}  // namespace shapcert::cli
