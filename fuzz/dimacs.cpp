#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fuzz/harness.hpp"
#include "gadgets/formula.hpp"

void shapcert::fuzz::exercise(const std::string& text) {
  const auto formula = accepted([&] { return gadgets::parse_dimacs(text); });
  if (!formula) return;
  gadgets::validate(*formula);
  auto written = fmt::format("p cnf {} {}\n", formula->variables, formula->clauses.size());
  for (const auto& clause : formula->clauses)
    written += fmt::format("{} 0\n", fmt::join(clause, " "));
  require(gadgets::parse_dimacs(written) == *formula, "a written formula reads back");
}
