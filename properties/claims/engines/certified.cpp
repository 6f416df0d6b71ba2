#include <bit>
#include <map>

#include "algorithms/core/states.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/windows.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/kernel/kernel.hpp"
#include "algorithms/exp_sum/kernel/lanes.hpp"
#include "algorithms/exp_sum/nodes.hpp"
#include "algorithms/exp_sum/roundings.hpp"
#include "algorithms/paper/lattice.hpp"
#include "properties/claims/engines/slips.hpp"

namespace shapcert::claims {
namespace {

using algorithms::Solution;

/// The size of a utility, which epsilon is drawn relative to.
Rational utility_scale(const Game& game) {
  if (game.kind != Kind::regression) return 1;
  Values misses = game.targets;
  misses.push_back(game.default_target);
  for (auto& miss : misses) miss -= game.query_target;
  const Rational reach = largest_magnitude(misses);
  if (reach == 0) return 1;
  return game.loss == Loss::squared ? reach * reach : reach;
}

Regimes with_epsilon(const Regimes& regimes, long fewest_digits, long most_digits) {
  return varied(regimes, [=](GameCase& game) {
    draw_semivalue(game);
    game.epsilon = utility_scale(game) * signed_power(10, -draw(fewest_digits, most_digits));
  });
}

void spread_weights(GameCase& game, long decades) {
  for (auto& weight : game.weights) weight *= signed_power(10, draw(-decades / 2, decades / 2));
}

void move_targets(GameCase& game, const Rational& scale, const Rational& offset) {
  for (auto& target : game.targets) target = target * scale + offset;
  game.query_target = game.query_target * scale + offset;
  game.default_target = game.default_target * scale + offset;
}

/// Games that are hard on floating point, made from those of `draw_plain`.
Regimes adversarial(std::size_t each, const std::function<GameCase()>& draw_plain) {
  const auto regime = [&](const char* name, std::size_t count, void (*edit)(GameCase&)) {
    return varied({sampled(name, count, draw_plain)}, edit)[0];
  };
  return {
      regime("plain", 2 * each, [](GameCase&) {}),
      regime("cancelling targets", each,
             [](GameCase& game) {
               for (std::size_t r = 0; r < game.targets.size(); ++r) {
                 game.targets[r] += (r % 2 == 0 ? 1 : -1) * power(10, 9) / game.weights[r];
               }
             }),
      regime("huge offsets", each, [](GameCase& game) { move_targets(game, 1, power(10, 30)); }),
      regime("tiny or huge targets", each,
             [](GameCase& game) {
               move_targets(game, signed_power(10, draw_from({-80, 80})), 0);
             }),
      regime("weights over 30 decades", each / 2 + 1,
             [](GameCase& game) { spread_weights(game, 30); }),
      regime("weights over 300 decades, which underflow", each / 8 + 2,
             [](GameCase& game) { spread_weights(game, 300); }),
  };
}

void require_certified(std::string_view engine, const GameCase& game, Mutant mutant) {
  GameCase read = game;
  // The residuals must be formed before anything is rounded.
  if (game.has_targets() && mutant("targets converted to doubles first")) {
    for (auto& target : read.targets) target = to_double(target);
    read.query_target = to_double(read.query_target);
  }
  require_enclosure(solution_by(engine, read), truth(game), game.epsilon.value(), mutant);
}

void check_exp_sum_in_doubles(const GameCase& game, Mutant mutant) {
  require_certified("exp-sum", game, mutant);
  if (const auto by_parts = exp_sum_from_parts(game, mutant))
    require_enclosure(*by_parts, truth(game), game.epsilon.value());
}

/// Half of the error goes to the utilities, and the windows' coefficients share the other half.
void require_grids_suffice(const GameCase& game, const Values& exact, Mutant mutant) {
  const Rational& epsilon = game.epsilon.value();
  const auto state =
      with_utilities_on_grid(algorithms::printed_state(game), algorithms::grid_for(epsilon / 2));
  const Integer windows =
      mutant.real("the number of windows left out of the grid") ? Integer(1) : power(2, state.n);
  const Integer grid = algorithms::grid_for(epsilon / (4 * windows * state.utility_bound));
  const Values values =
      sweep(state, algorithms::window_coefficients(game.value, state.n, state.k, grid));
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(abs(values[i] - exact[i]), epsilon, "the error on the grids");
  }
}

/// Where fractions are long the engines round them, so the exact engine stands in for the oracle.
void check_rounded_engines(const GameCase& game, Mutant mutant) {
  GameCase exact = game;
  exact.epsilon.reset();
  const Values expected = exact_by("sweep", exact);
  require_enclosure(solution_by("sweep", game), expected, game.epsilon.value(), mutant);
  require_enclosure(solution_by("auto", game), expected, game.epsilon.value(), mutant);
  if (game.has_loss()) require_grids_suffice(game, expected, mutant);
}

void check_bounded_lattice(const GameCase& game, Mutant mutant) {
  GameCase finer = game;
  finer.epsilon = number("1e-40");
  const Solution reference = solution_by("auto", finer);
  const Solution solution = solution_by("lattice", game);
  const Rational shift = mutant("values moved by epsilon") ? game.epsilon.value() : 0;
  const auto certificate_for = [&](const Rational& share) {
    return algorithms::choose_scales(game, game.epsilon.value() * share).certificate();
  };
  const Rational lattice_error = std::min(certificate_for(1), certificate_for(Rational(9, 10)));
  const Rational inner_error = game.epsilon.value() / 1'000'000;
  const auto rounding = algorithms::choose_scales(game, game.epsilon.value());
  const Solution inner = solution_by("auto", {rounding.rounded, {}, inner_error});
  const Rational total_error = mutant("the inner engine's certificate alone")
                                   ? inner_error
                                   : inner_error + rounding.certificate();
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(abs(inner.value(i) - reference.value(i)), total_error + reference.error(i),
                    "the rounded game's error");
    const auto printed = solution.printed(i);
    require_at_most(lattice_error, number(printed.error), "the lattice's own certificate");
    require_at_most(abs(number(printed.value) + shift - reference.value(i)) + reference.error(i),
                    number(printed.error), "a value's error");
    require_at_most(number(printed.error), game.epsilon.value(), "a certificate");
  }
}

