#include "audit/audit.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "audit/baseline.hpp"
#include "audit/cases/cases.hpp"
#include "audit/cases/coalitions.hpp"
#include "audit/cases/tags.hpp"
#include "audit/explain/causes.hpp"
#include "audit/explain/explanation.hpp"
#include "audit/judge/bias.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

Outcome outcome_of(const Case& test, const Judgement& judgement) {
  Outcome outcome{.tag = test.tag,
                  .extent = extent_of(test),
                  .fault = judgement.fault,
                  .agreement = judgement.agreement,
                  .excuse = judgement.excuse,
                  .tightness = judgement.tightness};
  if (judgement.skipped) outcome.skipped = judgement.message;
  return outcome;
}

Outcome outcome_of(const Trial& trial) {
  Outcome outcome = outcome_of(trial.test, trial.judgement);
  outcome.own_weights = trial.test.rules.has_weights() && !trial.reply.weights.empty() &&
                        trial.reply.weights != ranking_of(trial.test).weights;
  return outcome;
}

void decide(Result& result, const Settings& settings) {
  std::size_t checked = 0;
  std::size_t due = 0;
  for (const auto& outcome : result.outcomes) {
    checked += !outcome.skipped;
    due += outcome.excuse == Excuse::none;
  }
  const bool too_few = checked < settings.min_checked * due;
  result.verdict = !result.failures.empty()  ? Verdict::fail
                   : checked == 0 || too_few ? Verdict::undecided
                                             : Verdict::pass;
  if (result.verdict != Verdict::undecided || checked == 0) return;
  result.notes.push_back(fmt::format(
      "Only {} of {} cases were checked, which is below --min-checked {}. Leave out what the "
      "valuator does not serve, as with --skip or --max-points, or lower that share.",
      checked, due, settings.min_checked));
}

/// Of a right reply, the diagnosis reads only the values, and only of a short case.
void lighten(Trial& trial) {
  if (trial.judgement.fault) return;
  if (trial.test.size() > most_rows_in_evidence) trial.reply = {trial.reply.kind};
  trial.judgement.truth.reset();
  trial.answer = {trial.answer.kind};
}

std::string last_line(std::string_view log) {
  log = log.substr(0, log.find_last_not_of('\n') + 1);
  return std::string(log.substr(log.rfind('\n') + 1));
}

bool crashed_alike(const Trial& a, const Trial& b) {
  return a.judgement.fault == Fault::crash && a.judgement.message == b.judgement.message &&
         last_line(a.answer.log) == last_line(b.answer.log);
}

