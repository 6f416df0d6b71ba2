#pragma once

#include <atomic>
#include <exception>
#include <utility>

namespace shapcert {

class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// While one lives, long computations on its thread throw Cancelled soon after `flag` is set.
class CancellationScope {
 public:
  explicit CancellationScope(const std::atomic<bool>* flag) : outer_(std::exchange(flag_, flag)) {}
  ~CancellationScope() { flag_ = outer_; }
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;

  /// This thread's flag, to hand on to worker threads.
  static const std::atomic<bool>* current() { return flag_; }

 private:
  static inline thread_local const std::atomic<bool>* flag_ = nullptr;
  const std::atomic<bool>* outer_;
};

inline void stop_if_cancelled() {
  const auto* flag = CancellationScope::current();
  if (flag != nullptr && flag->load(std::memory_order_relaxed)) throw Cancelled();
}

}  // namespace shapcert