void check_simd_targets(const GameCase& game, Mutant mutant) {
  const auto rounded = algorithms::as_doubles(game);
  assume(rounded.has_value());
  const auto coefficients = means_with_slip(game.value, *rounded, mutant);
  const Rational& epsilon = game.epsilon.value();
  const Solution balls = algorithms::exp_sum_in_balls(game, game.value, epsilon / 1'000'000);
  const int shrinkage = mutant("a thousandth of the certificate") ? 1000 : 1;
  const auto targets = algorithms::simd_targets();
  const double reach = algorithms::largest_residual(*rounded);
  const auto rounding = algorithms::rounding_bounds(
      coefficients, static_cast<double>(algorithms::exp_sum_roundings(rounded->k, 0, 0)),
      reach * reach, 0);
  const bool eta_left_out = mutant("eta left out of the certificate");
  std::map<bool, std::vector<double>> first_values;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const algorithms::SimdTargetScope scope(target);
    const auto doubles = algorithms::exp_sum_in_doubles(*rounded, coefficients, to_double(epsilon));
    assume(doubles.has_value());
    const auto first =
        first_values.emplace(algorithms::simd_target_fuses(target), doubles->values).first;
    require(doubles->values == first->second, "{} differs from a wider target", targets[target]);
    for (std::size_t i = 0; i < game.size(); ++i) {
      require(doubles->errors[i] >= rounding[i], "a certificate leaves out rounding");
      require_at_most(
          abs(doubles->values[i] - balls.value(i)),
          Rational(eta_left_out ? rounding[i] : doubles->errors[i]) / shrinkage + balls.error(i),
          "on " + targets[target] + ", the distance to Arb's value");
    }
  }
}

