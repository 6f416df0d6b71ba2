#include <fmt/ranges.h>

#include "solve/solve.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "valuation/options/option_fields.hpp"

namespace shapcert::cli {
namespace {

struct SolveOptions {
  std::string instance;
  std::string engine = "auto";
  algorithms::Request request;
  std::uint64_t seed = 1;
  bool json = false;
};

/// Printed a value at a time: together they can be hundreds of megabytes. Numbers need no escapes.
void print_solution_json(const algorithms::Solution& solution, const algorithms::Request& request) {
  const bool with_errors = request.epsilon || request.sampling;
  std::string errors;
  write_output(fmt::format(R"({{"engine": "{}", "values": [)", solution.engine));
  for (std::size_t i = 0; i < solution.size(); ++i) {
    const auto printed = solution.printed(i);
    const char* const comma = i == 0 ? "" : ", ";
    write_output(fmt::format(R"({}"{}")", comma, printed.value));
    if (with_errors) errors += fmt::format(R"({}"{}")", comma, printed.error);
  }
  if (with_errors) {
    write_output(R"(], "errors": [)");
    write_output(errors);
  }
  write_output("]");
  if (request.sampling)
    write_output(fmt::format(R"(, "confidence": {})", request.sampling->confidence));
  write_output("}\n");
}

void print_solution_table(const algorithms::Solution& solution,
                          const algorithms::Request& request) {
  const bool with_errors = request.epsilon || request.sampling;
  write_output(fmt::format("engine: {}\n", solution.engine));
  if (request.sampling) {
    write_output(fmt::format("confidence: all errors hold together with probability {}\n",
                             request.sampling->confidence));
  }
  write_output("point  value\n");
  for (std::size_t i = 0; i < solution.size(); ++i) {
    const auto printed = solution.printed(i);
    write_output(fmt::format("{:>5}  {}{}\n", i + 1, printed.value,
                             with_errors ? " +- " + printed.error : ""));
  }
}

Exit run_solve(SolveOptions options) {
  if (options.request.sampling) options.request.sampling->seed = options.seed;
  std::string text = read_file(options.instance);
  const auto solution = at_place(input_name(options.instance), [&] {
    return reference::solve_instance(std::move(text), options.request, options.engine);
  });
  const auto print = options.json ? print_solution_json : print_solution_table;
  print(solution, options.request);
  return Exit::done;
}

}  // namespace

Command solve_command(CLI::App& program) {
  auto options = std::make_shared<SolveOptions>();
  auto& command = *program.add_subcommand("solve", "Compute the values of one game");
  command.add_option("INSTANCE", options->instance, "A JSON instance, or - for standard input")
      ->required();
  add_value_kind(command, options->request.value);
  add_parsed(command, "--engine", "E",
             fmt::format("{}", fmt::join(reference::engine_names(), ", ")),
             [options](const std::string& name) {
               options->engine = reference::engine_names()[choose(name, reference::engine_names())];
             });
  add_positive(command, "--epsilon", options->request.epsilon,
               "Certify each value to within X; without it the values are exact");
  add_parsed(command, "--confidence", "P", valuation::option_named("confidence").help,
             [options](const std::string& text) {
               options->request.sampling = {valuation::parse_real(text)};
             });
  add_seed(command, options->seed);
  add_budget(command, options->request.budget);
  add_json_flag(command, options->json);
  command.footer("Example:\n  shapcert solve examples/three-points.json --engine counting");
  return {&command, [options] { return run_solve(*options); }};
}

}  // namespace shapcert::cli
