#pragma once

#include "audit/explain/diagnosis.hpp"
#include "games/game_json.hpp"

/// Holds an outside valuator to the exact values (docs/guide/auditing.md):
///
///     const Settings settings({{"game", "match"}, {"aggregate", "sum"}});
///     FunctionValuator valuator([](const std::string& request) { return reply_to(request); });
///     const Json report = report_json(settings, run_audit(settings, valuator));
///
/// audit/report.hpp has the report as a struct, and reports/audit/audit.hpp turns that into text.
namespace shapcert::audit {

enum class Verdict { pass, fail, undecided };

/// All the cases that failed from one cause.
struct Failure {
  Trial shrunk;
  std::size_t cases = 1;
  Diagnosis diagnosis = {};
  bool at_start = false;  ///< The valuator never worked, so the request is no counterexample.
};

/// What became of one case.
struct Outcome {
  std::string tag;
  Extent extent;
  std::optional<Fault> fault = {};
  std::optional<std::string> skipped = {};  ///< The reason.
  std::optional<Agreement> agreement = {};
  bool own_weights = false;  ///< It was judged on weights that it reported.
  Excuse excuse = Excuse::none;
  std::optional<Tightness> tightness = {};
};

struct Result {
  Verdict verdict = Verdict::undecided;
  std::vector<Outcome> outcomes = {};
  std::vector<Failure> failures = {};
  std::vector<std::string> notes = {};         ///< What limits the verdict.
  std::vector<std::string> failed_cases = {};  ///< By id, with those that the baseline excuses.
  std::vector<std::string> mended_cases = {};  ///< They failed in the baseline, and pass.
};

using OnProgress = std::function<void(std::size_t done, std::size_t total, std::string_view what)>;

Result run_audit(const Settings& settings, Valuator& valuator, const OnProgress& progress = {});
/// The result of a single trial, with no shrinking.
Result result_of(const Settings& settings, Trial trial);
/// Puts one case to a valuator: once, or if it is randomised as often as its test needs.
Result replay_case(const Settings& settings, Valuator& valuator, const Case& test);

/// schemas/audit-report.schema.json, without the fields that the program adds.
Json report_json(const Settings& settings, const Result& result);

/// schemas/audit-failure.schema.json.
Json saved_json(const Settings& settings, const Failure& failure);

struct SavedFailure {
  Settings settings;
  Case test;
  long id;
  std::optional<std::string> reply;  ///< Empty if no line came.
};
SavedFailure read_saved(const JsonNode& file);

}  // namespace shapcert::audit
