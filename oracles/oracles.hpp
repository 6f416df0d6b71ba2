#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "games/game.hpp"
#include "games/value_kind.hpp"

/// The definitions, evaluated literally. Nothing here is shared with the engines.
namespace shapcert::oracles {

/// A set of points: bit r stands for the point of rank r + 1.
using Coalition = std::uint32_t;
using Utility = std::function<Rational(Coalition)>;
using Points = std::vector<std::size_t>;

inline constexpr std::size_t subsets_limit = 22;
inline constexpr std::size_t permutations_limit = 10;
/// Of the tied points of one coalition: 10!.
inline constexpr std::size_t orders_limit = 3'628'800;

inline Coalition only(std::size_t point) { return Coalition{1} << point; }
inline Coalition everyone(std::size_t n) { return only(n) - 1; }
inline bool contains(Coalition s, std::size_t point) { return (s & only(point)) != 0; }
inline std::size_t size_of(Coalition s) { return std::popcount(s); }

/// The points of s, nearest first.
Points members(Coalition s);
/// The k nearest of `points`, or all of them if there are fewer.
Points nearest(Points points, std::size_t k);

/// The weighted mean of the targets in a window (Lyu, equation 3).
Rational prediction(const games::Game& game, const Points& window);
/// The weighted share of each class in a window (Lyu, equation 77).
Values class_probabilities(const games::Game& game, const Points& window);
/// U of some points if they come in this order, whatever their levels.
Rational utility_in_order(const games::Game& game, const Points& points);
/// The mean of `u` over every order of the points that keeps their levels in order.
Rational mean_over_orders(const games::Game& game, Points points,
                          const std::function<Rational(const Points&)>& u);
/// U of a set of points, listed by rising rank. Throws InputError where it is irrational.
Rational utility(const games::Game& game, const Points& points);
/// The same within 2^-bits, for every game. It is exact where it is rational.
Rational utility_within(const games::Game& game, const Points& points, std::size_t bits);
/// U on bit sets. It refers to `game`, which must outlive it.
Utility utility_of(const games::Game& game);
/// U(all) - U(empty), which Shapley and Owen values add up to. Any size, but for ties.
Rational efficiency_total(const games::Game& game);

/// The weight that a semivalue on n points gives to one coalition of s other points.
Rational coalition_weight(const games::ValueKind& value, std::size_t n, std::size_t s);
/// A semivalue as the weighted sum of marginals over all coalitions (Lyu, equation 5).
Values by_subsets(std::size_t n, const Utility& u, const games::ValueKind& value = {});
/// A semivalue as a mean over all n! orders. For Shapley every position counts the same.
Values by_permutations(std::size_t n, const Utility& u, const games::ValueKind& value = {});
/// The Owen value as a sum over sets of other groups and subsets of a point's own.
Values owen_by_subsets(const std::vector<long>& groups, const Utility& u);
/// The Owen value as the mean marginal over the orders that keep each group together.
Values owen_by_orders(const std::vector<long>& groups, const Utility& u);

/// Any value of a game. Both throw LimitError past their limit on points.
Values subsets(const games::Game& game, const games::ValueKind& value = {});
Values permutations(const games::Game& game, const games::ValueKind& value = {});
/// The same within 2^-bits, for every game.
Values subsets_within(const games::Game& game, const games::ValueKind& value, std::size_t bits);
Values permutations_within(const games::Game& game, const games::ValueKind& value,
                           std::size_t bits);

}  // namespace shapcert::oracles
