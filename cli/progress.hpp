#pragma once

#include <chrono>
#include <mutex>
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

 private:
  bool on_terminal_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace shapcert::cli
