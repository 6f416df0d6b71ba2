#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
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
  std::vector<std::string> paths;
  std::vector<std::string> command;
  bool json = false;
};

bool is_folder(const std::string& path) {
  std::error_code reported_by_the_read;
  return std::filesystem::is_directory(path, reported_by_the_read);
}

std::vector<std::string> saved_files_at(const std::string& path) {
  if (!is_folder(path)) return {path};
  std::error_code error;
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.path().extension() == ".json") files.push_back(entry.path());
  }
  if (error) fail_on_file("read", path, error.value());
  if (files.empty()) throw InputError(quote(path) + " has no .json file to replay");
  std::ranges::sort(files);
  return files;
}

Replay replay_of_claim(const JsonNode& root) {
  return [saved = checker::read_saved_case(root)]() -> Replayed {
    const auto replay = checker::replay(claims::all_claims(claims::Profile("quick")), saved);
    return {exit_of(replay.verdict), reports::replay_text(replay), reports::replay_json(replay)};
  };
}

/// `certify` and `audit` save to the same folder, so only a claim's file `alone` refuses a command.
Replay replay_of_file(const std::string& path, const std::vector<std::string>& command,
                      bool alone) {
  std::string text = read_file(path);
  const Replay replay = at_place(input_name(path), [&] {
    const JsonDocument document(std::move(text));
    const auto root = document.root();
    root.check_format("counterexample");
    const auto kind = root.at("kind");
    const std::string& name = kind.text();
    kind.here([&] { return choose(name, {"claim", "audit"}); });
    if (name == "audit") return replay_of_audit(root, command);
    if (alone && !command.empty()) throw InputError("a claim's counterexample takes no command");
    return replay_of_claim(root);
  });
  return [path, replay] { return at_place(input_name(path), replay); };
}

/// All are read before any runs.
Replayed replay_each(const ReplayOptions& options) {
  std::vector<std::pair<std::string, Replay>> replays;
  for (const auto& path : options.paths) {
    for (const auto& file : saved_files_at(path)) {
      replays.emplace_back(printable(file), replay_of_file(file, options.command, false));
    }
  }
  std::map<Exit, std::size_t> counts;
  std::string text;
  Json list = Json::array();
  for (const auto& [file, replay] : replays) {
    Replayed one = replay();
    ++counts[one.exit];
    text += fmt::format("{}:\n{}\n", file, one.text);
    list.push_back({{"file", file}, {"report", std::move(one.json)}});
  }
  const auto [exit, verdict] = counts[Exit::failed] > 0 ? std::pair(Exit::failed, "fail")
                               : counts[Exit::undecided] > 0
                                   ? std::pair(Exit::undecided, "undecided")
                                   : std::pair(Exit::done, "pass");
  text += fmt::format("{}: of the saved cases, {} passed, {} failed and {} stayed undecided.\n",
                      verdict, counts[Exit::done], counts[Exit::failed], counts[Exit::undecided]);
  return {exit, text, {{"format", 1}, {"verdict", verdict}, {"replays", std::move(list)}}};
}

Exit run_replay(const ReplayOptions& options) {
  const bool alone = options.paths.size() == 1 && !is_folder(options.paths[0]);
  const Replayed replayed =
      alone ? replay_of_file(options.paths[0], options.command, true)() : replay_each(options);
  write_output(options.json ? json_text(replayed.json) + "\n" : replayed.text);
  return replayed.exit;
}

}  // namespace

Command replay_command(CLI::App& program) {
  auto options = std::make_shared<ReplayOptions>();
  auto& command = *program.add_subcommand("replay", "Rerun saved counterexamples");
  command
      .add_option("FILE", options->paths, "Files that certify or audit saved, or folders of them")
      ->required();
  add_json_flag(command, options->json);
  command.footer(
      "For an audit's files, add -- COMMAND to ask that valuator again.\n"
      "Example:\n  shapcert replay examples/counterexample.json");
  return {&command, [options] { return run_replay(*options); }, &options->command};
}

}  // namespace shapcert::cli
