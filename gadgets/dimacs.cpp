#include <algorithm>
#include <charconv>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "gadgets/formula.hpp"

namespace shapcert::gadgets {
namespace {

long dimacs_number(std::string_view word) {
  const auto digits = word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  int number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    throw InputError(fmt::format("{} is not a whole number below 2^31", quote(word)));
  }
  return number;
}

class DimacsReader {
 public:
  /// False at SATLIB's trailer, a line "%", after which a "0" is no clause.
  bool read_line(const std::string& line) {
    std::istringstream words(line);
    std::string word;
    if (!(words >> word) || word[0] == 'c' || word[0] == 'C') return true;
    if (word[0] == '%') return false;
    if (as_keyword(word) == "p") {
      read_header(words);
      return true;
    }
    if (!promised_clauses_) {
      throw InputError(fmt::format(
          "{} comes before the line \"p cnf VARIABLES CLAUSES\"; a comment starts with \"c\"",
          quote(word)));
    }
    do {
      read_literal(dimacs_number(word));
    } while (words >> word && word != "c");
    return true;
  }

  Formula finish() {
    if (!promised_clauses_) throw InputError("there is no line \"p cnf VARIABLES CLAUSES\"");
    // A last clause without its 0 cannot be told from a file that was cut short.
    if (!open_.empty()) throw InputError("the last clause does not end with 0");
    if (formula_.clauses.size() != *promised_clauses_) {
      throw InputError(fmt::format("the header promises {} clauses and the file has {}",
                                   *promised_clauses_, formula_.clauses.size()));
    }
    return std::move(formula_);
  }

 private:
  void read_header(std::istream& words) {
    if (promised_clauses_) throw InputError("a second \"p\" line");
    std::string format;
    std::string variables;
    std::string clauses;
    if (!(words >> format >> variables >> clauses) || as_keyword(format) != "cnf" ||
        words >> format || dimacs_number(variables) < 0 || dimacs_number(clauses) < 0) {
      throw InputError("the header must be \"p cnf VARIABLES CLAUSES\"");
    }
    formula_.variables = dimacs_number(variables);
    promised_clauses_ = dimacs_number(clauses);
    limit_formula(formula_.variables, *promised_clauses_);
  }

  void read_literal(long literal) {
    if (std::abs(literal) > static_cast<long>(formula_.variables)) {
      throw InputError(fmt::format("the literal {} is past the header's {} variables", literal,
                                   formula_.variables));
    }
    if (literal == 0) return close_clause();
    open_.push_back(static_cast<int>(literal));
    if (open_.size() > widest_clause) {
      const std::set<int> distinct(open_.begin(), open_.end());
      open_.assign(distinct.begin(), distinct.end());
    }
  }

  void close_clause() {
    if (open_.size() > widest_clause && !is_tautology(open_)) {
      throw InputError(fmt::format("a clause of {} literals, and the gadget serves at most {}",
                                   open_.size(), widest_clause));
    }
    if (formula_.clauses.size() == *promised_clauses_) {
      throw InputError(
          fmt::format("more clauses than the {} that the header promises", *promised_clauses_));
    }
    formula_.clauses.push_back(std::exchange(open_, {}));
  }

  Formula formula_;
  std::optional<std::size_t> promised_clauses_;
  Clause open_;
};

}  // namespace

Formula parse_dimacs(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  DimacsReader reader;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string line(text.substr(0, end));
    if (!at_place(fmt::format("line {}", number), [&] { return reader.read_line(line); })) break;
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return reader.finish();
}

}  // namespace shapcert::gadgets
