#include <algorithm>

#include "algorithms/core/losses.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/from_coq.hpp"

namespace shapcert::claims {
namespace {

GameCase instance_of(const JsonDocument& line) {
  return {games::read_game(line.root().at("instance"))};
}

void check_verified_values(const GameCase& game, Mutant mutant) {
  const auto& lines = verified_values();
  const auto line = std::find_if(lines.begin(), lines.end(),
                                 [&](const auto& known) { return instance_of(known) == game; });
  assume(line != lines.end());
  const Values expected = line->root().at("values").numbers();
  require_equal(counting_with_faults(game, algorithms::Branch::both, mutant), expected,
                "Algorithm 1");
  require_equal(exact_by("counting", game), expected, "the counting engine");
  require_equal(exact_by("sweep", game), expected, "the sweep engine");
  if (game.loss == Loss::hard)
    require_equal(exact_or_slipped("classes", game, mutant), expected, "the classes engine");
  if (!algorithms::has_quadratic_loss(game)) return;
  require_equal(exact_by("moments", game), expected, "the moments engine");
  GameCase certified = game;
  certified.epsilon = largest_magnitude(expected) / power(10, 8);
  require_enclosure(solution_by("exp-sum", certified), expected, *certified.epsilon);
  require_enclosure(exp_sum_from_parts(certified, mutant).value(), expected, *certified.epsilon);
}

}  // namespace

Claims engines_verified_values(Profile /*profile*/) {
  std::vector<Input> games;
  for (const auto& line : verified_values()) games.emplace_back(instance_of(line));
  return {
      {"engine/verified-values",
       "Far past the oracle's reach, counting, sweep, moments and classes give the values of "
       "verified-solve, the program that is extracted from the proofs, and exp-sum encloses them.",
       {spot_checks("the seeded games of proofs/verified-values.jsonl", std::move(games))},
       check_verified_values}};
}

}  // namespace shapcert::claims
