#pragma once

#include <CLI/CLI.hpp>

#include "cli/value/tables.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::cli {

struct ValueOptions {
  TableOptions tables;
  valuation::Choices choices;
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

/// Declares the arguments of `shapcert value`. Parsing fills `options`.
void add_value_options(CLI::App& command, ValueOptions& options);

}  // namespace shapcert::cli
