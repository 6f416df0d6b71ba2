#include "audit/audit.hpp"

#include <algorithm>
#include <map>

#include "audit/cases/cases.hpp"
#include "audit/cases/tags.hpp"
#include "audit/explain/causes.hpp"
#include "audit/explain/explanation.hpp"
#include "audit/judge/bias.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

Outcome outcome_of(const Trial& trial) {
  Outcome outcome{trial.test.tag, trial.test.size(), trial.test.queries.size(),
                  trial.judgement.fault};
  if (trial.judgement.skipped) outcome.skipped = trial.judgement.message;
  outcome.agreement = trial.judgement.agreement;
  outcome.own_weights = trial.test.rules.has_weights() && !trial.reply.weights.empty() &&
                        trial.reply.weights != ranking_of(trial.test).weights;
  return outcome;
}

Verdict verdict_of(const Result& result) {
  if (!result.failures.empty()) return Verdict::fail;
  const bool checked =
      std::ranges::any_of(result.outcomes, [](const Outcome& outcome) { return !outcome.skipped; });
  return checked ? Verdict::pass : Verdict::undecided;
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
      if (auto option = settings_.exclusion(cases_[i])) {
        skip(i, *option);
      } else {
        wanted_.push_back(i);
        all_rows_ += cases_[i].size();
      }
    }
  }

  Result run(const OnProgress& progress) {
    Result result;
    if (auto failure = failure_to_start()) {
      result.failures.push_back(std::move(*failure));
    } else {
      for (const auto i : wanted_) {
        if (progress) progress(outcomes_.size(), cases_.size(), cases_[i].tag);
        if (!outcomes_.contains(i)) try_case(i);
      }
      if (progress) progress(cases_.size(), cases_.size(), "shrinking");
      std::vector<Trial> trials;
      for (auto& entry : trials_) trials.push_back(std::move(entry.second));
      result.failures = find_causes(session_, trials);
    }
    for (auto& entry : outcomes_) result.outcomes.push_back(std::move(entry.second));
    result.verdict = verdict_of(result);
    if (settings_.unbiased) bias_.conclude(result);
    if (settings_.own)
      result.notes.emplace_back("The utilities that it reports are taken on trust.");
    if (settings_.data) note_table(result);
    return result;
  }

 private:
  void skip(std::size_t i, const std::string& reason) {
    const Case& test = cases_[i];
    outcomes_.emplace(i, Outcome{test.tag, test.size(), test.queries.size(), {}, reason});
  }

  [[nodiscard]] std::optional<std::string> reason_to_skip(const Case& test) const {
    if (session_.is_exhausted()) return "too much time was lost to hangs and restarts";
    if (bias_.shown) return "a smaller case had shown a bias";
    const bool would_hang = std::ranges::any_of(outcomes_, [&](const auto& earlier) {
      return earlier.second.fault == Fault::timeout && earlier.second.tag == test.tag;
    });
    if (would_hang || session_.has_hung_at_size_of(test)) return "a case like it timed out";
    return std::nullopt;
  }

  Trial ask(std::size_t i) {
    if (!settings_.unbiased) return session_.ask(cases_[i]);
    BiasTest test = test_bias(session_, cases_[i], all_rows_, fmt::format("case {}", i));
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
    for (const auto i : wanted_) skip(i, "the valuator answered no request");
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
        sizes.push_back(outcome.rows);
    }
    const std::size_t rows = settings_.data->rows.size();
    if (sizes.empty()) {
      result.notes.push_back(fmt::format("The table of {} rows was checked only in parts.", rows));
    } else if (sizes.front() < rows) {
      result.notes.push_back(
          fmt::format("The whole-table cases have {} of the table's {} rows. Rows that tie with "
                      "another or nearly "
                      "do are left out, as are those past the size of a request.",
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
};

}  // namespace

Result run_audit(const Settings& settings, Valuator& valuator, const OnProgress& progress) {
  return Auditor(settings, valuator).run(progress);
}

Result result_of(const Settings& settings, Trial trial) {
  if (settings.unbiased && trial.judgement.is_right() && !trial.judgement.truth) {
    trial.judgement = {{}, true, "one reply says nothing of a bias"};
  }
  Result result{.outcomes = {outcome_of(trial)}};
  if (trial.judgement.fault) {
    if (!trial.judgement.truth) trial.judgement.truth = plain_truth(settings, trial.test);
    const bool at_start = trial.answer.unstarted;
    result.failures.push_back({.shrunk = std::move(trial), .at_start = at_start});
  }
  result.verdict = verdict_of(result);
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
