#include "properties/claims/support/free_utilities.hpp"

#include "base/errors.hpp"

namespace shapcert::claims {

std::vector<long> oracle_size_weights(std::size_t n) {
  if (n > 20) throw LimitError("free utilities are limited to 20 points, where N! fits a word");
  std::vector<long> weights;
  for (std::size_t s = 0; s < n; ++s) {
    const Rational weight = oracles::coalition_weight({}, n, s) * factorial(n);
    require(weight.get_den() == 1, "c_N({}) N! is {}, not a whole number", s, weight);
    weights.push_back(weight.get_num().get_si());
  }
  return weights;
}

Coefficients defined_coefficients(Size size, std::size_t i,
                                  const std::function<bool(Coalition)>& includes) {
  const auto weights = oracle_size_weights(size.n);
  Coefficients coefficients(coalitions(size.n));
  for (Coalition s = 0; s < coefficients.size(); ++s) {
    if (contains(s, i) || !includes(s)) continue;
    coefficients[top(s | only(i), size.k)] += weights[size_of(s)];
    coefficients[top(s, size.k)] -= weights[size_of(s)];
  }
  return coefficients;
}

void require_same_coefficients(const Coefficients& got, const Coefficients& expected,
                               std::size_t i) {
  for (Coalition window = 0; window < expected.size(); ++window) {
    require(got[window] == expected[window],
            "in the value of point {}, window {:#b} has {}/N!, not {}/N!", i + 1, window,
            got[window], expected[window]);
  }
}

algorithms::AdditiveGame free_game(Size size, const games::ValueKind& value,
                                   const Integer& divisor) {
  if (size.n > 12) throw LimitError("a free game is limited to 12 points");
  algorithms::AdditiveGame game{size.n, std::min(size.k, size.n)};
  Integer denominator = 1;
  auto& steps = game.steps.emplace_back();
  for (std::size_t r = 0; r < size.n; ++r) {
    steps.emplace_back(only(r));
    cover_denominator(denominator, oracles::coalition_weight(value, size.n, r));
  }
  // Coefficients are multiples of 1/denominator in [-1, 1]; the rest is room for wrong ones.
  const std::size_t digit_bits = 2 * bit_length(denominator * divisor) + 8;
  game.empty_utility = 1;
  game.utility = [digit_bits](std::size_t, const algorithms::State& window) {
    return Rational(power(2, digit_bits * window[0].get_ui()));
  };
  return game;
}

Values free_game_truth(const algorithms::AdditiveGame& game, const games::ValueKind& value) {
  const auto utility = [&](Coalition s) { return game.utility(0, {top(s, game.k)}); };
  return oracles::by_subsets(game.n, utility, value);
}

}  // namespace shapcert::claims
