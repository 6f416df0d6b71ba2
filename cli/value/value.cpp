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
#include "cli/value/work.hpp"
#include "reports/value/csv.hpp"
#include "reports/value/json.hpp"
#include "reports/value/npy.hpp"
#include "reports/value/pages.hpp"
#include "valuation/options/describe.hpp"

namespace shapcert::cli {
namespace {

void check_paths(const ValueOptions& options) {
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

Exit export_game(const ValueOptions& options, const valuation::QueryGames& games, std::size_t row) {
  const auto& data = games.data();
  if (data.outputs() > 1)
    throw InputError("--export-query: a game has one target; give one --target");
  const auto rows = pick(data.test.file_rows, games.test_rows());
  const std::size_t query = std::find(rows.begin(), rows.end(), row - 1) - rows.begin();
  if (query == rows.size()) {
    throw InputError(
        fmt::format("--export-query: {} has no row {}, or it was dropped or not sampled",
                    queries_name(options), row));
  }
  const auto players = games.players(query);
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

void write_results(const ValueOptions& options, const reports::ValueRun& run) {
  const auto report = reports::value_report(run, this_build());
  if (!options.output.empty()) write_file(options.output, reports::values_csv(run));
  if (!options.totals.empty()) write_file(options.totals, reports::providers_csv(run));
  if (!options.html.empty()) write_file(options.html, reports::value_page(report, run));
  const std::string summary = reports::value_summary(report);
  if (options.json) {
    write_output(json_text(reports::value_json(report, run)) + "\n");
  } else if (options.output.empty()) {
    write_output(reports::values_csv(run));
  }
  flush_output();
  std::cerr << summary;
}

std::vector<std::string> holdout_notes(const tables::Dataset& data,
                                       const tables::Dataset& held_out) {
  std::vector<std::string> notes;
  for (const auto& note : held_out.notes) {
    if (std::find(data.notes.begin(), data.notes.end(), note) == data.notes.end())
      notes.push_back("with the holdout, " + note);
  }
  if (const auto doubt = valuation::note_on_holdout(data, held_out)) notes.push_back(*doubt);
  return notes;
}

Exit run_value(ValueOptions options) {
  check_paths(options);
  valuation::settle(options.choices);
  options.choices.settings.per_query = !options.per_query.empty();
  options.tables.reading = options.choices.reading;
  options.tables.encoding = options.choices.encoding;
  const LoadedTables tables = load_tables(options.tables);
  const valuation::Valuation valuation(tables.data, options.choices.settings);
  if (options.export_query) return export_game(options, valuation.games(), *options.export_query);
  tables::Dataset held_out;
  std::optional<valuation::Holdout> holdout;
  if (!options.holdout.empty()) {
    at_place("--holdout", [&] {
      held_out = load_holdout(options.tables, tables, options.holdout, options.holdout_targets);
      holdout.emplace(held_out, options.choices.settings);
    });
  }
  const auto totals = value_all_queries(valuation, options.checkpoint);
  const auto result = valuation.finish(totals);
  const auto statement = valuation::write_up(valuation, result);
  std::optional<reports::HoldoutRun> removal;
  if (holdout) {
    removal = {input_name(options.holdout), measure_removal(*holdout, valuation, result),
               holdout_notes(tables.data, held_out)};
  }
  if (!options.per_query.empty()) {
    const reports::ValuesByQuery file(totals.spread);
    write_pieces(options.per_query, file.pieces());
  }
  write_results(options, {.train = tables.train,
                          .test_name = queries_name(options),
                          .target_columns = tables.target_columns,
                          .id_column = tables.id_column,
                          .data = tables.data,
                          .valuation = valuation,
                          .settings = valuation::settings_in_force(valuation),
                          .result = result,
                          .statement = statement,
                          .train_name = input_name(options.tables.train),
                          .group_column = tables.group_column,
                          .holdout = std::move(removal)});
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
