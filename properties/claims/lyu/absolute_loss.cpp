#include "gadgets/absolute.hpp"
#include "properties/claims/lyu/subset_counts.hpp"

namespace shapcert::claims {
namespace {

using gadgets::AbsoluteGadget;
using gadgets::ThreeValues;

AbsoluteGadget with_builders_slips(AbsoluteGadget gadget, Mutant mutant) {
  if (mutant.real("the special point's target without its sign")) gadget.game.targets[0] *= -1;
  if (mutant.real("d = 1")) gadget.spacing = 1;
  if (mutant.real("the default 0")) gadget.game.default_target = 0;
  return gadget;
}

ThreeValues three_values(const AbsoluteGadget& gadget, std::string_view engine) {
  const auto games = gadget.games();
  ThreeValues values;
  for (std::size_t j = 0; j < values.size(); ++j) values[j] = exact_by(engine, {games[j]})[0];
  return values;
}

void check_second_difference(const SubsetSum& problem, Mutant mutant) {
  assume(problem.target > 0);
  const auto gadget = with_builders_slips(gadgets::absolute_gadget(problem), mutant);
  const std::size_t points = problem.items.size() + 1;
  const Rational count = fraction(weighted_hits(problem, points), factorial(points));
  const ThreeValues values = three_values(gadget, "subsets");
  require_equal(gadgets::second_difference(values), -2 * count / points, "the second difference");
  require(three_values(gadget, "auto") == values, "the command's engine gives other values");
}

/// The second difference is linear, so errors at the corners of their box are the worst.
void check_approximate_decision(const SubsetSum& problem, Mutant mutant) {
  assume(problem.target > 0);
  auto gadget = with_builders_slips(gadgets::absolute_gadget(problem), mutant);
  const std::size_t points = problem.items.size() + 1;
  const Rational unit = signed_power(2, -static_cast<long>(points)) / (points * points);
  require_equal({gadget.precision, gadget.threshold}, {unit / 4, -unit},
                "the precision and the threshold");
  if (mutant.real("the middle value's error counted once")) gadget.precision = unit / 3;
  if (mutant.real("the threshold 0")) gadget.threshold = 0;
  const ThreeValues exact = three_values(gadget, "subsets");
  const bool solvable = sum(solutions_by_size(problem)) > 0;
  for (Coalition raised = 0; raised < coalitions(exact.size()); ++raised) {
    ThreeValues off = exact;
    for (std::size_t j = 0; j < off.size(); ++j)
      off[j] += (contains(raised, j) ? 1 : -1) * gadget.precision;
    require(gadget.is_solvable(off) == solvable,
            "the second difference is {}, but the problem is {}", gadgets::second_difference(off),
            solvable ? "solvable" : "not solvable");
  }
}

}  // namespace

Claims lyu_absolute_loss(Profile profile) {
  const Regimes problems{all_subset_sums(3, static_cast<long>(profile.pick(4, 8, 12))),
                         random_subset_sums(profile.cases(8), 4, 7, 1000)};
  return {
      {"lyu/open-question/absolute",
       "For positive items and target, three numbers that are each within 1/(4 N^2 2^N) of the "
       "absolute-loss gadget's values decide Subset-Sum: it is solvable exactly if their second "
       "difference is below -1/(N^2 2^N).",
       problems, check_approximate_decision},
      {"lyu/open-question/absolute/identity",
       "The second difference of that gadget's values is -2/N times the sum of the Shapley "
       "coefficients of all solutions.",
       problems, check_second_difference},
  };
}

}  // namespace shapcert::claims
