#pragma once

#include <CLI/CLI.hpp>

#include "cli/value/tables.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::cli {

/// What `value` and `verify` share: the tables, and the game on them.
struct GameOptions {
  TableOptions tables;
  valuation::Choices choices;
  valuation::GivenOptions given;

  /// Once all choices are made, before the tables are read.
  void settle();
};

struct ValueOptions : GameOptions {
  std::optional<std::size_t> export_query;
  std::string output;
  std::string totals;
  std::string html;
  std::string export_rows;
  bool json = false;
  std::string per_query;
  std::string checkpoint;
  std::string holdout;
  std::string holdout_targets;
};

/// An option or positional argument that names a file to read.
CLI::Option* add_input(CLI::App& command, const std::string& name, std::string& path,
                       const std::string& help);

/// Both declare arguments, whose parsing fills `options`. Later ones are listed under "Results".
void add_game_options(CLI::App& command, GameOptions& options);
void add_value_options(CLI::App& command, ValueOptions& options);

}  // namespace shapcert::cli
