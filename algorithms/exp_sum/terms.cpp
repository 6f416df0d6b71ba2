#include "algorithms/exp_sum/terms.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/cost.hpp"
#include "algorithms/core/extremes.hpp"
#include "algorithms/exp_sum/log_nodes.hpp"

namespace shapcert::algorithms {
namespace {

constexpr long constant_precision = 96;

flint::Ball log_two() {
  flint::Ball result;
  arb_const_log2(result, constant_precision);
  return result;
}

/// Of a window's weight, with room for the weights' own roundings.
std::pair<Rational, Rational> weight_range(const std::vector<double>& weights, std::size_t k) {
  const auto [least, most] = extremes_of(weights);
  return {least * (1 - 0x1p-48), Rational(most * (1 + 0x1p-48)) * k};
}

ExpSumLoss squared_means(const DoubleGame& game, const MeanForm& means, double error) {
  ChannelLoss channels = means.channels(game.labels, game.query_label);
  const double reach = largest_residual(game);
  double scale = 0;
  for (const auto& channel : channels.channels) scale += std::abs(channel.factor) * reach * reach;
  const double bound = means.joint_bound.value_or(scale);
  const auto [least, most] = weight_range(game.weights, game.k);
  const double eta = bound > 0 ? std::clamp(error / bound, 0x1p-60, 0.01) : 0.01;
  const ExpSumNodes nodes = choose_nodes(least, most, eta, node_lanes, true);
  return {{{std::move(channels.channels), nodes}},
          channels.constant,
          bound,
          to_double(nodes.error_bound(least, most)) * (1 + 0x1p-50)};
}

/// ln V - ln W
ExpSumLoss two_logarithms(const DoubleGame& game, double error) {
  std::vector<double> smoothed = game.weights;
  for (std::size_t r = 0; r < smoothed.size(); ++r)
    smoothed[r] *= game.labels[r] == game.query_label ? game.own_share : game.rival_share;
  ExpSumLoss loss{{{{{1}}, {}, true, std::move(smoothed)}, {{{-1}}, {}, true}}};
  Rational constant;
  for (ExpSumTerm& term : loss.terms) {
    const auto [least, most] = weight_range(term.weights(game), game.k);
    term.nodes = choose_log_nodes(least, most, std::clamp(error / 2, 0x1p-56, 0.01), node_lanes);
    const LogNodes rule{term.nodes};
    constant -= term.channels[0].factor * rule.top_log();
    loss.bound += rule.sum_bound();
    loss.eta += to_double(rule.error_bound(least, most)) * (1 + 0x1p-50);
  }
  loss.constant = to_double(constant);
  return loss;
}

}  // namespace

const std::array<double, 14>& taylor_coefficients() {
  static const auto coefficients = [] {
    std::array<double, 14> result{};
    flint::Ball term = flint::ball(1, constant_precision);
    for (std::size_t j = 0; j < result.size(); ++j) {
      result[j] = flint::nearest_double(term);
      arb_mul(term, term, log_two(), constant_precision);
      arb_div_si(term, term, -static_cast<long>(j + 1), constant_precision);
    }
    return result;
  }();
  return coefficients;
}

std::vector<double> ExpSumTerm::values(const DoubleGame& game, const Channel& channel) const {
  return is_logarithm ? std::vector<double>(game.weights.size(), 1) : channel_values(game, channel);
}

/// The kernel works in base 2, so its nodes are l / ln 2.
std::vector<NodeGroupValues> ExpSumTerm::node_groups() const {
  std::vector<NodeGroupValues> groups(nodes.count / node_lanes);
  flint::Ball node = nodes.node(0, constant_precision);
  const flint::Ball ratio = ExpSumNodes{nodes.step}.node(1, constant_precision);
  arb_div(node, node, log_two(), constant_precision);
  for (std::size_t q = 0; q < nodes.count; ++q) {
    NodeGroupValues& group = groups[q / node_lanes];
    group.nodes[q % node_lanes] = flint::nearest_double(node);
    group.weights[q % node_lanes] =
        is_logarithm ? static_cast<double>(nodes.count - q) * nodes.step : 1;
    arb_mul(node, node, ratio, constant_precision);
  }
  const LogNodes rule{nodes};
  node = is_logarithm ? rule.first_node(constant_precision) : nodes.first_node(constant_precision);
  arb_div(node, node, log_two(), constant_precision);
  groups[0].nodes[0] = flint::nearest_double(node);
  groups[0].weights[0] =
      flint::nearest_double(is_logarithm ? rule.first_weight(constant_precision)
                                         : nodes.first_weight(constant_precision));
  return groups;
}

std::size_t ExpSumLoss::channels() const {
  std::size_t count = 0;
  for (const auto& term : terms) count += term.channels.size();
  return count;
}

std::size_t ExpSumLoss::most_groups() const {
  std::size_t most = 0;
  for (const auto& term : terms) most = std::max(most, term.nodes.count / node_lanes);
  return most;
}

double ExpSumLoss::passes() const {
  std::size_t count = 0;
  for (const auto& term : terms) count += term.channels.size() * (term.nodes.count / node_lanes);
  return static_cast<double>(count);
}

bool counts_fit(const DoubleGame& game) {
  const std::size_t n = game.weights.size();
  return binomial_estimate(static_cast<double>(n), static_cast<double>(std::min(game.k, n / 2))) <=
         0x1p700;
}

bool is_exp_sum(const games::Rules& rules) {
  return has_quadratic_loss(rules) || rules.is_logarithmic();
}

ExpSumLoss exp_sum_loss(const DoubleGame& game, double error) {
  if (games::traits_of(game.loss).is_logarithmic) return two_logarithms(game, error);
  return squared_means(game, definition_of(game.loss).means.value(), error);
}

}  // namespace shapcert::algorithms
