#include "properties/claims/engines/slips.hpp"

#include <algorithm>

#include "algorithms/core/states.hpp"
#include "algorithms/exact/classes.hpp"
#include "algorithms/exact/moments.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/windows.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "properties/claims/support/dividend_truth.hpp"

namespace shapcert::claims {
namespace {

bool out_is_early(Mutant mutant) { return mutant.real("out(K, H) taken at H - 1"); }

template <class Coefficients>
Coefficients with_slip(Coefficients coefficients, Mutant mutant) {
  if (out_is_early(mutant)) {
    std::shift_right(coefficients.out_full.begin(), coefficients.out_full.end(), 1);
    coefficients.out_full[0] = 0;
  }
  return coefficients;
}

}  // namespace

Values sum_of_parts(const Game& game,
                    const std::function<Values(const algorithms::AdditiveGame&)>& solve) {
  Values values(game.size());
  algorithms::for_each_part(game, [&](const algorithms::Part& part) {
    const Values shares = solve(part.game);
    for (std::size_t j = 0; j < shares.size(); ++j)
      values[part.points[j]] += part.share * shares[j];
  });
  return values;
}

Values exact_from_parts(std::string_view engine, const GameCase& game, Mutant mutant) {
  const auto coefficients = [&](std::size_t n, std::size_t k) {
    return with_slip(algorithms::window_coefficients(game.value, n, std::min(k, n)), mutant);
  };
  if (engine == "moments") return algorithms::moments(game, coefficients(game.size(), game.k));
  if (engine == "classes") return algorithms::classes(game, coefficients(game.size(), game.k));
  const auto run = engine == "windows" ? algorithms::windows : algorithms::sweep;
  return sum_of_parts(game, [&](const algorithms::AdditiveGame& part) {
    return run(part, coefficients(part.n, part.k));
  });
}

Values exact_or_slipped(std::string_view engine, const GameCase& game, Mutant mutant) {
  return out_is_early(mutant) ? exact_from_parts(engine, game, mutant) : exact_by(engine, game);
}

algorithms::MeanCoefficients means_with_slip(const games::ValueKind& value,
                                             const algorithms::DoubleGame& game, Mutant mutant) {
  return with_slip(algorithms::MeanCoefficients(value, game.weights.size(), game.k), mutant);
}

std::optional<algorithms::Solution> exp_sum_from_parts(const GameCase& game, Mutant mutant) {
  auto rounded = algorithms::as_doubles(game);
  if (!rounded) return std::nullopt;
  const auto coefficients = means_with_slip(game.value, *rounded, mutant);
  auto found = algorithms::exp_sum_in_doubles(
      *rounded, coefficients, algorithms::double_target({game.value, game.epsilon}));
  if (!found) return std::nullopt;
  return algorithms::Solution::doubles(std::move(*found));
}

Rational first_threshold_value(const GameCase& game, Mutant mutant) {
  const std::size_t n = game.size();
  Rational harmonic = mutant.real("the harmonic sum starts at 1") ? 1 : 0;
  for (std::size_t s = 2; s <= n; ++s) harmonic += fraction(1, s);
  const int z = game.agrees(0) ? 1 : 0;
  const Rational others =
      fraction(std::count(game.labels.begin() + 1, game.labels.end(), game.query_label),
               std::max<std::size_t>(n - 1, 1));
  return (z - game.default_probability(game.query_label) + (z - others) * harmonic) / n;
}

Values by_definition(const GameCase& game, Mutant mutant) {
  const bool owen = game.value.is_owen();
  const auto groups = owen ? groups_of(game) : std::vector{coalitions(game.size()) - 1};
  const std::size_t itself = mutant.real("a point counted among its own others") ? 1 : 0;
  const auto utility = oracles::utility_of(game);
  Values utilities(coalitions(game.size()));
  for (Coalition s = 0; s < utilities.size(); ++s) utilities[s] = utility(s);
  Values values(game.size());
  for (const Coalition own : groups) {
    for (Coalition s = 0; s < utilities.size(); ++s) {
      const auto ahead = std::count_if(groups.begin(), groups.end(),
                                       [&](Coalition g) { return g != own && (s & g) == g; });
      const auto split = [&](Coalition g) { return g != own && (s & g) != 0 && (s & g) != g; };
      if ((s & own) == own || std::any_of(groups.begin(), groups.end(), split)) continue;
      const Rational weight = oracles::coalition_weight({}, groups.size(), ahead) *
                              oracles::coalition_weight(owen ? games::ValueKind{} : game.value,
                                                        size_of(own) + itself, size_of(s & own));
      for (const auto i : oracles::members(own & ~s))
        values[i] += weight * (utilities[s | only(i)] - utilities[s]);
    }
  }
  return values;
}

}  // namespace shapcert::claims
