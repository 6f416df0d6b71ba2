#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace shapcert::cli {

enum class Exit { done = 0, failed = 1, bad_input = 2, undecided = 3 };

/// A subcommand, and what to do once its arguments are parsed.
struct Command {
  CLI::App* arguments;
  std::function<Exit()> run;
  /// If set, it takes the words after `--`, which CLI11 would add to a list that comes before them.
  std::vector<std::string>* last_words = nullptr;
};

Command certify_command(CLI::App& program);
Command replay_command(CLI::App& program);
Command merge_command(CLI::App& program);
Command solve_command(CLI::App& program);
Command gadget_command(CLI::App& program);
Command value_command(CLI::App& program);
Command verify_command(CLI::App& program);
Command audit_command(CLI::App& program);
Command vectors_command(CLI::App& program);
Command reproduce_command(CLI::App& program);

}  // namespace shapcert::cli
