#include "gadgets/parsimony.hpp"

#include <cmath>

namespace shapcert::gadgets {

SubsetSum to_subset_sum(const Formula& formula, Slack slack) {
  validate(formula);
  const bool textbook = slack == Slack::textbook;
  SubsetSum problem{std::vector<Integer>(2 * formula.variables), 0};
  // The first clause gets the highest of the clause digits, and the variables those above it.
  Integer digit = 1;
  for (std::size_t j = formula.clauses.size(); j-- > 0;) {
    const Clause& clause = formula.clauses[j];
    if (is_tautology(clause)) continue;
    for (const int literal : clause) {
      problem.items[2 * (std::abs(literal) - 1) + (literal < 0 ? 1 : 0)] += digit;
    }
    problem.items.push_back(digit);
    problem.items.emplace_back(digit * (textbook ? 1 : 2));
    problem.target += digit * (textbook ? 3 : 4);
    digit *= 10;
  }
  for (std::size_t p = formula.variables; p-- > 0; digit *= 10) {
    problem.items[2 * p] += digit;
    problem.items[2 * p + 1] += digit;
    problem.target += digit;
  }
  return problem;
}

bool solutions_are_the_models(const Formula& formula, const SubsetSum& problem) {
  std::vector<bool> reached(std::size_t{1} << formula.variables);
  std::size_t solutions = 0;
  bool one_to_one = true;
  for_each_solution(problem, [&](const std::vector<bool>& taken) {
    Assignment assignment = 0;
    for (std::size_t p = 0; p < formula.variables; ++p) {
      if (taken[2 * p] == taken[2 * p + 1]) one_to_one = false;
      if (taken[2 * p]) assignment |= Assignment{1} << p;
    }
    if (reached[assignment] || !formula.is_satisfied_by(assignment)) one_to_one = false;
    reached[assignment] = true;
    ++solutions;
  });
  return one_to_one && solutions == count_models(formula);
}

algorithms::Cost parsimony_cost(const Formula& formula) {
  const double assignments = std::exp2(static_cast<double>(formula.variables));
  const auto digits = static_cast<double>(formula.variables + formula.clauses.size());
  return {assignments * digits * (100 + digits / 8), assignments / 8 + 4 * digits * digits};
}

}  // namespace shapcert::gadgets
