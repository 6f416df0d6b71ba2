#pragma once

#include "cli/common/commands.hpp"
#include "properties/checker/report.hpp"

namespace shapcert::cli {

Exit exit_of(checker::Verdict verdict);

/// Where `certify` and `merge` send a report.
struct CertificationOutput {
  bool json = false;
  std::string junit;
  std::string html;

  void add_options(CLI::App& command);
  /// Writes each form that was asked for, and gives the exit code of the report's verdict.
  [[nodiscard]] Exit write(const checker::Report& report) const;
};

}  // namespace shapcert::cli
