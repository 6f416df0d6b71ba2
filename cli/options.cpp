#include "cli/options.hpp"

#include <tbb/global_control.h>

#include <limits>

#include "cli/files.hpp"
#include "games/errors.hpp"
#include "games/text.hpp"

namespace shapcert::cli {

CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& placeholder,
                        const std::string& help,
                        const std::function<void(const std::string&)>& read) {
  const auto read_here = [name, read](const std::string& text) {
    at_place(name, [&] { read(text); });
  };
  return command.add_option_function<std::string>(name, read_here, help)->type_name(placeholder);
}

Integer parse_whole(std::string_view text) {
  const Rational number = parse_number(text);
  if (number.get_den() != 1) throw InputError(quote(text) + " is not a whole number");
  return number.get_num();
}

std::size_t parse_count(std::string_view text, std::size_t least, std::size_t most) {
  const Integer count = parse_whole(text);
  if (count < least || count > most) {
    throw InputError(fmt::format("{} is not between {} and {}", quote(text), least, most));
  }
  return count.get_ui();
}

Rational parse_positive(std::string_view text) {
  Rational number = parse_number(text);
  if (number <= 0) throw InputError(quote(text) + " is not positive");
  return number;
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
  add_parsed(command, "--value", "V", "shapley (default), banzhaf, loo, beta:A,B or owen",
             [&value](const std::string& text) { value = games::parse_value_kind(text); });
}

void add_budget(CLI::App& command, algorithms::Cost& budget) {
  add_parsed(
      command, "--max-steps", "X",
      fmt::format("Refuse work estimated above X steps of about 1 ns ({:g})", budget.steps),
      [&budget](const std::string& text) { budget.steps = to_double(parse_positive(text)); });
  add_parsed(
      command, "--max-memory", "GB",
      fmt::format("Refuse work estimated above this memory ({:g})", budget.bytes / 1e9),
      [&budget](const std::string& text) { budget.bytes = 1e9 * to_double(parse_positive(text)); });
}

}  // namespace shapcert::cli
