#pragma once

#include "cli/commands.hpp"
#include "games/game_json.hpp"

namespace shapcert::cli {

/// Where `certify` and `merge` send a report.
struct CertificationOutput {
  bool json = false;
  std::string junit;
  std::string html;

  void add_options(CLI::App& command);
  /// Writes each form that was asked for, and gives the exit code of the report's verdict.
  [[nodiscard]] Exit write(const Json& report) const;
};

}  // namespace shapcert::cli
