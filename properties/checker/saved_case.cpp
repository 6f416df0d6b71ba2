#include "properties/checker/saved_case.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "properties/checker/run.hpp"

namespace shapcert::checker {
namespace {

/// Whether the claim's own cases include some of this shape. Its check may assume so.
bool is_in_domain(const Claim& claim, const Input& input) {
  constexpr std::size_t tries = 500;
  for (std::size_t j = 0; j < tries; ++j) {
    for (std::size_t r = 0; r < claim.regimes.size(); ++r) {
      const std::size_t count = claim.regimes[r].count;
      if (count > 0 && have_same_shape(make_case(claim, r, j % count, j), input)) return true;
    }
  }
  return false;
}

}  // namespace

Json saved_case_json(const SavedCase& saved, const std::string& finding) {
  Json json{{"format", 1}, {"kind", "claim"}, {"claim", saved.claim}};
  if (!saved.mutant.empty()) json["mutant"] = saved.mutant;
  json["input"] = input_json(saved.input);
  json["finding"] = finding;
  return json;
}

SavedCase read_saved_case(const JsonNode& root) {
  root.check_format("counterexample");
  root.allow_only({"format", "kind", "claim", "mutant", "input", "finding"});
  const auto mutant = root.find("mutant");
  return {root.at("claim").text(), read_input(root.at("input")), mutant ? mutant->text() : ""};
}

Replay replay(const Claims& claims, const SavedCase& saved) {
  const auto claim = std::ranges::find(claims, saved.claim, &Claim::id);
  if (claim == claims.end()) {
    throw InputError(fmt::format("claim: there is no claim {}", quote(saved.claim)));
  }
  if (!is_in_domain(*claim, saved.input)) {
    throw InputError(fmt::format("input: {} is not checked on this kind of input", claim->id));
  }
  const Trial trial = try_case(*claim, saved.input, saved.mutant);
  const bool passed = trial.outcome == Trial::Outcome::passed;
  if (passed && !saved.mutant.empty() &&
      std::ranges::count(trial.mutants_asked.all, std::string_view(saved.mutant)) == 0) {
    throw InputError(fmt::format("mutant: {} plays no part in this case", quote(saved.mutant)));
  }
  const Verdict otherwise = trial.failed() ? Verdict::refuted : Verdict::undecided;
  return {saved.claim, saved.mutant, passed ? Verdict::holds : otherwise, trial.finding};
}

}  // namespace shapcert::checker
