#include "properties/claims/support/support.hpp"

#include <numeric>
#include <sstream>

#include "algorithms/core/states.hpp"
#include "base/errors.hpp"
#include "solve/solve.hpp"

namespace shapcert::claims {

Values counting_with_faults(const GameCase& game, algorithms::Branch branch, Mutant mutant) {
  auto state = algorithms::printed_state(game);
  auto weights = algorithms::counting_weights(state.n, state.k);
  if (branch != algorithms::Branch::no_drop && mutant.real("tail weight off by one")) {
    weights.tail.erase(weights.tail.begin());
    weights.tail.emplace_back(0);
  }
  if (branch != algorithms::Branch::drop && mutant.real("empty-coalition term dropped")) {
    state.empty_utility = 0;
  }
  return algorithms::counting(state, weights, branch);
}

Coalition coalitions(std::size_t n) {
  if (n > oracles::subsets_limit) {
    throw LimitError(fmt::format("{} points are past the limit of {} for listing coalitions", n,
                                 oracles::subsets_limit));
  }
  return only(n);
}

Coalition top(Coalition s, std::size_t k) {
  while (size_of(s) > k) s ^= std::bit_floor(s);
  return s;
}

Rational sum_over(Coalition s, const Values& numbers) {
  Rational total;
  for (const auto r : oracles::members(s)) total += numbers[r];
  return total;
}

algorithms::State state_of(const algorithms::AdditiveGame& game, Coalition s) {
  algorithms::State state(game.steps.size());
  for (const auto r : oracles::members(s)) {
    for (std::size_t c = 0; c < state.size(); ++c) state[c] += game.steps[c][r];
  }
  return state;
}

Values numbers(std::string_view text) {
  Values values;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) values.push_back(parse_number(word));
  return values;
}

Values truth(const GameCase& game) { return oracles::subsets(game, game.value); }

Values truth_from(const Game& game, const std::function<bool(std::size_t, Coalition)>& includes) {
  const std::size_t n = game.size();
  Values utilities(coalitions(n));
  for (Coalition s = 0; s < utilities.size(); ++s) utilities[s] = oracles::utility_of(game)(s);
  Values values(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (Coalition s = 0; s < utilities.size(); ++s) {
      if (contains(s, i) || !includes(i, s)) continue;
      values[i] +=
          oracles::coalition_weight({}, n, size_of(s)) * (utilities[s | only(i)] - utilities[s]);
    }
  }
  return values;
}

algorithms::Solution solution_by(std::string_view engine, const GameCase& game) {
  return reference::solve(game, {game.value, game.epsilon}, engine);
}

Values exact_by(std::string_view engine, const GameCase& game) {
  const auto solution = solution_by(engine, game);
  require_equal(solution.errors(), Values(game.size()), "the errors of an exact engine");
  return solution.values();
}

GameCase with_common_faults(GameCase game, Mutant mutant) {
  if (game.kind != Kind::bin && mutant("K too large"))
    game.k += game.kind == Kind::majority ? 2 : 1;
  if (mutant("points in reverse order")) {
    std::vector<std::size_t> points(game.size());
    std::iota(points.rbegin(), points.rend(), 0);
    static_cast<Game&>(game) = games::select_points(game, points);
  }
  return game;
}

void require_enclosure(const algorithms::Solution& solution, const Values& exact,
                       const Rational& epsilon, int shrinkage) {
  require(solution.size() == exact.size(), "{} values for {} points", solution.size(),
          exact.size());
  for (std::size_t i = 0; i < exact.size(); ++i) {
    const auto printed = solution.printed(i);
    const Rational error = number(printed.error);
    require_at_most(abs(solution.value(i) - exact[i]), solution.error(i), "a value's error");
    require_at_most(abs(number(printed.value) - exact[i]), error / shrinkage,
                    "a printed value's error");
    require_at_most(solution.error(i), error, "a certificate before printing");
    require_at_most(error, epsilon, "a printed certificate");
  }
}

void require_enclosure(const algorithms::Solution& solution, const Values& exact,
                       const Rational& epsilon, Mutant mutant) {
  require_enclosure(solution, exact, epsilon, mutant("a thousandth of the certificate") ? 1000 : 1);
}

void check_counting(const GameCase& game, Mutant mutant) {
  const Values expected = truth(game);
  require_equal(counting_with_faults(game, algorithms::Branch::both, mutant), expected,
                "Algorithm 1");
  if (game.size() <= 4) require_equal(exact_by("counting", game), expected, "the counting engine");
}

void check_branch(const GameCase& game, algorithms::Branch branch, Mutant mutant) {
  const bool drop = branch == algorithms::Branch::drop;
  require_equal(
      counting_with_faults(game, branch, mutant),
      truth_from(game, [&](std::size_t, Coalition s) { return (size_of(s) >= game.k) == drop; }),
      drop ? "DROP" : "NO-DROP");
}

Claim erratum(std::string id, Erratum record, std::string corrected, const Regimes& regimes,
              Check check) {
  Regimes all = Regimes{listed("the counterexample", {record.counterexample})} + regimes;
  return {std::move(id), std::move(corrected), std::move(all), check, std::move(record)};
}

Claim note(std::string id, Note record, std::string reading, Regimes regimes, Check check) {
  return {.id = std::move(id),
          .statement = std::move(reading),
          .regimes = std::move(regimes),
          .check = check,
          .note = std::move(record)};
}

}  // namespace shapcert::claims
