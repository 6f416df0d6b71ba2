#pragma once

#include <nlohmann/json.hpp>

#include "audit/settings.hpp"
#include "base/json_reader.hpp"
#include "cli/common/commands.hpp"
#include "games/game_json.hpp"

namespace shapcert::cli {

/// Adds the audit's options of one group. Their texts go to `options`, to be read by Settings.
void add_audit_options(CLI::App& command, audit::Option::Group group, audit::Options& options);

/// What became of one saved file.
struct Replayed {
  Exit exit;
  std::string text;
  Json json;
};
/// A file that has been read, and is ready to run.
using Replay = std::function<Replayed()>;

/// Puts a saved failure's request to `command`. With no command, judges the saved reply again.
Replay replay_of_audit(const JsonNode& file, const std::vector<std::string>& command);

}  // namespace shapcert::cli
