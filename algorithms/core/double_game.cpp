#include "algorithms/core/double_game.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "algorithms/core/extremes.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {

bool DoubleGame::in_range() const {
  const auto within = [](double x, int exponent) {
    return x >= std::ldexp(1, -exponent) && x <= std::ldexp(1, exponent);
  };
  const auto [least, most] = extremes_of(weights);
  const double reach = largest_residual(*this);
  return within(least * rival_share, weight_exponent_limit) &&
         within(rival_share, weight_exponent_limit) && within(most, weight_exponent_limit) &&
         (reach == 0 || within(reach, residual_exponent_limit)) &&
         std::abs(empty_utility) <= std::ldexp(1, 2 * residual_exponent_limit);
}

namespace {

/// Whether x has one limb and converts to a double without rounding.
bool is_double(const Integer& x) {
  const mp_limb_t limb = mpz_getlimbn(x.get_mpz_t(), 0);
  return mpz_size(x.get_mpz_t()) <= 1 && std::countl_zero(limb) + std::countr_zero(limb) >= 11;
}

}  // namespace

double quotient(const Rational& x) {
  if (!is_double(x.get_num()) || !is_double(x.get_den())) return to_double(x);
  const auto magnitude = [](const Integer& n) {
    return static_cast<double>(mpz_getlimbn(n.get_mpz_t(), 0));
  };
  return sgn(x) * magnitude(x.get_num()) / magnitude(x.get_den());
}

namespace {

/// `query` is the quotient of `query_target`.
double residual_from(const Rational& target, const Rational& query_target, double query) {
  const double residual = quotient(target) - query;
  // Then |y| <= 2 |d| and |y0| <= |d|, so the three roundings come to 7u |d|.
  const bool no_cancellation = std::abs(residual) >= std::max(std::abs(query), 0x1p-900);
  return no_cancellation && std::isfinite(residual) ? residual : quotient(target - query_target);
}

}  // namespace

double residual_of(const Rational& target, const Rational& query_target) {
  return residual_from(target, query_target, quotient(query_target));
}

DoubleGame rules_in_doubles(const games::Game& game, std::size_t points) {
  DoubleGame result{.loss = game.loss,
                    .k = std::min(game.k, points),
                    .query_label = game.query_label,
                    .empty_utility = to_double(empty_utility(game))};
  if (game.is_logarithmic()) {
    const auto shares = shares_of(game);
    result.own_share = to_double(shares.own);
    result.rival_share = to_double(shares.rival);
  }
  return result;
}

std::optional<DoubleGame> as_doubles(const games::Game& game) {
  const StandardFloatingPoint mode;
  DoubleGame result = rules_in_doubles(game, game.size());
  result.labels = game.labels;
  result.groups = game.groups;
  result.ties = games::tied_levels(game.levels);
  long least = binary_exponent(game.weights[0]);
  long most = least;
  for (const auto& weight : game.weights) {
    const long exponent = binary_exponent(weight);
    least = std::min(least, exponent);
    most = std::max(most, exponent);
  }
  if (most - least > 2L * weight_exponent_limit) return std::nullopt;
  const bool centred = -least < weight_exponent_limit && most < weight_exponent_limit;
  const Rational scale = signed_power(2, -(least + most) / 2);
  Rational scratch;
  result.weights.reserve(game.size());
  for (const auto& weight : game.weights) {
    result.weights.push_back(quotient(centred ? weight : scratch = weight * scale));
  }
  bool all_zero = true;
  const double query = quotient(game.query_target);
  result.residuals.reserve(game.targets.size());
  for (const auto& target : game.targets) {
    all_zero = all_zero && target == game.query_target;
    result.residuals.push_back(residual_from(target, game.query_target, query));
  }
  const bool vanished = !all_zero && largest_residual(result) == 0;
  if (vanished || !result.in_range()) return std::nullopt;
  return result;
}

std::vector<double> channel_values(const DoubleGame& game, const Channel& channel) {
  if (channel.source == Channel::Source::residuals) return game.residuals;
  std::vector<double> values(game.labels.size());
  const games::Label* const labels = game.labels.data();
  double* const found = values.data();
  const Channel own = channel;
#pragma omp simd
  for (std::size_t r = 0; r < values.size(); ++r) found[r] = marks(own, labels[r]) ? 1 : 0;
  return values;
}

Values exact_channel(const games::Game& game, const Channel& channel) {
  Values values;
  for (const auto& target : game.targets) values.emplace_back(target - game.query_target);
  for (const auto label : game.labels) values.emplace_back(marks(channel, label) ? 1 : 0);
  return values;
}

double largest_residual(const DoubleGame& game) {
  const auto [least, most] = extremes_of(game.residuals);
  return std::max({game.labels.empty() ? 0.0 : 1.0, -least, most});
}

}  // namespace shapcert::algorithms
