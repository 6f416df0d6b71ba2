#include "cli/value/tables.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/common/files.hpp"
#include "data/arrays/npy.hpp"

namespace shapcert::cli {
namespace {

using tables::Table;

Table read_table(const std::string& path, const TableOptions& options) {
  tables::ReadOptions reading = options.reading;
  reading.known_column = options.encoding.targets.at(0);
  return {input_name(path), read_file(path), reading};
}

LoadedTables encoded(Table train, const std::optional<Table>& test,
                     const tables::EncodeOptions& encoding) {
  LoadedTables loaded{std::move(train), {}, {}};
  loaded.data = tables::encode(loaded.train, test ? *test : loaded.train, encoding);
  if (encoding.id) loaded.id_column = loaded.train.column(*encoding.id);
  if (encoding.group) loaded.group_column = loaded.train.column(*encoding.group);
  for (const auto& name : encoding.targets)
    loaded.target_columns.push_back(loaded.train.column(name));
  return loaded;
}

Table read_targets(const std::string& path, std::size_t rows, const TableOptions& options) {
  const bool named = !options.encoding.targets.empty();
  if (tables::is_npy(path)) {
    if (named) throw InputError(fmt::format("--target names a column, and {} has none", path));
    return Table::of_targets(path, tables::npy_as_lines(path, rows), rows,
                             {.separator = ',', .decimal_mark = '.', .header = false});
  }
  if (!named) return Table::of_targets(input_name(path), read_file(path), rows, options.reading);
  Table table = read_table(path, options);
  if (table.rows() == rows) return table;
  throw InputError(
      fmt::format("{}: there are {} rows, for an array of {}", table.name(), table.rows(), rows));
}

void attach(tables::Samples& samples, tables::MappedArray mapped) {
  if (samples.size() < mapped.rows) mapped.array.picked = samples.file_rows;
  samples.features.array = std::move(mapped.array);
}

void check_same_width(const TableOptions& options, const tables::MappedArray& train,
                      const std::string& file, const tables::MappedArray& other) {
  if (train.array.columns == other.array.columns) return;
  throw InputError(fmt::format("{} has {} columns, and {} has {}", options.train,
                               train.array.columns, file, other.array.columns));
}

tables::EncodeOptions targets_only(tables::EncodeOptions encoding) {
  encoding.has_features = false;
  if (encoding.targets.empty()) encoding.targets = {"target"};
  return encoding;
}

LoadedTables load_arrays(const TableOptions& options) {
  const bool has_test = !options.test.empty();
  if (options.train_targets.empty() || has_test == options.test_targets.empty()) {
    throw InputError(
        has_test ? "two arrays need --train-targets FILE and --test-targets FILE"
                 : "an array with no TEST needs --train-targets FILE, and takes no --test-targets");
  }
  const auto train = tables::map_npy(options.train);
  const auto test = has_test ? tables::map_npy(options.test) : train;
  check_same_width(options, train, options.test, test);
  Table targets = read_targets(options.train_targets, train.rows, options);
  LoadedTables loaded =
      encoded(std::move(targets),
              has_test ? std::optional(read_targets(options.test_targets, test.rows, options))
                       : std::nullopt,
              targets_only(options.encoding));
  attach(loaded.data.train, train);
  attach(loaded.data.test, test);
  return loaded;
}

LoadedTables load_csv(const TableOptions& options) {
  if (!options.train_targets.empty() || !options.test_targets.empty()) {
    throw InputError(
        fmt::format("--train-targets and --test-targets go with .npy files, and {} is none",
                    input_name(options.train)));
  }
  if (options.encoding.targets.empty()) throw InputError("--target is required");
  Table train = read_table(options.train, options);
  const bool own_file = !options.test.empty() && options.test != options.train;
  return encoded(std::move(train),
                 own_file ? std::optional(read_table(options.test, options)) : std::nullopt,
                 options.encoding);
}

}  // namespace

LoadedTables load_tables(const TableOptions& options) {
  const bool arrays = tables::is_npy(options.train);
  if (!options.test.empty() && tables::is_npy(options.test) != arrays) {
    throw InputError("TRAIN and TEST must both be tables, or both .npy files");
  }
  LoadedTables loaded = arrays ? load_arrays(options) : load_csv(options);
  loaded.data.has_test_set = !options.test.empty();
  return loaded;
}

tables::Dataset load_holdout(const TableOptions& options, const LoadedTables& loaded,
                             const std::string& file, const std::string& targets) {
  const bool arrays = tables::is_npy(options.train);
  if (tables::is_npy(file) != arrays)
    throw InputError("it and TRAIN must both be tables, or both .npy files");
  if (targets.empty() == arrays) {
    throw InputError(arrays ? "an array needs --holdout-targets FILE"
                            : "a table takes no --holdout-targets");
  }
  if (!arrays) return tables::encode(loaded.train, read_table(file, options), options.encoding);
  const auto train = tables::map_npy(options.train);
  const auto holdout = tables::map_npy(file);
  check_same_width(options, train, file, holdout);
  auto data = tables::encode(loaded.train, read_targets(targets, holdout.rows, options),
                             targets_only(options.encoding));
  attach(data.train, train);
  attach(data.test, holdout);
  return data;
}

}  // namespace shapcert::cli
