#pragma once

#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "algorithms/core/cost.hpp"
#include "games/game.hpp"
#include "games/value_kind.hpp"

/// The formulas of Bax, "Computing a Data Dividend" (arXiv:1905.01805), in the corrected forms of
/// docs/theory/dividends.md.
namespace shapcert::algorithms {

/// How many points of a set agree with the query, and how many do not.
struct Tally {
  long agreeing = 0;
  long other = 0;

  static Tally of(bool agrees) { return agrees ? Tally{1, 0} : Tally{0, 1}; }
  [[nodiscard]] long size() const { return agreeing + other; }
  Tally operator+(const Tally& more) const {
    return {agreeing + more.agreeing, other + more.other};
  }
  Tally operator-(const Tally& less) const {
    return {agreeing - less.agreeing, other - less.other};
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  auto operator<=>(const Tally&) const = default;
};

/// H: in a random order of `all` and point i, the chance that exactly `before` precede i. With
/// `marked`, H1: the order has one more point, which must precede i as well.
Rational order_chance(Tally all, Tally before, bool marked = false);

/// Lemmas 4.2 and 5.4: the chance that the groups ahead of a point's own bring each tally.
/// With `first_is_ahead` the first of the other groups must be among them. Tallies past `most` in
/// either count are left out.
std::map<Tally, Rational> earlier_groups(const std::vector<Tally>& other_groups,
                                         bool first_is_ahead = false,
                                         std::optional<long> most = std::nullopt);

/// Theorem 4.3, or Theorem 4.1 when all points are in one group. `grid` rounds the results down.
Values bin_values(const games::Game& game, const games::ValueKind& value, const Integer& grid = 0);
Cost bin_cost(const games::Game& game, const games::ValueKind& value, bool on_grid);

/// A marginal of the majority game either creates the vote or flips it.
struct MajorityValues {
  Values creating;
  Values flipping;

  [[nodiscard]] Values total() const;
};

/// Lemmas 5.1 and 5.2, by the linear recursion. A non-zero `grid` costs at most (N + 1)/grid.
MajorityValues majority_shapley(const games::Game& game, const Integer& grid = 0);
/// Lemmas 5.4 to 5.6.
MajorityValues majority_owen(const games::Game& game, const Integer& grid = 0);
Cost majority_cost(const games::Game& game, const games::ValueKind& value, bool on_grid);

}  // namespace shapcert::algorithms
