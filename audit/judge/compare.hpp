#pragma once

#include "audit/judge/judge.hpp"

/// Holding a reply's numbers against one truth.
namespace shapcert::audit {

/// A value may be off by `relative` times its size, or by `floor`, which covers cancellation.
struct Tolerance {
  Rational relative;
  Rational floor;

  [[nodiscard]] Rational at(const Rational& value) const;
};
Tolerance tolerance_for(const Settings& settings, const Rational& scale);

/// utility_scale, or in the valuator's own game the largest of the utilities that it reports.
Rational scale_of(const Settings& settings, const Case& test, const Reply& reply);
/// The truth's own error stays well below whatever the reply is held to.
Accuracy accuracy_for(const Settings& settings, const Case& test, const Reply& reply);

Values values_of(const std::vector<Figure>& figures);
/// Whether its strings claim to be exact, and their truth is.
bool is_held_exactly(const Reply& reply);

/// With a `rounded` truth, strings get the tolerance of numbers.
Judgement compare(const Settings& settings, const Case& test, const Reply& reply, Truth truth,
                  bool rounded = false);

/// By row, a miss past which compare() fails the reply against any truth whose values are at most
/// `sizes`. Empty if the settings set none.
Values largest_misses(const Settings& settings, const Case& test, const Reply& reply,
                      const Values& sizes);

}  // namespace shapcert::audit
