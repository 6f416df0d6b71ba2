#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace shapcert::gadgets {

inline constexpr std::size_t most_variables = 30;
inline constexpr std::size_t most_clauses = 2000;
/// Lemma 18's slack numbers make up for 0 to 3 missing literals out of 4.
inline constexpr std::size_t widest_clause = 4;

/// The literals p and -p stand for variable p, counted from 1, and its negation.
using Clause = std::vector<int>;
/// Bit p - 1 is the value of variable p.
using Assignment = std::uint32_t;

struct Formula {
  std::size_t variables = 0;
  std::vector<Clause> clauses = {};

  bool operator==(const Formula&) const = default;
  [[nodiscard]] bool is_satisfied_by(Assignment assignment) const;
};

bool is_tautology(const Clause& clause);

/// Throws LimitError past the limits above.
void limit_formula(std::size_t variables, std::size_t clauses);
/// Throws unless the formula is well formed and within limits. A tautology may be of any width.
void validate(const Formula& formula);

/// Tries every assignment.
std::size_t count_models(const Formula& formula);

/// Reads DIMACS CNF as it is published. An InputError names the line. A clause that is too wide
/// only by its repeated literals loses the repeats.
Formula parse_dimacs(std::string_view text);

}  // namespace shapcert::gadgets
