#pragma once

#include <algorithm>
#include <cmath>

namespace shapcert::algorithms {

/// A running product that cannot underflow: Banzhaf's coefficients start at 2^-k and then grow.
class WideProduct {
 public:
  WideProduct& operator*=(double factor) {
    mantissa_ *= factor;
    if (mantissa_ != 0 && (mantissa_ < 0x1p-500 || mantissa_ > 0x1p500)) {
      int shift = 0;
      mantissa_ = std::frexp(mantissa_, &shift);
      exponent_ += shift;
    }
    return *this;
  }
  [[nodiscard]] double times(double factor) const {
    if (exponent_ == 0) return mantissa_ * factor;
    return std::ldexp(mantissa_ * factor, static_cast<int>(std::max(exponent_, -100'000L)));
  }

 private:
  double mantissa_ = 1;
  long exponent_ = 0;
};

}  // namespace shapcert::algorithms