/// Each z is a whole number of quarters, so a decay's fourth power is a power of two.
void check_decays(const Nothing&, Mutant mutant) {
  const algorithms::NodeGroupValues group{{1, 2, 3, 4, 5, 6, 7, 8}, {}};
  std::vector<double> weights;
  for (int quarters = 400; quarters > 0; --quarters) weights.push_back(quarters / 4.0);
  const double kept = mutant.real("points kept down to a decay of 2^-97") ? 97 : 96;
  for (std::size_t target = 0; target < algorithms::simd_targets().size(); ++target) {
    const algorithms::SimdTargetScope scope(target);
    algorithms::Decays<algorithms::NodeLanes> found;
    algorithms::find_decays(weights, group, found);
    require(weights.at(found.first) == kept, "the first point that is kept is {}", found.first);
    for (std::size_t r = found.first; r < weights.size(); ++r) {
      const auto exponents = std::bit_cast<algorithms::LaneValues>(found.exponents[r]);
      const auto decays = std::bit_cast<algorithms::LaneValues>(found.decays[r]);
      for (std::size_t lane = 0; lane < decays.size(); ++lane) {
        const double z = group.nodes[lane] * weights[r];
        require(exponents[lane] == std::min(z, kept), "z is {}, and not {}", exponents[lane], z);
        const Rational square = Rational(decays[lane]) * decays[lane];
        const Rational ratio = square * square * power(2, static_cast<std::size_t>(4 * z));
        require_at_most(abs(ratio - (z > kept ? 0 : 1)),
                        (4 * algorithms::decay_roundings + 1) * signed_power(2, -53),
                        "the error of a decay's fourth power");
      }
    }
  }
}

/// Share loss is 1/2 and two channels of size 1/2, so every term of the formula is there.
void check_windows_certificate(const GameCase& game, Mutant mutant) {
  assume(game.kind == Kind::soft_label && game.loss == Loss::share && !game.has_ties());
  const auto rounded = algorithms::as_doubles(game);
  assume(rounded.has_value());
  const std::size_t k = rounded->k;
  const std::size_t fixed = 2 * (k - 1) * game.size() + 32 * k + 2 + 64;
  const double constant = mutant.real("the loss's constant left out") ? 0 : 0.5;
  const auto expected =
      algorithms::rounding_bounds({game.value, game.size(), k}, static_cast<double>(fixed), 1,
                                  std::abs(rounded->empty_utility) + constant);
  require(algorithms::windows_in_doubles(game, game.value).errors == expected,
          "a certificate is not that of the formula");
}

/// Real errors are well below the bound, so the bound is held against its formula.
void check_ball_certificate(const GameCase& game, Mutant mutant) {
  assume(game.loss == Loss::squared && game.has_targets() &&
         game.default_target == game.query_target);
  const Rational& epsilon = game.epsilon.value();
  const Solution solution = algorithms::exp_sum_in_balls(game, game.value, epsilon);
  const Rational least = *std::min_element(game.weights.begin(), game.weights.end());
  const Rational heaviest_window = largest_magnitude(game.weights) * std::min(game.k, game.size());
  const Rational eta =
      algorithms::nodes_in_balls(game, game.value, epsilon).error_bound(least, heaviest_window);
  require_at_most(eta, Rational(1, 100), "eta for the heaviest window");
  const Rational factor = mutant("eta/(1 + eta)") ? Rational((1 - eta) / (1 + eta)) : 1;
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(eta / (1 - eta) * abs(solution.value(i)), solution.error(i) * factor,
                    "the expansion's share");
  }
}

void check_doubles_input(const GameCase& game, Mutant mutant) {
  assume(game.has_targets());
  auto rounded = algorithms::as_doubles(game);
  if (!rounded) return;
  Values residuals = game.targets;
  for (auto& residual : residuals) residual -= game.query_target;
  const Rational reach = largest_magnitude(residuals);
  require(reach == 0 || std::abs(binary_exponent(reach)) <= 301, "a residual of {} is let in",
          reach);
  const Rational u = signed_power(2, -53);
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (mutant.real("the difference of two doubles"))
      rounded->residuals[r] = to_double(game.targets[r]) - to_double(game.query_target);
    require_at_most(abs(rounded->residuals[r] - residuals[r]), 8 * u * reach, "a residual's error");
    require(std::abs(std::ilogb(rounded->weights[r])) <= 600, "a weight is out of range");
    const Rational ratio =
        rounded->weights[r] / game.weights[r] / (rounded->weights[0] / game.weights[0]);
    require_at_most(abs(ratio - 1), 5 * u, "the error of a ratio of weights");
  }
}

GameCase draw_fine_weights(std::size_t n, std::size_t k) {
  GameCase game = draw_regression(n);
  game.k = k;
  for (auto& weight : game.weights) weight = draw(1'000'000, 150'000'000);
  return game;
}

}  // namespace

