#pragma once

#include "audit/settings.hpp"
#include "base/json_reader.hpp"
#include "cli/common/commands.hpp"

namespace shapcert::cli {

/// Adds the audit's options of one group. Their texts go to `options`, to be read by Settings.
void add_audit_options(CLI::App& command, audit::Option::Group group, audit::Options& options);

/// Puts a saved failure's request to `command`. With no command, judges the saved reply again.
Exit replay_audit(const JsonNode& file, const std::vector<std::string>& command, bool json);

}  // namespace shapcert::cli
