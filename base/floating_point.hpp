#pragma once

#include <cfenv>

namespace shapcert {

/// While one lives, this thread rounds to nearest and keeps subnormal numbers, as every bound in
/// doubles assumes. A library in the same process may have turned on flush-to-zero.
class StandardFloatingPoint {
 public:
  StandardFloatingPoint() {
    fegetmode(&outer_);
    fesetmode(FE_DFL_MODE);
  }
  ~StandardFloatingPoint() { fesetmode(&outer_); }
  StandardFloatingPoint(const StandardFloatingPoint&) = delete;
  StandardFloatingPoint& operator=(const StandardFloatingPoint&) = delete;

 private:
  femode_t outer_{};
};

}  // namespace shapcert
