#pragma once

#include <cstdint>

#include "properties/checker/claim.hpp"

namespace shapcert::checker {

/// What one check made of one case.
struct Trial {
  enum class Outcome { passed, vacuous, refuted, threw, past_limit };
  Outcome outcome = Outcome::passed;
  std::string finding = {};
  AskedMutants mutants_asked = {};

  /// An error on a well-formed case is a fault too.
  [[nodiscard]] bool failed() const {
    return outcome == Outcome::refuted || outcome == Outcome::threw;
  }
};

Trial try_case(const Claim& claim, const Input& input, std::string_view mutant = {});

/// Whether no seed changes the case: it is listed, or among the first of a drawn regime. Mutants
/// are tried on these alone, so that chance never decides whether a check can fail.
bool is_fixed(const Regime& regime, std::size_t index);

/// Case `index` of one regime. It depends on the claim's id and, unless it is fixed, on the seed.
Input make_case(const Claim& claim, std::size_t regime, std::size_t index, std::uint64_t seed);

struct ClaimResult {  // NOLINT(bugprone-exception-escape)
  Verdict verdict = Verdict::undecided;
  std::size_t cases = 0;
  std::vector<std::size_t> regime_cases = {};
  std::vector<std::string> killed = {};
  std::vector<std::string> real = {};  ///< Those of the killed that are faults in the subject.
  std::vector<std::string> survived = {};
  /// Why it is refuted or undecided, or how an erratum's printed form fails.
  std::string finding = {};
  std::optional<Input> counterexample = {};  ///< Shrunk.
  double seconds = 0;                        ///< Summed over threads.
};

struct RunOptions {
  std::uint64_t seed = 1;
  /// A mutant to treat as the real subject, to see a refutation.
  std::string planted = {};
  /// Called after each case, on any thread.
  std::function<void()> on_case = {};
};

/// Checks every case in parallel, and then every mutant. The result is the same on any number of
/// threads, but for `seconds`.
ClaimResult run_claim(const Claim& claim, const RunOptions& options = {});

std::size_t planned_cases(const Claim& claim);
Evidence evidence_of(const Claim& claim);

}  // namespace shapcert::checker
