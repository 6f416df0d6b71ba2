#include "audit/explain/diagnosis.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "audit/cases/tags.hpp"
#include "audit/explain/circumstances.hpp"
#include "audit/explain/explanation.hpp"
#include "audit/judge/compare.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// Remarks that hold for every wrong reply.
void describe_errors(Diagnosis& diagnosis, const Settings& settings, Evidence evidence) {
  std::erase_if(evidence, [](const Trial* trial) { return trial->judgement.is_right(); });
  bool right_sum = settings.value.is_efficient();
  bool certified = true;
  bool tiny_in_strings = true;
  for (const Trial* trial : evidence) {
    if (!trial->judgement.truth) return;
    const Rational rounding = scale_of(settings, trial->test, trial->reply) / 1'000'000'000;
    Values misses = trial->judgement.truth->values;
    for (std::size_t row = 0; row < misses.size(); ++row) {
      misses[row] -= trial->reply.values[row].value;
    }
    const bool tiny = largest_magnitude(misses) <= rounding;
    right_sum = right_sum && !tiny && abs(sum(misses)) <= rounding;
    certified = certified && !trial->reply.errors.empty();
    tiny_in_strings = tiny_in_strings && tiny && trial->reply.values[0].exact;
  }
  auto& sentences = diagnosis.sentences;
  if (certified) {
    sentences.emplace_back(
        "Its certificates hold, but they are wider than the tolerance. If that is meant, use "
        "--certified.");
  } else if (tiny_in_strings) {
    sentences.emplace_back("The errors are tiny, but a string claims to be exact: send numbers.");
  } else if (right_sum) {
    sentences.emplace_back("The values have the right sum, but it is shared out wrongly.");
  }
}

}  // namespace

Diagnosis diagnose(Session& session, const Trial& shrunk, const std::vector<Trial>& trials,
                   const Explanation* known) {
  const Settings& settings = session.settings();
  Diagnosis diagnosis;
  const auto fault = shrunk.judgement.fault;
  std::optional<Explanation> found;
  if (!known && may_be_a_convention(settings, shrunk) &&
      shrunk.test.size() <= most_rows_in_evidence) {
    const Evidence evidence = evidence_from(shrunk, trials);
    found = explain(session, evidence);
    if (found) known = &*found;
    if (!found && !settings.approximate && !settings.certified)
      describe_errors(diagnosis, settings, evidence);
  }
  if (known) {
    diagnosis.options = known->added;
    diagnosis.sentences.push_back(known->sentence());
  }
  if (const auto where = confining_circumstances(shrunk, trials, session.passed());
      !where.empty()) {
    diagnosis.cause = fmt::format("{}", fmt::join(where, ", and "));
    diagnosis.sentences.push_back(
        fmt::format("It fails only {}.", fmt::join(where, ", and only ")));
    if (std::ranges::count(where, record_of(TagId::rising_weights).circumstance) > 0) {
      diagnosis.sentences.emplace_back(
          "If it is meant only for weights that fall, give --skip rising-weights.");
    }
    if (shrunk.test.earlier) diagnosis.sentences.emplace_back("Does the key of a cache lack that?");
  }
  if (fault == Fault::timeout) {
    const bool silent = std::ranges::none_of(
        trials, [](const Trial& trial) { return trial.answer.kind == Answer::Kind::line; });
    diagnosis.sentences.emplace_back(
        silent ? "It never answered. Does it end each reply with a line feed, and flush?"
               : "If it is only slow, raise --timeout or lower --max-points.");
  }
  return diagnosis;
}

}  // namespace shapcert::audit
