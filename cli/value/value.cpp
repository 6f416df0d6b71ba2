#include <iostream>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/pick.hpp"
#include "base/text.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/provenance.hpp"
#include "cli/value/options.hpp"
#include "cli/value/running.hpp"
#include "reports/value/csv.hpp"
#include "reports/value/json.hpp"
#include "reports/value/npy.hpp"
#include "reports/value/pages.hpp"
#include "valuation/checkpoint/resuming.hpp"
#include "valuation/job.hpp"

namespace shapcert::cli {
namespace {

void check_paths(const ValueOptions& options) {
  if (options.checkpoint == "-") throw InputError("--checkpoint must be a regular file");
  std::vector<std::string> taken{
      options.tables.train,        options.tables.test, options.tables.train_targets,
      options.tables.test_targets, options.holdout,     options.holdout_targets};
  std::size_t to_standard_output = options.json || options.output.empty() ? 1 : 0;
  for (const auto& input : taken) check_distinct("-", input);
  for (const auto& path : {options.output, options.totals, options.html, options.export_rows,
                           options.per_query, options.checkpoint}) {
    if (path.empty()) continue;
    if (path == "-" && ++to_standard_output > 1) {
      throw InputError("only one result can go to standard output; name a file with --output");
    }
    for (const auto& other : taken) check_distinct(path, other);
    if (path != "-") taken.push_back(path);
  }
  if (to_standard_output == 0) return;
  for (const auto& other : taken) check_distinct("-", other);
}

std::string queries_name(const ValueOptions& options) {
  return input_name(options.tables.test.empty() ? options.tables.train : options.tables.test);
}

Exit export_game(const ValueOptions& options, const LoadedTables& tables, std::size_t row) {
  const auto& data = tables.data;
  const valuation::Valuation valuation(data, options.choices.settings);
  const auto& games = valuation.games();
  if (data.outputs() > 1)
    throw InputError("--export-query: a game has one target; give one --target");
  const auto rows = pick(data.test.file_rows, games.test_rows());
  const std::size_t query = std::find(rows.begin(), rows.end(), row - 1) - rows.begin();
  if (query == rows.size()) {
    throw InputError(
        fmt::format("--export-query: {} has no row {}, or it was dropped or not sampled",
                    queries_name(options), row));
  }
  const auto players = valuation.players(query);
  tables.check_unchanged();
  if (players.rows.empty()) {
    throw InputError("--export-query: no training row is in this query's bin or radius");
  }
  if (!options.export_rows.empty()) {
    std::string text = "point,row\n";
    for (std::size_t r = 0; r < players.rows.size(); ++r) {
      text += fmt::format("{},{}\n", r + 1, data.train.file_rows[players.rows[r]] + 1);
    }
    write_file(options.export_rows, text);
  }
  write_file(options.output.empty() ? "-" : options.output,
             json_text(games::game_json(games.game(query, players, players.rows.size()))) + "\n");
  return Exit::done;
}

void write_results(const ValueOptions& options, const reports::ValueReport& report) {
  const bool prints_csv = options.output.empty() && !options.json;
  const auto write_by_query = [&](const std::string& path) {
    write_pieces(path, reports::ValuesByQuery(report.result).pieces());
  };
  write_each(
      {text_output(prints_csv ? "-" : options.output, [&] { return reports::values_csv(report); }),
       text_output(options.totals, [&] { return reports::providers_csv(report); }),
       text_output(options.html, [&] { return reports::value_page(report); }),
       {options.per_query, write_by_query},
       text_output(options.json ? "-" : "",
                   [&] { return json_text(reports::value_json(report)) + "\n"; })});
  std::cerr << reports::value_summary(report);
}

reports::TrainingColumns columns_of(const LoadedTables& tables,
                                    const tables::EncodeOptions& encoding) {
  const auto named =
      [&](const std::optional<std::string>& name) -> std::optional<reports::TableColumn> {
    if (!name) return std::nullopt;
    return reports::TableColumn{&tables.train, tables.train.column(*name)};
  };
  reports::TrainingColumns columns{
      {}, &tables.train, named(encoding.id), named(encoding.group), named(encoding.bin)};
  for (const auto column : tables.target_columns)
    columns.targets.push_back({&tables.train, column});
  return columns;
}

valuation::Job job_of(const ValueOptions& options, const tables::Dataset& data) {
  valuation::Job job{data, options.choices.settings};
  if (!options.checkpoint.empty()) job.checkpoint = options.checkpoint;
  return job;
}

/// Reads the tables as the checkpoint, if there is one, was begun with.
LoadedTables load_to_resume(ValueOptions& options) {
  LoadedTables tables = load_tables(options.tables);
  if (!tables.array && tables.resuming_advice.empty()) return tables;
  const auto refusal = valuation::refusal_of_checkpoint(job_of(options, tables.data));
  if (!refusal) return tables;
  if (tables.array) {
    options.tables.encoding.binary = true;
    options.given["binary"] = {"true"};
    LoadedTables binary = load_tables(options.tables);
    binary.data.notes.emplace_back(valuation::resumed_as_binary);
    if (!valuation::refusal_of_checkpoint(job_of(options, binary.data))) return binary;
  }
  throw InputError(*refusal + tables.resuming_advice);
}

Exit run_value(ValueOptions options) {
  check_paths(options);
  options.settle();
  options.choices.settings.per_query = !options.per_query.empty();
  options.tables.takes_digests = options.json;
  LoadedTables tables = load_to_resume(options);
  if (options.export_query) return export_game(options, tables, *options.export_query);
  valuation::Job job = job_of(options, tables.data);
  tables::Dataset held_out;
  if (!options.holdout.empty()) {
    held_out = at_place("--holdout", [&] {
      return load_holdout(options.tables, tables, options.holdout, options.holdout_targets);
    });
    job.holdout = &held_out;
  }
  const auto result = run_with_progress(job, !job.checkpoint);
  tables.check_unchanged();
  write_results(options, {.provenance = this_build(),
                          .train_file = input_name(options.tables.train),
                          .test_file = queries_name(options),
                          .holdout_file = input_name(options.holdout),
                          .columns = columns_of(tables, options.choices.encoding),
                          .data = tables.data,
                          .result = result,
                          .inputs = tables.digests,
                          .options = valuation::options_to_record(options.given)});
  return Exit::done;
}

}  // namespace

Command value_command(CLI::App& program) {
  auto options = std::make_shared<ValueOptions>();
  auto& command = *program.add_subcommand("value", "Value the rows of a table or an array");
  add_value_options(command, *options);
  command.footer(
      "Example:\n  shapcert value examples/flats-train.csv examples/flats-test.csv --target rent "
      "--html values.html");
  return {&command, [options] { return run_value(*options); }};
}

}  // namespace shapcert::cli
