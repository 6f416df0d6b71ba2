#pragma once

#include <functional>
#include <string>

namespace shapcert::audit {

/// What came back for one request.
struct Answer {
  enum class Kind { line, crash, timeout, endless };

  Kind kind = Kind::line;
  std::string text = {};   ///< The line without its line feed, or what happened instead.
  std::string log = {};    ///< The end of its standard error.
  bool unstarted = false;  ///< It ended before it had read any request.
};

struct Patience {
  double seconds;
  std::size_t bytes;         ///< A longer line is `endless`.
  bool may_give_up = false;  ///< A time-out would be a skip, so even a function may be stopped.
};

/// The thing under audit: a line in, a line out. An exception from `ask` ends the audit.
class Valuator {
 public:
  virtual ~Valuator() = default;
  virtual Answer ask(const std::string& request, const Patience& patience) = 0;
  /// Drops all state, if it can, so that the next request is its first.
  virtual void restart() {}
};

/// A function in this process. It cannot be timed out or restarted.
class FunctionValuator : public Valuator {
 public:
  explicit FunctionValuator(std::function<std::string(const std::string&)> reply)
      : reply_(std::move(reply)) {}
  Answer ask(const std::string& request, const Patience& /*patience*/) override {
    return {Answer::Kind::line, reply_(request)};
  }

 private:
  std::function<std::string(const std::string&)> reply_;
};

}  // namespace shapcert::audit
