#include "cli/value/options.hpp"

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/common/options.hpp"

namespace shapcert::cli {
namespace {

using valuation::Option;

const char* title_of(Option::Group group) {
  switch (group) {
    case Option::Group::game: return "The game";
    case Option::Group::distances: return "Distances and weights";
    case Option::Group::tables: return "Reading the tables";
    case Option::Group::results: return "Results";
  }
  return "";
}

CLI::Option* add_option(CLI::App& command, const Option& option, GameOptions& options) {
  const auto read = [&](const std::string& text) {
    option.read(options.choices, text);
    options.given[option.keyword()].push_back(text);
  };
  if (option.placeholder.empty()) {
    const bool turns_on = option.preset != "true";
    return command.add_flag_function(
        fmt::format("--{}{}", turns_on ? "" : "no-", option.name),
        [read, turns_on](std::int64_t count) { read((count > 0) == turns_on ? "true" : "false"); },
        option.help);
  }
  const auto read_each = [read](const std::vector<std::string>& texts) {
    for (const auto& text : texts) read(text);
  };
  const std::string flag = as_flag(option.name);
  auto* added =
      option.repeats
          ? command.add_option_function<std::vector<std::string>>(flag, read_each, option.help)
                ->allow_extra_args(false)
          : command.add_option_function<std::string>(flag, read, option.help);
  return added->type_name(std::string(option.placeholder));
}

void add_output_options(CLI::App& command, ValueOptions& options) {
  add_output(command, "--output", options.output,
             "Write the rows' values here, not to standard output");
  auto* totals = add_output(command, "--totals", options.totals, "Write each provider's total here")
                     ->needs("--group");
  auto* html = add_output(command, "--html", options.html, "Write a page about the values here");
  add_json_flag(command, options.json);
  auto* per_query = add_output(command, "--per-query", options.per_query,
                               "Write the values by query and row here, as a .npy file");
  auto* holdout = add_input(command, "--holdout", options.holdout,
                            "Measure the loss on these rows as the lowest, the highest and random "
                            "training rows are removed");
  add_input(command, "--holdout-targets", options.holdout_targets, "For arrays: their targets")
      ->needs(holdout);
  auto* checkpoint = add_output(command, "--checkpoint", options.checkpoint,
                                "Save the work here as it goes, and resume from it");
  add_parsed(command, "--export-query", "ROW",
             "In place of values, write this test row's game as an instance for solve",
             [&options](const std::string& text) {
               options.export_query = parse_count(text, 1, limits::points);
             })
      ->excludes(totals, html, per_query, holdout, checkpoint);
  add_output(command, "--export-rows", options.export_rows,
             "Write here which training row each point of that instance is")
      ->needs("--export-query");
  add_jobs(command);
}

}  // namespace

void GameOptions::settle() {
  valuation::settle(choices);
  tables.reading = choices.reading;
  tables.encoding = choices.encoding;
}

CLI::Option* add_input(CLI::App& command, const std::string& name, std::string& path,
                       const std::string& help) {
  return add_parsed(command, name, "FILE", help, [&path](const std::string& text) {
    if (text.empty()) throw InputError("the file name is empty");
    path = text;
  });
}

void add_game_options(CLI::App& command, GameOptions& options) {
  command.add_option("TRAIN", options.tables.train, "The CSV or .npy file whose rows are valued")
      ->required();
  command
      .add_option("TEST", options.tables.test,
                  "The queries. Without it, each training row is one for the others")
      ->check([](const std::string& path) { return path.empty() ? "the name is empty" : ""; });
  command
      .add_option(
          "--target", options.choices.encoding.targets,
          "What is predicted: a name, or without a header a number from 1. Repeat it for several "
          "numbers")
      ->each([&options](const std::string& name) { options.given["target"].push_back(name); })
      ->allow_extra_args(false)
      ->type_name("COLUMN");
  command
      .add_option("--train-targets", options.tables.train_targets,
                  "For arrays: a .npy file, one column of text, or a table with --target")
      ->type_name("FILE");
  command.add_option("--test-targets", options.tables.test_targets, "The same for the queries")
      ->type_name("FILE");
  for (const Option& option : valuation::options()) {
    if (option.field.read && !option.names_file)
      add_option(command, option, options)->group(title_of(option.group));
  }
  command.option_defaults()->group(title_of(Option::Group::results));
}

void add_value_options(CLI::App& command, ValueOptions& options) {
  add_game_options(command, options);
  add_output_options(command, options);
}

}  // namespace shapcert::cli
