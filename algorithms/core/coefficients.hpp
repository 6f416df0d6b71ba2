#pragma once

#include "base/number.hpp"
#include "games/levels.hpp"
#include "games/value_kind.hpp"

namespace shapcert::algorithms {

/// A semivalue as a Polya urn. After a points came in and b stayed out, the next comes in or stays
/// out at odds (in + a growth) : (out + b growth). Then m(a, b), the integral of p^a (1-p)^b, is
/// the chance of one such sequence. Every engine takes its coefficients from here.
struct Urn {
  Integer in;
  Integer out;
  Integer growth;
};

Urn urn_of(const games::ValueKind& value);

/// For the full windows that end in a tied level, and hold t of its points. In docs/theory/ties.md
/// they are in + early, in + same, same, and early - same.
template <class Number>
struct LevelCoefficient {
  Number both = 0;      ///< In the Inside of a nearer point.
  Number own_both = 0;  ///< In that of a point of the level.
  Number own_out = 0;   ///< In the Outside of the level's points, and of all nearer ones.
  Number late = 0;      ///< In that of the nearer ones, besides.
};

/// The weights with which a window T enters the values (docs/theory/engines.md):
/// phi_i = sum over T holding i of both(T) u(T) - sum over T with horizon >= i of out(T) u(T).
struct WindowCoefficients {
  Values both_full;  ///< By horizon, 0..n, for windows of k points.
  Values out_full;
  Values both_short;  ///< By size, 0..k-1. The horizon of these windows is n.
  Values out_short;
  /// Empty without ties. For t points of a level, it is at the level's t-th point.
  std::vector<LevelCoefficient<Rational>> tied = {};

  [[nodiscard]] Integer common_denominator() const;
};

/// For 1 <= k <= n. With `grid`, those of a window are together off by at most 2/grid.
WindowCoefficients window_coefficients(const games::ValueKind& value, std::size_t n, std::size_t k,
                                       const Integer& grid = 0, const games::TiedLevels& ties = {});

/// Estimates the bits of the coefficients' common denominator, and of the largest single one.
double common_coefficient_bits(const games::ValueKind& value, std::size_t n,
                               const games::TiedLevels& ties = {});
double coefficient_bits(const games::ValueKind& value, std::size_t n, std::size_t k);

/// x rounded down to a multiple of 1/grid; x itself when grid is 0.
Rational on_grid(const Rational& x, const Integer& grid);
/// A power of two whose reciprocal is at most `spacing`.
Integer grid_for(const Rational& spacing);
/// A grid for window_coefficients that moves no value by more than `error`; 0 if that is 0.
Integer coefficient_grid(std::size_t n, std::size_t k, const Rational& utility_bound,
                         const Rational& error);

}  // namespace shapcert::algorithms