class Auditor {
 public:
  Auditor(const Settings& settings, Valuator& valuator)
      : settings_(settings), session_(settings, valuator), cases_(draw_cases(settings)) {
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (auto option = left_out_by(settings_, cases_[i])) {
        skip(i, Judgement::skip(*option, Excuse::options));
      } else {
        wanted_.push_back(i);
        all_rows_ += cases_[i].size();
      }
    }
  }

  Result run(const OnProgress& progress) {
    if (auto failure = failure_to_start()) {
      result_.failures.push_back(std::move(*failure));
    } else {
      for (const auto i : wanted_) {
        if (progress) progress(outcomes_.size(), cases_.size(), cases_[i].tag);
        if (!outcomes_.contains(i)) try_case(i);
      }
      if (progress) progress(cases_.size(), cases_.size(), "shrinking");
      std::vector<Trial> trials;
      for (auto& entry : trials_) trials.push_back(std::move(entry.second));
      result_.failures = find_causes(session_, trials, known_);
    }
    for (auto& entry : outcomes_) result_.outcomes.push_back(std::move(entry.second));
    decide(result_, settings_);
    if (settings_.unbiased) bias_.conclude(result_);
    if (settings_.own)
      result_.notes.emplace_back("The utilities that it reports are taken on trust.");
    if (settings_.coalitions) {
      result_.notes.emplace_back(
          "Past ten rows, only the sum of the values is checked, and that equal rows have equal "
          "values.");
    }
    if (settings_.data) note_table(result_);
    return std::move(result_);
  }

 private:
  void skip(std::size_t i, const Judgement& why) {
    outcomes_.emplace(i, outcome_of(cases_[i], why));
  }

  [[nodiscard]] std::optional<Judgement> reason_to_skip(const Case& test) const {
    if (session_.is_exhausted())
      return Judgement::skip("too much time was lost to hangs and restarts");
    if (bias_.shown) return Judgement::skip("a smaller case had shown a bias");
    const bool would_hang = std::ranges::any_of(outcomes_, [&](const auto& earlier) {
      return earlier.second.fault == Fault::timeout && earlier.second.tag == test.tag;
    });
    if (would_hang || session_.has_hung_at_size_of(test))
      return Judgement::skip("a case like it timed out");
    const bool is_too_large = std::ranges::any_of(given_up_, [&](const Case* smaller) {
      return smaller->tag == test.tag ||
             (names_coalitions(*smaller) && test.queries.size() >= smaller->queries.size());
    });
    if (is_too_large && settings_.may_give_up(test)) {
      return Judgement::skip("a case like it was too much", Excuse::out_of_reach);
    }
    if (answers_exactly_ && test.tag == name_of(TagId::many_rows)) {
      return Judgement::skip("its exact fractions would take gigabytes", Excuse::out_of_reach);
    }
    return std::nullopt;
  }

  /// Lists the case if it fails or is mended. If it also failed in the baseline, it becomes a skip.
  void hold_to_baseline(const Case& test, Trial& trial) {
    const auto& baseline = settings_.baseline;
    if (trial.judgement.skipped || (!trial.judgement.fault && !baseline)) return;
    const std::string id = id_of(test);
    if (trial.judgement.fault) result_.failed_cases.push_back(id);
    if (!baseline || !baseline->contains(id)) return;
    if (!trial.judgement.fault) {
      result_.mended_cases.push_back(id);
      return;
    }
    known_ |= trial.features.tags;
    trial.judgement = Judgement::skip("it fails, as it did in the baseline", Excuse::options);
  }

  Trial ask(std::size_t i) {
    if (!settings_.unbiased) {
      Trial trial = session_.ask(cases_[i]);
      hold_to_baseline(cases_[i], trial);
      return trial;
    }
    BiasTest test = test_bias(session_, cases_[i], all_rows_, fmt::format("case {}", i));
    hold_to_baseline(cases_[i], test.trial);
    bias_.add(test);
    return std::move(test.trial);
  }

  /// Null if the case was skipped.
  const Trial* try_case(std::size_t i) {
    if (const auto reason = reason_to_skip(cases_[i])) {
      skip(i, *reason);
      return nullptr;
    }
    Trial trial = ask(i);
    outcomes_.emplace(i, outcome_of(trial));
    if (trial.judgement.excuse == Excuse::out_of_reach) given_up_.push_back(&cases_[i]);
    answers_exactly_ =
        answers_exactly_ || (!settings_.approximate && trial.reply.errors.empty() &&
                             std::ranges::any_of(trial.reply.values, &Figure::exact));
    if (trial.judgement.skipped) return nullptr;
    lighten(trial);
    return &trials_.emplace(i, std::move(trial)).first->second;
  }

  /// A valuator that ends before it reads, or fails alike on a small, a middling and a large case,
  /// has a fault that no case would explain.
  std::optional<Failure> failure_to_start() {
    const Trial* const first = wanted_.empty() ? nullptr : try_case(wanted_.front());
    if (first == nullptr || first->judgement.fault != Fault::crash) return std::nullopt;
    if (!first->answer.unstarted) {
      for (const auto i : {wanted_[wanted_.size() / 2], wanted_[wanted_.size() * 9 / 10]}) {
        if (cases_[i].size() == first->test.size() || outcomes_.contains(i)) return std::nullopt;
        const Trial* const other = try_case(i);
        if (other == nullptr || !crashed_alike(*other, *first)) return std::nullopt;
      }
    }
    for (const auto i : wanted_) skip(i, Judgement::skip("the valuator answered no request"));
    const char* const why =
        first->answer.unstarted
            ? "It ended before it read a request, so no input is to blame."
            : "It failed in this same way on three very different requests, and answered none.";
    Failure failure{*first, trials_.size(), {{why}, {}}, true};
    failure.shrunk.judgement.truth = plain_truth(settings_, first->test);
    return failure;
  }

  void note_table(Result& result) const {
    std::vector<std::size_t> sizes;
    for (const auto& outcome : result.outcomes) {
      if (outcome.tag == name_of(TagId::whole_table) && !outcome.skipped)
        sizes.push_back(outcome.extent.rows);
    }
    const std::size_t rows = settings_.data->rows.size();
    if (sizes.empty()) {
      result.notes.push_back(fmt::format("The table of {} rows was checked only in parts.", rows));
    } else if (sizes.front() < rows) {
      result.notes.push_back(
          fmt::format("The whole-table cases have {} of the table's {} rows. Unequal rows that "
                      "tie, or nearly do, are left out, as are those past the size of a request.",
                      fmt::join(sizes, ", "), rows));
    }
  }

  const Settings& settings_;
  Session session_;
  const std::vector<Case> cases_;
  std::vector<std::size_t> wanted_;  // The cases that no option leaves out.
  std::size_t all_rows_ = 0;
  std::map<std::size_t, Outcome> outcomes_;
  std::map<std::size_t, Trial> trials_;
  BiasTally bias_;
  Result result_;
  TagSet known_;  // The features of the failures that the baseline has too.
  std::vector<const Case*> given_up_;
  bool answers_exactly_ = false;
};

}  // namespace

Result run_audit(const Settings& settings, Valuator& valuator, const OnProgress& progress) {
  return Auditor(settings, valuator).run(progress);
}

Result result_of(const Settings& settings, Trial trial) {
  if (settings.unbiased && trial.judgement.is_right() && !trial.judgement.truth) {
    trial.judgement = Judgement::skip("one reply says nothing of a bias");
  }
  Result result{.outcomes = {outcome_of(trial)}};
  if (trial.judgement.fault) {
    if (!trial.judgement.truth) trial.judgement.truth = plain_truth(settings, trial.test);
    result.failed_cases.push_back(id_of(trial.test));
    const bool at_start = trial.answer.unstarted;
    result.failures.push_back({.shrunk = std::move(trial), .at_start = at_start});
  }
  decide(result, settings);
  return result;
}

Result replay_case(const Settings& settings, Valuator& valuator, const Case& test) {
  Session session(settings, valuator);
  if (!settings.unbiased) return result_of(settings, session.ask(test));
  // The saved seed comes first, in case it was the one that made the valuator fail.
  if (Trial saved = session.ask(test); !saved.judgement.is_right())
    return result_of(settings, std::move(saved));
  BiasTally tally;
  BiasTest repeated = test_bias(session, test, test.size(), "replay");
  tally.add(repeated);
  Result result = result_of(settings, std::move(repeated.trial));
  tally.conclude(result);
  return result;
}

}  // namespace shapcert::audit
