#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "algorithms/valuation/describe.hpp"
#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "cli/value_run.hpp"
#include "games/errors.hpp"
#include "games/limits.hpp"
#include "games/text.hpp"
#include "oracles/oracles.hpp"
#include "properties/reference/solve.hpp"
#include "reports/value_pages.hpp"

namespace shapcert::cli {
namespace {

struct ValueOptions {
  TableOptions tables;
  valuation::Settings settings;
  std::optional<std::size_t> decimals;
  std::optional<std::size_t> export_query;
  std::string output;
  std::string totals;
  std::string html;
  std::string export_rows;
  bool json = false;
};

void check_paths(const ValueOptions& options) {
  std::vector<std::string> taken{options.tables.train, options.tables.test};
  std::size_t to_standard_output = options.json || options.output.empty() ? 1 : 0;
  for (const auto& path : {options.output, options.totals, options.html, options.export_rows}) {
    if (path.empty()) continue;
    if (path == "-" && ++to_standard_output > 1) {
      throw InputError("only one result can go to standard output; name a file with --output");
    }
    for (const auto& other : taken) check_distinct(path, other);
    taken.push_back(path);
  }
}

Exit export_game(const ValueOptions& options, const valuation::QueryGames& games, std::size_t row) {
  const auto& data = games.data();
  const auto& rows = data.test.file_rows;
  const std::size_t query = std::find(rows.begin(), rows.end(), row - 1) - rows.begin();
  if (query == rows.size()) {
    throw InputError(fmt::format("--export-query: {} has no row {}, or it was dropped",
                                 input_name(options.tables.test), row));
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

void write_results(const ValueOptions& options, const ValueRun& run) {
  Json report = value_report(run);
  if (options.decimals) report["settings"]["decimals"] = *options.decimals;
  if (!options.output.empty()) write_file(options.output, values_csv(run));
  if (!options.totals.empty()) write_file(options.totals, providers_csv(run));
  if (!options.html.empty()) write_file(options.html, reports::value_page(report));
  const std::string summary = reports::value_summary(report);
  if (options.json) {
    add_values(report, run);
    write_output(json_text(report) + "\n");
  } else if (options.output.empty()) {
    write_output(values_csv(run));
  }
  flush_output();
  std::cerr << summary;
}

valuation::Result value_all_queries(const valuation::Valuation& valuation) {
  Progress progress;
  const std::size_t queries = valuation.games().data().test.size();
  return valuation.finish(valuation.run(
      0, queries, [&](std::size_t done) { progress.show(done, queries, "queries"); }));
}

Exit run_value(ValueOptions options) {
  check_paths(options);
  if (options.tables.encoding.bin && !options.settings.game)
    options.settings.game = games::Kind::bin;
  options.tables.encoding.target_kind = valuation::target_kind(options.settings);
  const LoadedTables tables = load_tables(options.tables);
  const valuation::Valuation valuation(tables.data, options.settings,
                                       {reference::plan, oracles::efficiency_total});
  if (options.export_query) return export_game(options, valuation.games(), *options.export_query);
  valuation::check_decimals(valuation, options.decimals);
  const auto result = value_all_queries(valuation);
  if (options.settings.value.is_efficient() && result.gap > result.allowed_gap) {
    std::cerr << fmt::format(
        "shapcert: the efficiency check fails: the values miss the gain by {}, and their errors "
        "allow {}. This is a fault in shapcert, so nothing is written.\n",
        valuation::approximately(result.gap), valuation::approximately(result.allowed_gap));
    return Exit::failed;
  }
  const auto statement = valuation::write_up(valuation, result, options.decimals);
  write_results(options, {options.tables, tables, valuation, result, statement});
  return Exit::done;
}

double parse_double(std::string_view text) {
  const auto number = tables::read_double(text, {});
  if (number && std::isfinite(*number)) return *number;
  throw InputError(quote(text) + " is not a decimal number within the range of a double");
}

games::Payoffs parse_payoffs(const std::string& text) {
  const auto parts = CLI::detail::split(text, ',');
  if (parts.size() != 3) throw InputError("give three numbers, such as 100,-500,0");
  return {parse_number(tables::trimmed(parts[0])), parse_number(tables::trimmed(parts[1])),
          parse_number(tables::trimmed(parts[2]))};
}

char parse_separator(const std::string& text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text.size() == 1 && text.find_first_of("\"\r\n") != 0 &&
      static_cast<unsigned char>(text[0]) < 0x80)
    return text[0];
  throw InputError("give one character other than a quote, or the word tab");
}

auto count_between(std::size_t least, std::size_t most) {
  return [=](const std::string& text) { return parse_count(text, least, most); };
}

/// An option that sets `field` to what `parse` makes of its text.
template <class Field, class Parse>
CLI::Option* add_field(CLI::App& command, const char* name, const char* placeholder, Field& field,
                       const Parse& parse, const char* help) {
  return add_parsed(command, name, placeholder, help,
                    [&field, parse](const std::string& text) { field = parse(text); });
}

void add_game_options(CLI::App& command, valuation::Settings& settings) {
  command.option_defaults()->group("The game");
  add_field(command, "--loss", "L", settings.loss, games::parse_loss,
            "squared (for numbers), absolute, brier (for text), hard or share");
  add_field(command, "--game", "G", settings.game, games::parse_kind,
            "match, vote, majority or bin, in place of a loss");
  add_field(command, "--k", "N", settings.k, count_between(1, limits::neighbours),
            "Neighbours (5)");
  add_field(command, "--default", "Y", settings.default_target, parse_number,
            "The prediction without data (the mean training target)");
  add_field(command, "--tie", "T", settings.tie, games::parse_tie,
            "In the vote game: win (default) or lose");
  add_field(command, "--payoffs", "C,W,N", settings.payoffs, parse_payoffs,
            "For a correct, a wrong and no prediction, in the majority and bin games (1,0,0)");
  add_value_kind(command, settings.value);
  add_field(command, "--aggregate", "A", settings.aggregate, valuation::parse_aggregate,
            "Over the queries: mean, or sum (the default in the majority and bin games)");

  command.option_defaults()->group("Distances and weights");
  command.add_flag_callback(
      "--no-standardize", [&settings] { settings.standardize = false; },
      "Leave numeric features in their own units");
  add_field(command, "--radius", "R", settings.radius, parse_double,
            "Only rows within R of a query play; alone, it gives the threshold game");
  add_field(command, "--kernel", "K", settings.kernel, tables::parse_kernel,
            "gaussian (default), inverse-distance or uniform");
  add_field(command, "--bandwidth", "H", settings.bandwidth, parse_double,
            "Of exp(-d^2/H) (the median squared distance)");
  add_field(command, "--offset", "D", settings.offset, parse_double,
            "Of 1/(d + D) (a hundredth of the median distance)");
  add_field(command, "--cap", "W", settings.cap, parse_double, "The most that 1/(d + D) may be");
  add_field(command, "--weight-floor", "F", settings.weight_floor, parse_double,
            "The least weight, as a share of the nearest row's (1e-30)");
  add_field(command, "--weight-bits", "B", settings.weight_bits, count_between(1, 52),
            "Value the game with weights rounded to whole numbers up to 2^B");
  add_field(command, "--target-bits", "B", settings.target_bits, count_between(1, 52),
            "Value the game with training targets rounded to 2^B levels");
}

void add_table_options(CLI::App& command, TableOptions& options) {
  auto& encoding = options.encoding;
  const auto as_is = [](const std::string& text) { return text; };
  const auto add_columns = [&](const char* name, std::vector<std::string>& names,
                               const char* help) {
    command.add_option(name, names, help)->type_name("COLUMN")->allow_extra_args(false);
  };
  command.option_defaults()->group("Reading the tables");
  add_field(command, "--id", "COLUMN", encoding.id, as_is, "Not a feature; copied to the output");
  add_field(command, "--group", "COLUMN", encoding.group, as_is, "Each training row's provider");
  add_field(command, "--bin", "COLUMN", encoding.bin, as_is, "Each row's bin, for the bin game");
  add_columns("--drop", encoding.drop, "Not a feature");
  add_columns("--keep", encoding.keep, "A feature, although it looks like an id");
  add_columns("--text", encoding.text, "Categories, although it holds numbers");
  add_field(
      command, "--missing", "M", encoding.missing,
      [](const std::string& text) {
        return choose(text, {"drop", "mean"}) == 0 ? tables::Missing::drop : tables::Missing::mean;
      },
      "drop rows with a missing cell, or fill features with their mean");
  command.add_flag("--case-sensitive", encoding.case_sensitive,
                   "Yes and yes are different categories");
  add_field(command, "--separator", "C", options.reading.separator, parse_separator,
            "A character, or tab (found from the file)");
  add_field(
      command, "--decimal", "MARK", options.reading.decimal_mark,
      [](const std::string& text) {
        return ".,"[choose(text, {"point", "comma"})];
      },
      "point or comma (found from the file); the other may then set off thousands");
  add_field(
      command, "--header", "H", options.reading.header,
      [](const std::string& text) {
        return choose(text, {"yes", "no"}) == 0;
      },
      "yes or no (found from the file)");
}

void add_result_options(CLI::App& command, ValueOptions& options) {
  command.option_defaults()->group("Results");
  add_positive(command, "--epsilon", options.settings.epsilon,
               "The largest error of a value (1e-9 of the loss's range)");
  command.add_flag("--exact", options.settings.exact, "Write fractions; not for real weights");
  add_field(command, "--decimals", "N", options.decimals, count_between(0, 100),
            "Round payouts to N places, so that they still add up");
  add_output(command, "--output", options.output,
             "Write the rows' values here, not to standard output");
  auto* totals = add_output(command, "--totals", options.totals, "Write each provider's total here")
                     ->needs("--group");
  auto* html = add_output(command, "--html", options.html, "Write a page about the values here");
  add_json_flag(command, options.json);
  add_field(command, "--export-query", "ROW", options.export_query,
            count_between(1, limits::points),
            "In place of values, write this test row's game as an instance for solve")
      ->excludes(totals, html);
  add_output(command, "--export-rows", options.export_rows,
             "Write here which training row each point of that instance is")
      ->needs("--export-query");
  add_jobs(command);
  add_budget(command, options.settings.budget);
}

}  // namespace

Command value_command(CLI::App& program) {
  auto options = std::make_shared<ValueOptions>();
  auto& command = *program.add_subcommand("value", "Value the rows of a table");
  command.add_option("TRAIN", options->tables.train, "The CSV file whose rows are valued")
      ->required();
  command.add_option("TEST", options->tables.test, "The CSV file of queries")->required();
  command
      .add_option("--target", options->tables.encoding.target,
                  "What is predicted: a name, or without a header a number from 1")
      ->type_name("COLUMN")
      ->required();
  add_game_options(command, options->settings);
  add_table_options(command, options->tables);
  add_result_options(command, *options);
  command.footer(
      "Example:\n  shapcert value examples/flats-train.csv examples/flats-test.csv --target rent "
      "--html values.html");
  return {&command, [options] { return run_value(*options); }};
}

}  // namespace shapcert::cli
