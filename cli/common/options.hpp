#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "algorithms/core/cost.hpp"
#include "base/number.hpp"
#include "base/option_text.hpp"
#include "games/value_kind.hpp"

/// Options that several commands share.
namespace shapcert::cli {

/// An option or positional argument whose text goes to `read`. Its errors name the option.
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& placeholder,
                        const std::string& help,
                        const std::function<void(const std::string&)>& read);

CLI::Option* add_count(CLI::App& command, const std::string& name, std::size_t& count,
                       std::size_t least, std::size_t most, const std::string& help);
CLI::Option* add_positive(CLI::App& command, const std::string& name,
                          std::optional<Rational>& number, const std::string& help);
/// An output path, checked for writing as soon as it is read.
CLI::Option* add_output(CLI::App& command, const std::string& name, std::string& path,
                        const std::string& help);

CLI::Option* add_json_flag(CLI::App& command, bool& json);
void add_seed(CLI::App& command, std::uint64_t& seed);
/// --jobs, which caps oneTBB's threads for the rest of the process.
void add_jobs(CLI::App& command);
void add_value_kind(CLI::App& command, games::ValueKind& value);
/// --max-steps and --max-memory.
void add_budget(CLI::App& command, algorithms::Cost& budget);

}  // namespace shapcert::cli
