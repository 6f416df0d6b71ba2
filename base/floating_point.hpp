#pragma once

#include "base/platform.hpp"

namespace shapcert {

/// While one lives, this thread rounds to nearest and keeps subnormal numbers, as every bound in
/// doubles assumes. A library in the same process may have turned on flush-to-zero.
class StandardFloatingPoint {
 public:
  StandardFloatingPoint() = default;
  ~StandardFloatingPoint() { platform::restore(outer_); }
  StandardFloatingPoint(const StandardFloatingPoint&) = delete;
  StandardFloatingPoint& operator=(const StandardFloatingPoint&) = delete;

 private:
  std::fenv_t outer_ = platform::reset_floating_point();
};

}  // namespace shapcert
