#include "audit/vectors.hpp"

#include "cli/audit/audit.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"

namespace shapcert::cli {
namespace {

struct VectorsArguments {
  audit::Options options;
  std::string output = "-";
};

Exit run_vectors(VectorsArguments arguments) {
  // At 5,000 rows the exact values of one case take tens of megabytes.
  arguments.options.emplace("max-points", "1100");
  std::string lines;
  audit::write_vectors(audit::vector_suites(arguments.options),
                       [&](const std::string& line) { lines += line; });
  write_file(arguments.output, lines);
  return Exit::done;
}

}  // namespace

Command vectors_command(CLI::App& program) {
  auto arguments = std::make_shared<VectorsArguments>();
  auto& command = *program.add_subcommand(
      "vectors", "Export the audit's cases with exact values, as JSON Lines");
  add_output(command, "--output", arguments->output, "Write to FILE, not standard output");
  add_audit_options(command, audit::Option::Group::cases, arguments->options);
  command.footer(
      "Without --game, every game and loss is exported. --max-points is 1100 unless given.\n"
      "Example:\n  shapcert vectors --game match --max-points 100 --output match.jsonl");
  return {&command, [arguments] { return run_vectors(*arguments); }};
}

}  // namespace shapcert::cli
