#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "audit/settings.hpp"
#include "cli/value/tables.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::cli {

/// `audit --data`, with the options that say how its tables are read.
class AuditData {
 public:
  /// The command keeps pointers into this object.
  void add_options(CLI::App& command);

  /// Reads the tables into the settings, if any were named.
  void load(audit::Settings& settings) const;
  [[nodiscard]] std::vector<std::string> files() const;
  /// These options, as they were typed.
  [[nodiscard]] std::vector<std::string> arguments() const;

 private:
  std::vector<std::string> tables_;
  std::string train_targets_;
  std::string test_targets_;
  valuation::Choices choices_;
  std::vector<const CLI::Option*> options_;
};

}  // namespace shapcert::cli
