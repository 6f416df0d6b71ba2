#pragma once

#include "audit/cases/case.hpp"
#include "base/json_reader.hpp"

namespace shapcert::audit {

/// A number of a reply. A JSON number denotes a double; a string is exact.
struct Figure {
  Rational value;
  Rational as_written;  ///< The decimal text, which a certificate may cover instead.
  bool exact = false;
  bool finite = true;
  std::string text = {};
};

struct Reply {
  enum class Kind { values, skip, error, malformed };

  Kind kind = Kind::malformed;
  std::string message = {};  ///< Why, for every kind but `values`.
  std::vector<Figure> values = {};
  std::vector<Figure> errors = {};
  std::vector<Values> weights = {};    ///< By query and row; empty unless reported.
  std::vector<Order> order = {};       ///< By query, each a permutation; empty unless reported.
  std::vector<Figure> utilities = {};  ///< By coalition, in the valuator's own game.
  std::vector<std::string> changed_arguments = {};  ///< As a wrapper saw the function do.
};

/// Reads the reply to request `id`. It throws nothing at a bad line, whose kind is `malformed`.
/// With `values`, it must have the utilities of so many `coalitions`.
Reply parse_reply(std::string_view line, long id, std::size_t rows, std::size_t queries,
                  std::size_t coalitions = 0);

/// The double that a number denotes: infinite past their range.
double nearest_double(const JsonNode& number);
double nearest_double(const Rational& x);

}  // namespace shapcert::audit
