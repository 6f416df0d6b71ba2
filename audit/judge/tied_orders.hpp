#pragma once

#include "audit/judge/truth.hpp"

namespace shapcert::audit {

/// The values that the orders of tied rows give, and the means of those orders.
///
/// A window depends on the order of only the level in which it ends. So each level's order moves
/// the values by an amount of its own, and the work is a sum over the levels, not a product.
class TiedOrders {
 public:
  /// By level, the share of each of its orders.
  using Mean = std::vector<Values>;

  struct Fit {
    Mean mean;
    Mean order;        ///< Each level in the order that has the largest share.
    Values direction;  ///< By row: from the mean toward the values that were fitted.
  };

  /// Whether some rows tie that differ in more than their place.
  static bool can_matter(const Case& test, const Ranking& ranking);

  /// Throws LimitError if the levels have too many orders.
  TiedOrders(const Case& test, const Conventions& conventions, const Ranking& ranking,
             Accuracy accuracy);

  [[nodiscard]] Truth truth_of(const Mean& mean) const;
  [[nodiscard]] Mean even_mean() const;
  /// By row, a size that no order's value passes.
  [[nodiscard]] Values sizes() const;

  /// Searches, in floating point, for a mean that misses `values` by at most `misses`, if any.
  [[nodiscard]] Fit fit(const Values& values, const Values& misses = {}) const;
  /// Whether, in exact arithmetic, `values` lie further along the direction than every mean, even
  /// if each is moved by its miss.
  [[nodiscard]] bool rules_out(const Values& values, const Values& misses,
                               const Values& direction) const;

 private:
  Rational scale_;
  Truth first_;                            // In the ranking's own order.
  std::vector<std::vector<Truth>> moves_;  // By level and order: what it adds to that.
};

}  // namespace shapcert::audit
