#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace shapcert::cli {

/// One line on standard error that is redrawn in place, if that is a terminal. Thread-safe.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::size_t done, std::size_t total, std::string_view what);
  [[nodiscard]] bool on_terminal() const { return on_terminal_; }

 private:
  bool on_terminal_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point drawn_;
};

/// Progress with the time that is left. Where it is no terminal, standard error gets a line now and
/// then. Thread-safe.
class Countdown {
 public:
  /// `done` of them were finished before.
  Countdown(std::string_view what, std::size_t total, std::size_t done = 0);

  void count(std::size_t more);

 private:
  using Clock = std::chrono::steady_clock;

  Progress line_;
  std::string what_;
  std::size_t total_;
  std::size_t at_start_;
  std::size_t done_;
  Clock::time_point start_ = Clock::now();
  double next_second_;
  std::mutex mutex_;
};

}  // namespace shapcert::cli
