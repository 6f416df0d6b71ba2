#include <algorithm>

#include "gadgets/parsimony.hpp"
#include "gadgets/reductions.hpp"
#include "properties/claims/support/from_coq.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

SubsetSum problem_in(const JsonNode& node) {
  const auto whole = [](const JsonNode& number) -> Integer { return number.number().get_num(); };
  return {node.at("items").each(whole), whole(node.at("target"))};
}

Formula formula_in(const JsonNode& node) {
  constexpr long most = gadgets::most_variables;
  const auto literal = [](const JsonNode& entry) {
    return static_cast<int>(entry.integer(-most, most));
  };
  return {static_cast<std::size_t>(node.at("variables").integer(0, most)),
          node.at("clauses").each([&](const JsonNode& clause) { return clause.each(literal); })};
}

std::optional<Input> problem_of(const JsonNode& line) { return problem_in(line.at("problem")); }

std::optional<Input> formula_of(const JsonNode& line) {
  const auto node = line.find("formula");
  return node ? std::optional<Input>(formula_in(*node)) : std::nullopt;
}

using InputOf = std::optional<Input> (*)(const JsonNode& line);

Regime recorded(InputOf input_of) {
  std::vector<Input> inputs;
  for (const auto& line : verified_gadgets()) {
    const auto input = input_of(line.root());
    if (input && std::find(inputs.begin(), inputs.end(), *input) == inputs.end())
      inputs.push_back(*input);
  }
  return spot_checks("the seeded and edge cases of proofs/gadget-vectors.jsonl", std::move(inputs));
}

/// One for each window in which Coq has built it.
std::vector<JsonNode> lines_of(const Input& input, InputOf input_of) {
  std::vector<JsonNode> lines;
  for (const auto& line : verified_gadgets()) {
    if (input_of(line.root()) == input) lines.push_back(line.root());
  }
  assume(!lines.empty());
  return lines;
}

gadgets::Window window_in(const JsonNode& line) {
  const bool full = choose(line.at("window").text(), {"full", "truncated"}) == 0;
  return full ? gadgets::Window::full : gadgets::Window::truncated;
}

void require_as_proved(const gadgets::TunedGadget& built, const JsonNode& line,
                       const JsonNode& proved) {
  const auto& gadget = built.gadget;
  const SubsetSum asked = problem_in(line.at("asked"));
  require_equal(Values(gadget.items.begin(), gadget.items.end()),
                Values(asked.items.begin(), asked.items.end()), "the items");
  const auto require_field = [&](const char* name, const Rational& value) {
    require_equal(value, proved.at(name).number(), name);
  };
  require_field("dummies", gadget.dummies);
  require_field("k", gadget.k);
  require_field("weight_bits", built.weight_bits);
  require_field("t", built.t);
  require_field("dummy_weight", gadget.dummy_weight);
  require_field("special_weight", gadget.special_weight);
  // A gadget keeps its target only in Q = A + T + 1.
  require_equal(Integer(gadget.dummy_weight - asked.total() - 1), asked.target, "the target");
}

void check_built_decision(const SubsetSum& problem, Mutant mutant) {
  for (const JsonNode& line : lines_of(problem, problem_of)) {
    const auto window = window_in(line);
    auto built = gadgets::decision_instance(problem, window);
    if (!problem.is_degenerate() && mutant.real("an even target left as it is")) {
      built = gadgets::tuned_gadget(problem, built.gadget.dummies, window);
    }
    require_as_proved(built, line, line.at("decision"));
  }
}

void check_built_calls(const SubsetSum& problem, Mutant mutant) {
  for (const JsonNode& line : lines_of(problem, problem_of)) {
    const auto window =
        mutant("the window never truncated") ? gadgets::Window::full : window_in(line);
    auto calls = gadgets::counting_calls(problem, window);
    if (mutant.real("an even target left as it is")) {
      for (auto& call : calls) call = gadgets::tuned_gadget(problem, call.gadget.dummies, window);
    }
    const JsonNode proved = line.at("calls");
    require_equal(calls.size(), proved.size(), "the number of calls");
    for (std::size_t j = 0; j < calls.size(); ++j) {
      require_as_proved(calls[j], line, proved[j]);
      require_equal(calls[j].digits(), proved[j].at("digits").number(), "digits");
    }
  }
}

void check_built_problem(const Formula& formula, Mutant mutant) {
  const auto slack = mutant.real("the textbook's slack numbers") ? gadgets::Slack::textbook
                                                                 : gadgets::Slack::parsimonious;
  const SubsetSum built = gadgets::to_subset_sum(formula, slack);
  for (const JsonNode& line : lines_of(formula, formula_of)) {
    const SubsetSum proved = problem_in(line.at("problem"));
    require_equal(Values(built.items.begin(), built.items.end()),
                  Values(proved.items.begin(), proved.items.end()), "the items");
    require_equal(built.target, proved.target, "the target");
  }
}

}  // namespace

Claims lyu_verified_gadgets(Profile /*profile*/) {
  const Regime problems = recorded(problem_of);
  return {
      {"lyu/lemma-18/as-proved",
       "For a formula, the C++ builds the items and the target that the proofs are about.",
       {recorded(formula_of)},
       check_built_problem},
      {"lyu/theorem-3b/as-proved",
       "The C++ builds the deciding gadget that the proofs are about: items, target, dummies, K, "
       "threshold and special weight.",
       {problems},
       check_built_decision},
      {"lyu/theorem-3c/as-proved",
       "The same for each of the counting calls, with its digits.",
       {problems},
       check_built_calls},
  };
}

}  // namespace shapcert::claims
