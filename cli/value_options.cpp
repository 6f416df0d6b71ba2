#include "cli/value_options.hpp"

#include <cmath>

#include "cli/options.hpp"
#include "games/errors.hpp"
#include "games/limits.hpp"
#include "games/text.hpp"

namespace shapcert::cli {
namespace {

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

void add_value_options(CLI::App& command, ValueOptions& options) {
  command.add_option("TRAIN", options.tables.train, "The CSV file whose rows are valued")
      ->required();
  command.add_option("TEST", options.tables.test, "The CSV file of queries")->required();
  command
      .add_option("--target", options.tables.encoding.target,
                  "What is predicted: a name, or without a header a number from 1")
      ->type_name("COLUMN")
      ->required();
  add_game_options(command, options.settings);
  add_table_options(command, options.tables);
  add_result_options(command, options);
}

}  // namespace shapcert::cli
