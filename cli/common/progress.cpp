#include "cli/common/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "valuation/estimate.hpp"

namespace shapcert::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) std::cerr << erase_line;
}

void Progress::show(std::size_t done, std::size_t total, std::string_view what) {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  std::cerr << fmt::format("{}[{}/{}] {:.56}", erase_line, done, total, what);
}

Countdown::Countdown(std::string_view what, std::size_t total, std::size_t done)
    : what_(what),
      total_(total),
      at_start_(done),
      done_(done),
      next_second_(line_.on_terminal() ? 0 : 10) {}

void Countdown::count(std::size_t more) {
  const std::lock_guard lock(mutex_);
  done_ += more;
  const double spent = std::chrono::duration<double>(Clock::now() - start_).count();
  if (spent < next_second_) return;
  const double left =
      spent * static_cast<double>(total_ - done_) / static_cast<double>(done_ - at_start_);
  const std::string text =
      spent < 1 ? what_ : fmt::format("{}, about {} left", what_, valuation::duration_text(left));
  if (line_.on_terminal()) {
    line_.show(done_, total_, text);
    next_second_ = spent + 0.1;
  } else {
    std::cerr << fmt::format("progress:   {} of {} {}\n", done_, total_, text);
    next_second_ = spent + std::min(spent, 600.0);
  }
}

}  // namespace shapcert::cli
