#pragma once

#include <chrono>

#include "audit/cases/features.hpp"
#include "audit/judge/judge.hpp"
#include "audit/protocol/valuator.hpp"

namespace shapcert::audit {

/// One request, its answer, and what we make of it.
struct Trial {
  Case test;
  long id = 0;
  Answer answer = {};
  Reply reply = {};
  Judgement judgement = {};
  Features features = {};
};

/// Judges an answer that has already come.
Trial judge_answer(const Settings& settings, Case test, long id, Answer answer);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A conversation with one valuator, which is restarted whenever it falls out of step.
class Session {
 public:
  Session(const Settings& settings, Valuator& valuator)
      : settings_(settings), valuator_(valuator) {}

  /// If the case has an earlier request that is not answered rightly, the trial is of that one.
  Trial ask(const Case& test);
  /// Judged under other settings, to test a guess at them.
  Trial ask_under(const Settings& settings, const Case& test);
  /// As the first request after a restart.
  Trial ask_afresh(const Case& test);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] std::size_t timeouts() const { return hung_sizes_.size(); }
  [[nodiscard]] bool has_hung_at_size_of(const Case& test) const;
  /// Of every request so far that was answered rightly.
  [[nodiscard]] const std::vector<Features>& passed() const { return passed_; }
  /// Whether hangs and restarts have cost too much to go on.
  [[nodiscard]] bool is_exhausted() const;

 private:
  const Settings& settings_;
  Valuator& valuator_;
  long last_id_ = 0;
  std::vector<std::size_t> hung_sizes_;
  std::vector<Features> passed_;
  std::size_t restarts_ = 0;
  bool just_restarted_ = false;
  double seconds_lost_ = 0;
};

}  // namespace shapcert::audit
