#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "valuation/queries/pool.hpp"
#include "valuation/sums/totals.hpp"

namespace shapcert::valuation {

/// The totals of the queries that are done.
struct Partial {
  Totals totals;
  Done done;
};

/// Says when a chore is due, so that it takes about a hundredth of the time at most.
class Pace {
 public:
  [[nodiscard]] bool is_due() const { return Clock::now() >= due_; }
  void run(const std::function<void()>& chore);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds least_pause{200};

  Clock::time_point due_ = Clock::now() + least_pause;
};

/// Where threads hand in their totals, without waiting for each other's queries.
class Collector {
 public:
  /// `save` may be empty. One thread at a time calls it.
  using Save = std::function<void(const Partial&)>;

  Collector(Partial& partial, Save save) : partial_(partial), save_(std::move(save)) {}

  [[nodiscard]] bool saves() const { return static_cast<bool>(save_); }
  /// The totals of these queries. Then it saves, if that is due.
  void take(Totals totals, const std::vector<std::size_t>& queries);
  /// Saves what is still unsaved.
  void close();

 private:
  Partial& partial_;
  Save save_;
  Pace pace_;
  bool unsaved_ = false;
  std::mutex mutex_;
};

}  // namespace shapcert::valuation
