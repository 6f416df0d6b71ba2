#include "gadgets/formula.hpp"

#include <algorithm>
#include <set>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::gadgets {

bool Formula::is_satisfied_by(Assignment assignment) const {
  const auto is_true = [&](int literal) {
    return ((assignment >> (std::abs(literal) - 1)) & 1U) == (literal > 0 ? 1 : 0);
  };
  return std::all_of(clauses.begin(), clauses.end(), [&](const Clause& clause) {
    return std::any_of(clause.begin(), clause.end(), is_true);
  });
}

bool is_tautology(const Clause& clause) {
  const std::set<int> literals(clause.begin(), clause.end());
  return std::any_of(literals.begin(), literals.end(),
                     [&](int literal) { return literals.contains(-literal); });
}

void limit_formula(std::size_t variables, std::size_t clauses) {
  if (variables <= most_variables && clauses <= most_clauses) return;
  throw LimitError(fmt::format(
      "{} variables and {} clauses are past the limit of {} and {}, as every assignment is tried; "
      "use a smaller formula",
      variables, clauses, most_variables, most_clauses));
}

void validate(const Formula& formula) {
  limit_formula(formula.variables, formula.clauses.size());
  const auto variables = static_cast<int>(formula.variables);
  for (std::size_t j = 0; j < formula.clauses.size(); ++j) {
    const Clause& clause = formula.clauses[j];
    for (const int literal : clause) {
      if (literal != 0 && literal >= -variables && literal <= variables) continue;
      throw InputError(
          fmt::format("clause {}: {} is not a literal of {} variables", j + 1, literal, variables));
    }
    if (clause.size() > widest_clause && !is_tautology(clause)) {
      throw InputError(fmt::format("clause {} has {} literals, and the gadget serves at most {}",
                                   j + 1, clause.size(), widest_clause));
    }
  }
}

std::size_t count_models(const Formula& formula) {
  std::size_t models = 0;
  for (Assignment assignment = 0; assignment < Assignment{1} << formula.variables; ++assignment) {
    stop_if_cancelled();
    if (formula.is_satisfied_by(assignment)) ++models;
  }
  return models;
}

}  // namespace shapcert::gadgets
