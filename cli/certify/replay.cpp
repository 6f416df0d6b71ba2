#include <nlohmann/json.hpp>

#include "cli/audit/audit.hpp"
#include "cli/certify/output.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "properties/checker/saved_case.hpp"
#include "properties/claims/registry.hpp"
#include "reports/certify/certification.hpp"

namespace shapcert::cli {
namespace {

struct ReplayOptions {
  std::string path;
  std::vector<std::string> command;
  bool json = false;
};

Exit replay_claim(const JsonNode& root, const ReplayOptions& options) {
  if (!options.command.empty()) throw InputError("a claim's counterexample takes no command");
  const auto saved = checker::read_saved_case(root);
  const auto replay = checker::replay(claims::all_claims(claims::Profile("quick")), saved);
  write_output(options.json ? json_text(reports::replay_json(replay)) + "\n"
                            : reports::replay_text(replay));
  return exit_of(replay.verdict);
}

Exit run_replay(const ReplayOptions& options) {
  std::string text = read_file(options.path);
  return at_place(input_name(options.path), [&] {
    const JsonDocument document(std::move(text));
    const auto root = document.root();
    root.check_format("counterexample");
    const auto kind = root.at("kind");
    const std::string& name = kind.text();
    kind.here([&] { return choose(name, {"claim", "audit"}); });
    if (name == "audit") return replay_audit(root, options.command, options.json);
    return replay_claim(root, options);
  });
}

}  // namespace

Command replay_command(CLI::App& program) {
  auto options = std::make_shared<ReplayOptions>();
  auto& command = *program.add_subcommand("replay", "Rerun a saved counterexample");
  command.add_option("FILE", options->path, "A file that certify or audit saved")->required();
  command.add_option("COMMAND", options->command, "For an audit's file: the valuator, after --");
  add_json_flag(command, options->json);
  command.footer("Example:\n  shapcert replay examples/counterexample.json");
  return {&command, [options] { return run_replay(*options); }};
}

}  // namespace shapcert::cli
