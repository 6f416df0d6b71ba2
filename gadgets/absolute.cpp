#include "gadgets/absolute.hpp"

#include "base/errors.hpp"

namespace shapcert::gadgets {

std::array<games::Game, 3> AbsoluteGadget::games() const {
  std::array three{game, game, game};
  three[0].query_target = -spacing;
  three[2].query_target = spacing;
  return three;
}

bool AbsoluteGadget::is_solvable(const ThreeValues& values) const {
  return second_difference(values) < threshold;
}

AbsoluteGadget absolute_gadget(const SubsetSum& problem) {
  validate(problem);
  if (problem.target == 0) throw InputError("target: 0 must be positive for this gadget");
  Values targets{Rational(-problem.target)};
  targets.insert(targets.end(), problem.items.begin(), problem.items.end());
  const std::size_t points = targets.size();
  // Any one solution takes at least four of these off the second difference.
  const Rational unit = fraction(1, power(2, points) * points * points);
  return {games::regression(Values(points, 1), targets, points, 0, 1, games::Loss::absolute),
          fraction(1, points), unit / 4, -unit};
}

Rational second_difference(const ThreeValues& values) {
  return values[0] - 2 * values[1] + values[2];
}

}  // namespace shapcert::gadgets
