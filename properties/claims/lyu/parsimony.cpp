#include <fmt/ranges.h>

#include "base/errors.hpp"
#include "gadgets/parsimony.hpp"
#include "gadgets/reductions.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using gadgets::Slack;

/// Counts by splitting on the last variable, with none of the code that the gadget is held against.
std::size_t models_by_splitting(const Formula& formula) {
  if (formula.variables == 0) return formula.clauses.empty() ? 1 : 0;
  const auto last = static_cast<int>(formula.variables);
  std::size_t models = 0;
  for (const int true_literal : {last, -last}) {
    Formula rest{formula.variables - 1};
    for (auto clause : formula.clauses) {
      if (std::erase(clause, true_literal) > 0) continue;
      std::erase(clause, -true_literal);
      rest.clauses.push_back(std::move(clause));
    }
    models += models_by_splitting(rest);
  }
  return models;
}

SubsetSum reduced(const Formula& formula, Mutant mutant) {
  algorithms::enforce(gadgets::parsimony_cost(formula), gadgets::gadget_budget, "the search",
                      "use a smaller formula");
  return gadgets::to_subset_sum(
      formula, mutant.real("the textbook's slack numbers") ? Slack::textbook : Slack::parsimonious);
}

void check_bijection(const Formula& formula, Mutant mutant) {
  const SubsetSum problem = reduced(formula, mutant);
  const std::size_t models = models_by_splitting(formula);
  require_equal(gadgets::count_models(formula), models, "the count of models");
  require_equal(gadgets::count_solutions(problem), models, "the count of solutions");
  require(gadgets::solutions_are_the_models(formula, problem), "the map is not a bijection");
}

/// The bijection's checker must itself be able to say no, even where the counts agree.
void check_bijection_can_fail(const Formula& formula, Mutant mutant) {
  assume(formula.variables > 0);
  Formula negated = formula;
  for (auto& clause : negated.clauses) {
    for (int& literal : clause) literal = -literal;
  }
  bool same_models = true;
  for (Coalition assignment = 0; assignment < coalitions(formula.variables); ++assignment) {
    same_models &= formula.is_satisfied_by(assignment) == negated.is_satisfied_by(assignment);
  }
  const auto wrong = gadgets::to_subset_sum(negated, Slack::parsimonious);
  const bool accepted = mutant.real("only the counts compared")
                            ? gadgets::count_solutions(wrong) == gadgets::count_models(formula)
                            : gadgets::solutions_are_the_models(formula, wrong);
  require(accepted == same_models, "the gadget of the negated formula is misjudged");
  Formula stricter = formula;
  stricter.clauses.push_back({1});
  require(gadgets::solutions_are_the_models(
              formula, gadgets::to_subset_sum(stricter, Slack::parsimonious)) ==
              (models_by_splitting(stricter) == models_by_splitting(formula)),
          "the gadget of a stricter formula is misjudged");
  const auto textbook = gadgets::to_subset_sum(formula, Slack::textbook);
  const bool counts_agree = gadgets::count_solutions(textbook) == gadgets::count_models(formula);
  require(counts_agree || !gadgets::solutions_are_the_models(formula, textbook),
          "a bijection between sets of different sizes");
}

bool is_refused(const std::string& text) {
  try {
    gadgets::parse_dimacs(text);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

void check_dimacs(const Formula& formula, Mutant mutant) {
  assume(formula.variables > 0);
  const auto header = [&](std::size_t clauses) {
    return fmt::format("c a comment\r\np cnf {}  {}\n\n", formula.variables, clauses);
  };
  std::string body;
  for (const auto& clause : formula.clauses) body += fmt::format(" {}\n0", fmt::join(clause, " "));
  const std::string text = header(formula.clauses.size()) + body;
  const bool as_clause = mutant("the trailer's 0 read as a clause");
  Formula read = gadgets::parse_dimacs(text + "\n%\n0\n\n");
  if (as_clause) read.clauses.emplace_back();
  require(read == formula, "the formula that is read differs");
  const std::string marked = "\xEF\xBB\xBF" + text.substr(text.find("p cnf"));
  require(!is_refused(marked) && gadgets::parse_dimacs(marked) == formula,
          "a byte order mark is misread");
  const std::string longer = header(formula.clauses.size() + 1) + body;
  require(gadgets::parse_dimacs(longer + " 1 1 1 1 1 0").clauses.back() == gadgets::Clause{1},
          "repeated literals are not merged");
  for (const std::string& bad :
       {body, longer, text + " 1", text + " 1 0", longer + " 99 0", longer + " x 0", text + text,
        std::string("p cnf 5 1\n1 2 3 4 5 0"), std::string("p cnf 1"), std::string()}) {
    require(is_refused(bad), "{} is accepted", quote(bad));
  }
}

void check_whole_chain(const Formula& formula, Mutant mutant) {
  const SubsetSum problem = reduced(formula, mutant);
  const auto calls = gadgets::counting_calls(problem, gadgets::Window::full);
  algorithms::enforce(gadgets::calls_cost(calls), gadgets::gadget_budget, "counting",
                      "use a smaller formula");
  const auto from_the_fraction = [](const gadgets::Gadget& gadget, std::size_t digits) {
    if (gadget.points() > 10) return gadgets::dig(gadget, digits);
    return gadgets::dig_of(gadgets::special_value(gadget), digits);
  };
  require_equal(sum(gadgets::count_by_size(problem, calls, from_the_fraction)),
                models_by_splitting(formula), "the count through DIG");
}

}  // namespace

Claims lyu_parsimony(Profile profile) {
  const Regimes formulas{
      random_formulas("3-CNF, up to 8 variables", profile.cases(150), 8, 20, 3, 3),
      random_formulas("1 to 4 literals, repeats and tautologies", profile.cases(300), 4, 5, 1, 4)};
  return {
      {"lyu/lemma-18", "A formula's models correspond one to one to its gadget's solutions.",
       formulas, check_bijection},
      {"lyu/lemma-18/checker", "The test of that bijection rejects the gadgets of other formulas.",
       formulas, check_bijection_can_fail},
      {"lyu/lemma-18/dimacs", "A formula is read back from DIMACS, and a damaged file is refused.",
       formulas, check_dimacs},
      {"lyu/theorem-3c/chain",
       "From 3-CNF to Subset-Sum to Shapley values to DIG, the count of models comes out.",
       {listed("one clause", {Formula{3, {{1, 2, 3}}}}),
        random_formulas("3-CNF, up to 3 variables and 2 clauses", profile.cases(4), 3, 2, 3, 3)},
       check_whole_chain},
  };
}

}  // namespace shapcert::claims
