#include <nlohmann/json.hpp>

#include "cli/audit.hpp"
#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/options.hpp"
#include "properties/checker/record.hpp"
#include "properties/claims/registry.hpp"

namespace shapcert::cli {
namespace {

struct ReplayOptions {
  std::string path;
  std::vector<std::string> command;
  bool json = false;
};

checker::Trial retry_saved_case(const checker::SavedCase& saved) {
  const auto claims = claims::all_claims(claims::Profile("quick"));
  const auto claim = std::find_if(claims.begin(), claims.end(), [&](const checker::Claim& known) {
    return known.id == saved.claim;
  });
  if (claim == claims.end()) {
    throw InputError(fmt::format("claim: there is no claim {}", quote(saved.claim)));
  }
  if (!checker::is_in_domain(*claim, saved.input)) {
    throw InputError(fmt::format("input: {} is not checked on this kind of input", claim->id));
  }
  auto trial = checker::try_case(*claim, saved.input, saved.mutant);
  const auto& asked = trial.mutants_asked;
  if (trial.outcome == checker::Trial::Outcome::passed && !saved.mutant.empty() &&
      std::find(asked.begin(), asked.end(), saved.mutant) == asked.end()) {
    throw InputError(fmt::format("mutant: {} plays no part in this case", quote(saved.mutant)));
  }
  return trial;
}

Exit replay_claim(const games::JsonNode& root, const ReplayOptions& options) {
  if (!options.command.empty()) throw InputError("a claim's counterexample takes no command");
  const auto saved = checker::read_saved_case(root);
  const auto trial = retry_saved_case(saved);
  const bool passed = trial.outcome == checker::Trial::Outcome::passed;
  const char* const verdict = passed ? "holds" : trial.failed() ? "refuted" : "undecided";
  Json result{{"format", 1}, {"claim", saved.claim}, {"verdict", verdict}};
  std::string text = saved.claim;
  if (!saved.mutant.empty()) {
    result["mutant"] = saved.mutant;
    text += ", with the mutant " + quote(saved.mutant);
  }
  if (!passed) result["finding"] = trial.finding;
  text += fmt::format(": {} on this case{}\n", verdict, passed ? "" : ": " + trial.finding);
  write_output(options.json ? json_text(result) + "\n" : printable(text));
  return passed ? Exit::done : trial.failed() ? Exit::failed : Exit::undecided;
}

Exit run_replay(const ReplayOptions& options) {
  std::string text = read_file(options.path);
  return at_place(input_name(options.path), [&] {
    const games::JsonDocument document(std::move(text));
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
