#include <fmt/ranges.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/text.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "gadgets/absolute.hpp"
#include "gadgets/output_size.hpp"
#include "gadgets/parsimony.hpp"
#include "gadgets/reductions.hpp"
#include "games/game_json.hpp"
#include "solve/solve.hpp"

namespace shapcert::cli {
namespace {

struct GadgetOptions {
  std::size_t n = 0;
  gadgets::SubsetSum problem;
  gadgets::Dummies dummies;
  std::string formula;
  bool truncated = false;
  bool textbook = false;
  bool json = false;
  algorithms::Cost budget = gadgets::gadget_budget;

  [[nodiscard]] gadgets::Window window() const {
    return truncated ? gadgets::Window::truncated : gadgets::Window::full;
  }
  void afford(const algorithms::Cost& cost, std::string_view work) const {
    algorithms::enforce(cost, budget, work, "use a smaller input");
  }
  Exit print(Json fields, const std::string& text, bool holds = true) const {
    fields["format"] = 1;
    write_output((json ? json_text(fields) : text) + "\n");
    return holds ? Exit::done : Exit::failed;
  }
};

Exit run_output_size(const GadgetOptions& options) {
  const std::size_t n = options.n;
  const auto size = gadgets::output_size(n);
  return options.print(
      {{"n", n},
       {"primes", size.primes},
       {"squared_primes", size.squared_primes},
       {"denominator_bits", size.denominator_bits}},
      fmt::format("The denominator has {} bits.\nOf the {} primes in (2^{}, 2^{}], {} divide it "
                  "exactly twice.{}",
                  size.denominator_bits, size.primes, n - 1, n, size.squared_primes,
                  n < 3 ? " Lemma 17 assumes n >= 3." : ""),
      n < 3 || size.squared_primes == size.primes);
}

Exit run_decide(const GadgetOptions& options) {
  const auto instance = gadgets::decision_instance(options.problem, options.window());
  options.afford(gadgets::dig_cost(instance.gadget, 1), "deciding");
  const auto decision = gadgets::decide(options.problem, options.window());
  return options.print(
      {{"t", decision.t}, {"valuation", decision.valuation}, {"solvable", decision.solvable()}},
      fmt::format("{}: 2 divides the value's denominator {} times, and the threshold t is {}.",
                  decision.solvable() ? "Solvable" : "Not solvable", decision.valuation,
                  decision.t));
}

Exit run_count(const GadgetOptions& options) {
  const auto calls = gadgets::counting_calls(options.problem, options.window(), options.dummies);
  options.afford(gadgets::calls_cost(calls), "counting");
  const Values by_size = gadgets::count_by_size(options.problem, calls);
  const std::string solutions = sum(by_size).get_str();
  return options.print(
      {{"solutions", solutions}, {"by_size", strings_json(by_size)}, {"calls", calls.size()}},
      fmt::format("Solutions: {}, from {} calls of DIG.\nBy size, from 0: {}", solutions,
                  calls.size(), fmt::join(by_size, " ")));
}

Exit run_absolute(const GadgetOptions& options) {
  const auto gadget = gadgets::absolute_gadget(options.problem);
  const auto games = gadget.games();
  // Priced together, and refused here: the engines would advise options that this command lacks.
  constexpr double unlimited = std::numeric_limits<double>::infinity();
  std::vector<algorithms::Plan> plans;
  algorithms::Cost cost;
  for (const auto& game : games)
    cost += plans.emplace_back(reference::plan(game, {.budget = {unlimited, unlimited}})).cost;
  options.afford(cost, "valuing the three games");
  gadgets::ThreeValues values;
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = plans[j].run().value(0);
  const bool solvable = gadget.is_solvable(values);
  const std::string difference = gadgets::second_difference(values).get_str();
  return options.print(
      {{"solvable", solvable},
       {"second_difference", difference},
       {"threshold", gadget.threshold.get_str()},
       {"precision", gadget.precision.get_str()}},
      fmt::format("{}: the second difference of the three values is {}, {} the threshold {}.\n"
                  "Values that are each off by up to {} give the same answer.",
                  solvable ? "Solvable" : "Not solvable", difference,
                  solvable ? "below" : "not below", gadget.threshold, gadget.precision));
}

Exit run_parsimony(const GadgetOptions& options) {
  const std::string text = read_file(options.formula);
  const auto formula =
      at_place(input_name(options.formula), [&] { return gadgets::parse_dimacs(text); });
  options.afford(gadgets::parsimony_cost(formula), "searching the subsets");
  const auto problem = gadgets::to_subset_sum(
      formula, options.textbook ? gadgets::Slack::textbook : gadgets::Slack::parsimonious);
  const std::size_t models = gadgets::count_models(formula);
  const Integer solutions = gadgets::count_solutions(problem);
  const bool bijection = solutions == models && gadgets::solutions_are_the_models(formula, problem);
  return options.print(
      {{"models", std::to_string(models)},
       {"solutions", solutions.get_str()},
       {"bijection", bijection}},
      fmt::format("Models: {}\nSubset-Sum solutions: {}\nThey {} one to one.", models,
                  solutions.get_str(), bijection ? "correspond" : "do NOT correspond"),
      bijection);
}

Exit run_matrix(const GadgetOptions& options) {
  gadgets::validate_dummies(options.dummies);
  const Rational determinant = gadgets::determinant(gadgets::coefficient_matrix(options.dummies));
  const bool agrees = determinant == gadgets::cauchy_determinant(options.dummies);
  return options.print({{"determinant", determinant.get_str()}, {"matches_cauchy", agrees}},
                       fmt::format("Determinant: {}\nCauchy's product formula {}.",
                                   determinant.get_str(), agrees ? "agrees" : "DISAGREES"),
                       agrees);
}

std::vector<Integer> parse_list(const std::string& text) {
  std::vector<Integer> numbers;
  std::istringstream entries(text + ",");
  for (std::string entry; std::getline(entries, entry, ',');) {
    numbers.push_back(at_place(fmt::format("entry {}", numbers.size() + 1),
                               [&] { return parse_whole(CLI::detail::trim_copy(entry)); }));
  }
  return numbers;
}

/// Past this a count is still well formed, and the gadget names its own, lower limit.
std::size_t as_count(const Integer& number) {
  if (number < 0) throw InputError(fmt::format("{} is negative", number));
  return std::min<Integer>(number, 1'000'000'000).get_ui();
}

void add_problem(CLI::App& command, GadgetOptions& options) {
  add_parsed(command, "--items", "A,B,...", "Positive integers", [&](const std::string& text) {
    options.problem.items = parse_list(text);
  })->required();
  add_parsed(command, "--target", "T", "The sum to reach", [&](const std::string& text) {
    options.problem.target = parse_whole(text);
  })->required();
  add_budget(command, options.budget);
}

void add_problem_and_window(CLI::App& command, GadgetOptions& options) {
  add_problem(command, options);
  command.add_flag("--truncated", options.truncated, "Use K = n + 1 < N (appendix C-G)");
}

CLI::Option* add_dummies(CLI::App& command, GadgetOptions& options) {
  return add_parsed(command, "--dummies", "M,M,...", "n + 1 distinct dummy counts",
                    [&](const std::string& text) {
                      for (const auto& m : parse_list(text)) options.dummies.push_back(as_count(m));
                    });
}

}  // namespace

Command gadget_command(CLI::App& program) {
  auto options = std::make_shared<GadgetOptions>();
  auto& gadget =
      *program.add_subcommand("gadget", "Run the reductions of Lyu's Theorem 3, and ours");
  gadget.require_subcommand(1);
  gadget.footer("Example:\n  shapcert gadget count --items 1,2,3,4,5 --target 5");
  std::vector<Command> parts;
  const auto add = [&](const std::string& name, const std::string& help, const std::string& example,
                       Exit (*run)(const GadgetOptions&)) -> CLI::App& {
    auto& part = *gadget.add_subcommand(name, help);
    add_json_flag(part, options->json);
    part.footer(fmt::format("Example:\n  shapcert gadget {} {}", name, example));
    parts.push_back({&part, [options, run] { return run(*options); }});
    return part;
  };
  auto& size = add("output-size", "3(a): the length of an exact value", "9", run_output_size);
  add_parsed(size, "N", "N", "How many items", [options](const std::string& text) {
    options->n = as_count(parse_whole(text));
  })->required();
  add_problem_and_window(add("decide", "3(b): decide Subset-Sum from a value's denominator",
                             "--items 1,2,3,4,5 --target 5", run_decide),
                         *options);
  auto& count = add("count", "3(c): count Subset-Sum solutions from 2-adic digits",
                    "--items 1,2,3,4,5 --target 5 --dummies 2,3,5,7,8,11", run_count);
  add_problem_and_window(count, *options);
  add_dummies(count, *options);
  add_problem(add("absolute", "Decide Subset-Sum from three values under absolute loss",
                  "--items 1,2,3 --target 3", run_absolute),
              *options);
  auto& parsimony = add("parsimony", "Lemma 18: models against Subset-Sum solutions",
                        "examples/one-clause.cnf", run_parsimony);
  parsimony.add_option("FILE", options->formula, "A DIMACS file, or - for standard input")
      ->required();
  parsimony.add_flag("--textbook", options->textbook, "Use the textbook's slack numbers");
  add_budget(parsimony, options->budget);
  add_dummies(add("matrix", "Lemma 19: the determinant", "--dummies 0,1,2", run_matrix), *options)
      ->required();
  return {&gadget, [parts] {
            return std::find_if(parts.begin(), parts.end(),
                                [](const Command& part) { return part.arguments->parsed(); })
                ->run();
          }};
}

}  // namespace shapcert::cli