Claims engines_certified(Profile profile) {
  const std::size_t each = profile.cases(20);
  const auto quadratic = [](std::size_t most) {
    return [most] { return draw_quadratic_game(draw_count(1, most)); };
  };
  const auto any_loss = [] {
    const Kind kind = draw_from({Kind::regression, Kind::soft_label});
    return draw_game(kind, draw_count(1, 8));
  };
  const Regimes long_fractions =
      Regimes{sampled("N = 16, fine weights", each / 5, [] { return draw_fine_weights(16, 3); })} +
      game_regimes(each / 2, 120, {Kind::match, Kind::vote, Kind::majority, Kind::bin});
  return {
      {"engine/exp-sum",
       "In doubles, the exp-sum engine's certificates enclose the oracle's values.",
       with_epsilon(adversarial(2 * each, quadratic(8)), 2, 11), check_exp_sum_in_doubles},
      {"engine/exp-sum/balls", "So do its Arb balls, from 1e-16 to 1e-60.",
       with_epsilon(adversarial(each / 5, quadratic(5)), 16, 60),
       [](const GameCase& game, Mutant mutant) { require_certified("exp-sum", game, mutant); }},
      {"engine/exp-sum/balls/certificate",
       "In Arb, the nodes cover every window's weight, and a certificate is at least eta/(1 - eta) "
       "of the value.",
       varied({sampled("N <= 4, epsilon from 1e-1 to 1e-6", each,
                       [] { return draw_regression(draw_count(1, 4)); })},
              [](GameCase& game) {
                game.loss = Loss::squared;
                game.default_target = game.query_target;
                for (auto& weight : game.weights) weight *= 1000;
                game.epsilon = signed_power(10, -draw(1, 6));
              }),
       check_ball_certificate},
      {"engine/doubles-input",
       "A game that goes to doubles is within the ranges and the roundings that the error analysis "
       "assumes.",
       adversarial(each, [] { return draw_regression(draw_count(1, 8), true); }) +
           varied({sampled("targets near the limits", each,
                           [] { return draw_regression(draw_count(1, 8)); })},
                  [](GameCase& game) {
                    move_targets(game,
                                 signed_power(2, draw_from({-400, -302, -298, 295, 302, 400})), 0);
                  }),
       check_doubles_input},
      {"engine/exp-sum/simd",
       "On every SIMD target of this machine the doubles are within their certificates of Arb's "
       "enclosure. They are the same on all with fused multiply-adds, and on all without.",
       with_epsilon(adversarial(each / 3, quadratic(20)), 3, 11), check_simd_targets},
      {"engine/exp-sum/decays",
       "On every SIMD target, the decays that the passes for many classes and for Owen values "
       "share are within their roundings of 2^-z, and only those below 2^-96 are dropped.",
       {listed("quarters up to 800", {Nothing{}})},
       check_decays},
      {"engine/windows/certificate",
       "For share loss, the certificate of windows in doubles is the bound of the error analysis.",
       {sampled("share loss", each,
                [] {
                  GameCase game = draw_soft_label(draw_count(1, 8), 3);
                  game.loss = Loss::share;
                  return game;
                })},
       check_windows_certificate},
      {"engine/windows/certified",
       "In bounded-error arithmetic, the windows engine's certificates enclose the oracle's "
       "values.",
       with_epsilon(adversarial(3 * each, any_loss), 6, 16),
       [](const GameCase& game, Mutant mutant) { require_certified("windows", game, mutant); }},
      {"engine/sweep/certified",
       "With fractions rounded to a grid, sweep and the chosen engine enclose the exact values.",
       with_epsilon(long_fractions, 3, 30), check_rounded_engines},
      {"engine/lattice/certified",
       "Where its exact fractions would be huge, the lattice engine is still within its "
       "certificates.",
       varied({sampled("N = 60, K = 3, fine weights", each / 20,
                       [] { return draw_fine_weights(60, 3); }),
               sampled("N = 12, K = 3, fine weights", 2, [] { return draw_fine_weights(12, 3); })},
              [](GameCase& game) { game.epsilon = signed_power(10, -draw(2, 5)); }),
       check_bounded_lattice},
  };
}

}  // namespace shapcert::claims
