#include "cli/common/options.hpp"

#include <tbb/global_control.h>

#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/common/files.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::cli {
namespace {

/// An option of `value` for another command, which keeps that one setting in `place`, and may
/// have another default to show in brackets.
void add_setting(CLI::App& command, std::string_view name, std::optional<double> usual,
                 const std::function<void(const valuation::Settings&)>& keep) {
  const auto& option = valuation::option_named(name);
  const std::string help =
      usual ? fmt::format("{}({:g})", option.help.substr(0, option.help.rfind('(')), *usual)
            : option.help;
  add_parsed(command, as_flag(name), std::string(option.placeholder), help,
             [&option, keep](const std::string& text) {
               valuation::Choices choices;
               option.field.read(choices, text);
               keep(choices.settings);
             });
}

}  // namespace

CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& placeholder,
                        const std::string& help,
                        const std::function<void(const std::string&)>& read) {
  const auto read_here = [name, read](const std::string& text) {
    at_place(name, [&] { read(text); });
  };
  return command.add_option_function<std::string>(name, read_here, help)->type_name(placeholder);
}

CLI::Option* add_count(CLI::App& command, const std::string& name, std::size_t& count,
                       std::size_t least, std::size_t most, const std::string& help) {
  return add_parsed(command, name, "N", help, [&count, least, most](const std::string& text) {
    count = parse_count(text, least, most);
  });
}

CLI::Option* add_positive(CLI::App& command, const std::string& name,
                          std::optional<Rational>& number, const std::string& help) {
  return add_parsed(command, name, "X", help,
                    [&number](const std::string& text) { number = parse_positive(text); });
}

CLI::Option* add_output(CLI::App& command, const std::string& name, std::string& path,
                        const std::string& help) {
  return add_parsed(command, name, "FILE", help, [&path](const std::string& text) {
    if (text.empty()) throw InputError("the file name is empty");
    check_writable(text);
    path = text;
  });
}

CLI::Option* add_json_flag(CLI::App& command, bool& json) {
  return command.add_flag("--json", json, "Write one JSON object to standard output");
}

void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_parsed(command, "--seed", "N", fmt::format("The seed of every random choice ({})", seed),
             [&seed](const std::string& text) {
               seed = parse_count(text, 0, std::numeric_limits<std::uint64_t>::max());
             });
}

void add_jobs(CLI::App& command) {
  add_parsed(command, "--jobs", "N", "The most threads to use (one a core); results are the same",
             [](const std::string& text) {
               static const tbb::global_control cap(tbb::global_control::max_allowed_parallelism,
                                                    parse_count(text, 1, 4096));
             });
}

void add_value_kind(CLI::App& command, games::ValueKind& value) {
  add_setting(command, "value", {}, [&](const auto& read) { value = read.value; });
}

void add_budget(CLI::App& command, algorithms::Cost& budget) {
  add_setting(command, "max-steps", budget.steps,
              [&](const auto& read) { budget.steps = read.budget().steps; });
  add_setting(command, "max-memory", budget.bytes / 1e9,
              [&](const auto& read) { budget.bytes = read.budget().bytes; });
}

}  // namespace shapcert::cli
