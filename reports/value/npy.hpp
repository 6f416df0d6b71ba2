#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "valuation/results/result.hpp"

namespace shapcert::reports {

/// A .npy file of doubles, queries by training rows. It copies none, so `result` must outlive it.
class ValuesByQuery {
 public:
  explicit ValuesByQuery(const valuation::Result& result);

  [[nodiscard]] std::vector<std::string_view> pieces() const;

 private:
  const valuation::Result* result_;
  std::string header_;
};

}  // namespace shapcert::reports
