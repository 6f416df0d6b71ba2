#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "properties/checker/proof.hpp"
#include "properties/checker/provenance.hpp"
#include "properties/checker/verdict.hpp"

/// What a run of the claims found. All of it is inline: reports/ reads it, and enters the Python
/// module, which RapidCheck's archive cannot.
namespace shapcert::checker {

/// A claim before it is run.
struct Listing {
  std::string id;
  std::string statement;
  Evidence evidence;
  std::string source;
  std::size_t up_to = 0;  ///< If the evidence is exhaustive over all sizes up to some N, that N.
  std::optional<Proof> proof = {};
};

/// An input as a counterexample's file holds it. A report shows it, and never looks inside.
struct InputText {
  std::string json;
};

struct ClaimRecord {
  struct RegimeCases {
    std::string regime;
    std::size_t cases;
  };
  struct Mutants {
    std::size_t count = 0;
    std::vector<std::string> names = {};
  };
  struct Erratum {
    std::string label;
    std::string printed;
    InputText counterexample;
    std::optional<ErratumKind> kind = {};  ///< A report of release 0.1.0 does not grade them.
    std::string affects = {};
  };

  Listing claim;
  Verdict verdict = Verdict::undecided;
  std::size_t cases = 0;
  std::vector<RegimeCases> regimes = {};
  Mutants killed = {};
  Mutants survived = {};
  std::string finding = {};
  std::optional<InputText> counterexample = {};
  std::optional<Erratum> erratum = {};
  std::optional<double> seconds = {};
  std::string saved = {};  ///< The counterexample's file.
  std::optional<Note> note = {};
  /// Those of the killed mutants that are faults in the subject. Release 0.1.0 did not say.
  std::optional<Mutants> real = {};

  /// How it counts for the run, which a surviving mutant fails as a counterexample does.
  [[nodiscard]] Verdict standing() const { return survived.count > 0 ? Verdict::refuted : verdict; }
};

/// The options that narrow a run. Each is empty unless it was given.
struct Selection {
  std::string only = {};
  std::string claim = {};
  std::string mutant = {};

  /// Each option's name and text.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> given() const {
    std::vector<std::pair<std::string, std::string>> options{
        {"only", only}, {"claim", claim}, {"mutant", mutant}};
    std::erase_if(options, [](const auto& option) { return option.second.empty(); });
    return options;
  }
};

/// Part `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct Report {
  std::uint64_t seed = 1;
  std::string profile = {};
  Provenance provenance = {};
  Selection selection = {};
  std::size_t selected = 0;  ///< The claims of all shards together.
  std::optional<Shard> shard = {};
  std::string scope = {};  ///< What is checked and what is not, in words.
  std::vector<ClaimRecord> claims = {};
  std::optional<Recheck> recheck = {};             ///< A report of release 0.1.0 has none.
  std::vector<NumberedStatement> statements = {};  ///< Those whose claims were selected.
  std::vector<UnprovedBound> bounds = {};          ///< All, whichever claims were selected.

  /// Never `erratum`. Checking nothing is no pass.
  [[nodiscard]] Verdict verdict() const {
    Verdict overall = claims.empty() ? Verdict::undecided : Verdict::holds;
    for (const auto& record : claims) {
      if (record.standing() == Verdict::refuted) return Verdict::refuted;
      if (!is_pass(record.standing())) overall = Verdict::undecided;
    }
    return overall;
  }
};

/// What became of one saved case.
struct Replay {
  std::string claim;
  std::string mutant;
  Verdict verdict;
  std::string finding;
};

}  // namespace shapcert::checker
