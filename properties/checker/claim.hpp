#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "base/text.hpp"
#include "properties/checker/input.hpp"
#include "properties/checker/proof.hpp"
#include "properties/checker/verdict.hpp"

namespace shapcert::checker {

/// A check was given a case outside its claim's hypotheses. Such a case counts for nothing.
class Vacuous : public std::exception {};

/// A check failed. The message says what was found.
class Refutation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void assume(bool hypothesis) {
  if (!hypothesis) throw Vacuous();
}

template <class... Arguments>
void require(bool holds, fmt::format_string<const Arguments&...> finding,
             const Arguments&... arguments) {
  if (!holds) throw Refutation(fmt::format(finding, arguments...));
}

void require_equal(const Rational& got, const Rational& expected, std::string_view what);
void require_equal(const Values& got, const Values& expected, std::string_view what);
void require_at_most(const Rational& got, const Rational& bound, std::string_view what);

/// The mutants that a check has asked for.
struct AskedMutants {
  std::vector<std::string_view> all;
  std::vector<std::string_view> real;
};

/// A check asks for a mutant wherever it can put a deliberate fault. The answer is no in an honest
/// run. Each name that was asked for is then planted in turn, and the check must fail on a
/// case that no seed changes.
class Mutant {
 public:
  Mutant(std::string_view planted, AskedMutants& asked) : planted_(planted), asked_(&asked) {}

  /// A mistake that an author or an implementer could make in the subject itself.
  [[nodiscard]] bool real(const char* name) const;
  /// Another input for the subject, or an edit of its output. It shows only that two things are
  /// compared.
  bool operator()(const char* name) const;

 private:
  std::string_view planted_;
  AskedMutants* asked_;
};

/// The mutant that a check asks for to get a statement as it was printed. It is a real one for an
/// erratum. A note's is no fault: it is in no report, and stays for saved counterexamples.
inline constexpr const char* as_printed = "as printed";

template <class Case>
using CheckOf = void (*)(const Case&, Mutant);
using Check = std::variant<CheckOf<Nothing>, CheckOf<Size>, CheckOf<GameCase>, CheckOf<SubsetSum>,
                           CheckOf<Formula>, CheckOf<Dummies>>;

/// A named family of cases.
struct Regime {
  std::string name;
  Evidence evidence;
  std::size_t count;
  /// A sampled regime may call draw().
  std::function<Input(std::size_t index)> make;
  /// Only the cases that pass this test are counted for the regime.
  std::function<bool(const Input&)> includes = {};
  /// If it has every size up to some N, that N.
  std::size_t up_to = 0;
  /// Whether `make` only reads a list, even if the list counts as a sample.
  bool is_listed = false;
};
using Regimes = std::vector<Regime>;

// NOLINTNEXTLINE(bugprone-exception-escape): moving a GMP number may allocate.
struct Erratum {
  std::string label;    ///< Its heading in docs/theory/errata.md.
  std::string printed;  ///< What the paper says, in our words.
  Input counterexample;
  ErratumKind kind = ErratumKind::error;
  std::string affects = {};  ///< Whether any theorem is affected, in a sentence.
};

struct Claim {  // NOLINT(bugprone-exception-escape)
  std::string id;
  std::string statement;  ///< For an erratum the corrected form, and for a note our reading.
  Regimes regimes;
  Check check;
  std::optional<Erratum> erratum = {};
  std::string source = {};  ///< The file that defines it.
  std::optional<Proof> proof = {};
  std::optional<Note> note = {};
};
using Claims = std::vector<Claim>;

}  // namespace shapcert::checker
