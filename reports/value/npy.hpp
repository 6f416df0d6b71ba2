#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "valuation/sums/spread.hpp"

namespace shapcert::reports {

/// A .npy file of doubles, queries by training rows. It copies none, so `spread` must outlive it.
class ValuesByQuery {
 public:
  explicit ValuesByQuery(const valuation::Spread& spread);

  [[nodiscard]] std::vector<std::string_view> pieces() const;

 private:
  const valuation::Spread* spread_;
  std::string header_;
};

}  // namespace shapcert::reports
