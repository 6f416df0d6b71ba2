#include "audit/judge/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "audit/cases/coalitions.hpp"
#include "audit/protocol/request.hpp"
#include "base/cancellation.hpp"

namespace shapcert::audit {
namespace {

constexpr std::size_t most_timeouts = 5;
constexpr double most_seconds_lost = 30;

/// An exact value at 5,000 rows has several thousand digits.
std::size_t longest_reply(const Case& test) { return (4U << 20U) + (16U << 10U) * test.size(); }

std::size_t coalitions_asked(const Settings& settings, const Case& test) {
  if (!settings.own) return 0;
  return names_coalitions(test) ? coalitions_of(test).listed.size() : std::size_t{1} << test.size();
}

/// As Python, C++ and torch say it. The kernel says nothing, and kills.
bool ran_out_of_memory(const Trial& trial) {
  const std::string said = trial.judgement.message + trial.answer.log;
  return trial.judgement.fault == Fault::crash &&
         std::ranges::any_of(
             std::array{"MemoryError", "bad_alloc", "out of memory", "allocate memory",
                        "by signal 9 "},
             [&](const char* words) { return said.find(words) != std::string::npos; });
}

}  // namespace

Trial judge_answer(const Settings& settings, Case test, long id, Answer answer) {
  Trial trial{std::move(test), id, std::move(answer)};
  const auto kind = trial.answer.kind;
  if (kind == Answer::Kind::line) {
    trial.reply = parse_reply(trial.answer.text, id, trial.test.size(), trial.test.queries.size(),
                              coalitions_asked(settings, trial.test));
    trial.judgement = judge(settings, trial.test, trial.reply);
  } else {
    const Fault fault = kind == Answer::Kind::crash     ? Fault::crash
                        : kind == Answer::Kind::timeout ? Fault::timeout
                                                        : Fault::protocol;
    trial.judgement = {fault, false, trial.answer.text};
  }
  trial.features = features_of(trial.test);
  if (!settings.may_give_up(trial.test)) return trial;
  if (trial.judgement.fault == Fault::timeout) {
    trial.judgement = Judgement::skip(fmt::format("it timed out after {:g} s", settings.timeout),
                                      Excuse::out_of_reach);
  } else if (ran_out_of_memory(trial)) {
    trial.judgement = Judgement::skip("it ran out of memory", Excuse::out_of_reach);
  }
  return trial;
}

Trial Session::ask(const Case& test) {
  if (test.earlier) {
    if (Trial first = ask(*test.earlier); !first.judgement.is_right()) return first;
  }
  Trial trial = ask_under(settings_, test);
  if (trial.judgement.is_right()) passed_.push_back(trial.features);
  return trial;
}

Trial Session::ask_under(const Settings& settings, const Case& test) {
  stop_if_cancelled();
  const Stopwatch watch;
  Answer answer =
      valuator_.ask(json_text(request_json(test, ++last_id_)),
                    {settings.timeout, longest_reply(test), settings.may_give_up(test)});
  const double seconds = watch.seconds();
  Trial trial = judge_answer(settings, test, last_id_, std::move(answer));
  const bool out_of_step = trial.reply.kind == Reply::Kind::malformed;  // Also if no line came.
  const bool gave_up = trial.judgement.excuse == Excuse::out_of_reach;
  if ((out_of_step || just_restarted_) && !gave_up) seconds_lost_ += seconds;
  just_restarted_ = out_of_step;
  if (out_of_step) {
    valuator_.restart();
    ++restarts_;
  }
  if (trial.judgement.fault == Fault::timeout) hung_sizes_.push_back(test.size());
  return trial;
}

Trial Session::ask_afresh(const Case& test) {
  valuator_.restart();
  return ask(test);
}

bool Session::has_hung_at_size_of(const Case& test) const {
  return std::ranges::count(hung_sizes_, test.size()) > 0;
}

bool Session::is_exhausted() const {
  return timeouts() >= most_timeouts || (restarts_ >= 3 && seconds_lost_ >= most_seconds_lost);
}

}  // namespace shapcert::audit
