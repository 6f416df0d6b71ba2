#include "algorithms/core/losses.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "algorithms/core/flint.hpp"
#include "algorithms/core/multiples.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using games::Label;
using games::Loss;
using Labels = std::vector<Label>;
using Wholes = std::vector<Integer>;
using Source = Channel::Source;

ChannelLoss residual_channel(const Labels& /*labels*/, Label /*query_label*/) { return {{{-1}}}; }

/// Each point adds t = w (y - y0).
QuadraticForm residual_form(const Game& game, const Wholes& weights) {
  Values residuals = game.targets;
  for (auto& residual : residuals) residual -= game.query_target;
  const Multiples multiples = as_multiples(residuals);
  QuadraticForm form{std::vector<QuadraticForm::Point>(game.size()), 1,
                     -multiples.unit * multiples.unit};
  for (std::size_t r = 0; r < game.size(); ++r) {
    const Integer t = weights[r] * multiples.counts[r];
    form.points[r] = {{{1, t, 2 * t}}, t * t};
  }
  return form;
}

LossDefinition squared_loss() {
  return {MissLoss{[](const Rational& miss) -> Rational { return -(miss * miss); },
                   [](const Rational& reach) -> Rational { return 2 * reach; }},
          2, MeanForm{residual_channel}, residual_form};
}

LossDefinition absolute_loss() {
  return {MissLoss{[](const Rational& miss) -> Rational { return -abs(miss); },
                   [](const Rational& /*reach*/) -> Rational { return 1; }},
          1, MeanForm{.channels = residual_channel, .squared = false}};
}

Rational brier_utility(const Labels& /*classes*/, const Wholes& weights) {
  Integer rivals;
  Integer squares;
  for (std::size_t c = 1; c < weights.size(); ++c) {
    rivals += weights[c];
    squares += weights[c] * weights[c];
  }
  const Integer total = weights[0] + rivals;
  return fraction(-squares - rivals * rivals, total * total);
}

Rational brier_empty_utility(const Game& game) {
  const Rational own = game.default_probability(game.query_label);
  if (game.default_distribution.empty()) return own - 1;
  Rational squares;
  for (const auto& chance : game.default_distribution) squares += chance * chance;
  return 2 * own - 1 - squares;
}

ChannelLoss brier_channels(const Labels& labels, Label query_label) {
  std::vector<bool> occurs(*std::max_element(labels.begin(), labels.end()) + 1);
  for (const auto label : labels) occurs[label] = true;
  ChannelLoss result{{{-1, Source::not_in_class, query_label}}};
  for (Label c = 0; c < static_cast<Label>(occurs.size()); ++c) {
    if (occurs[c] && c != query_label) result.channels.push_back({-1, Source::in_class, c});
  }
  // With one rival, its share is all that the query's class lacks.
  if (result.channels.size() == 2) result.channels = {{-2, Source::not_in_class, query_label}};
  return result;
}

/// Each point adds t = w (e_y - e_y0), with one coordinate for each class that occurs.
QuadraticForm brier_form(const Game& game, const Wholes& weights) {
  QuadraticForm form{std::vector<QuadraticForm::Point>(game.size())};
  std::map<Label, std::size_t> coordinate{{game.query_label, 1}};
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (game.agrees(r)) continue;
    const Integer& w = weights[r];
    const std::size_t c = coordinate.emplace(game.labels[r], coordinate.size() + 1).first->second;
    form.points[r] = {{{c, w, 2 * w}, {1, -w, -2 * w}}, 2 * w * w};
  }
  form.coordinates = coordinate.size();
  return form;
}

LossDefinition brier_loss() {
  return {ClassLoss{brier_utility, brier_empty_utility}, 2,
          MeanForm{.channels = brier_channels, .joint_bound = 2}, brier_form};
}

Rational hard_utility(const Labels& classes, const Wholes& weights) {
  for (std::size_t c = 1; c < classes.size(); ++c) {
    if (!beats(weights[0] - weights[c], classes[0], classes[c])) return 0;
  }
  return 1;
}

Rational hard_empty_utility(const Game& game) {
  const Values& chances = game.default_distribution;
  if (chances.empty()) return game.query_label == 0 ? 1 : 0;
  for (Label c = 0; c < static_cast<Label>(game.classes); ++c) {
    if (!beats(cmp(chances[game.query_label], chances[c]), game.query_label, c)) return 0;
  }
  return 1;
}

LossDefinition hard_loss() {
  return {
      .formula = ClassLoss{hard_utility, hard_empty_utility}, .weight_power = 0, .by_leads = true};
}

Rational share_utility(const Labels& /*classes*/, const Wholes& weights) {
  return fraction(weights[0], std::accumulate(weights.begin(), weights.end(), Integer()));
}

Rational share_empty_utility(const Game& game) {
  return game.default_probability(game.query_label);
}

/// p = 1/2 + p^2/2 - (1 - p)^2/2
ChannelLoss share_channels(const Labels& /*labels*/, Label query_label) {
  return {{{0.5, Source::in_class, query_label}, {-0.5, Source::not_in_class, query_label}}, 0.5};
}

/// Q is linear: the weight of the query's class.
QuadraticForm share_form(const Game& game, const Wholes& weights) {
  QuadraticForm form{std::vector<QuadraticForm::Point>(game.size()), 0, 1};
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (game.agrees(r)) form.points[r].square = weights[r];
  }
  return form;
}

LossDefinition share_loss() {
  return {ClassLoss{share_utility, share_empty_utility}, 1, MeanForm{share_channels}, share_form};
}

LogLoss::Shares smoothed_shares(const games::Rules& rules) {
  const Rational rival = rules.smoothing / rules.classes;
  return {1 - rules.smoothing + rival, rival};
}

}  // namespace

LossDefinition definition_of(Loss loss) {
  switch (loss) {
    case Loss::squared: return squared_loss();
    case Loss::absolute: return absolute_loss();
    case Loss::brier: return brier_loss();
    case Loss::hard: return hard_loss();
    case Loss::share: return share_loss();
    case Loss::log: return {LogLoss{smoothed_shares}, 0};
  }
  throw std::invalid_argument("not a loss");
}

bool has_quadratic_loss(const games::Rules& rules) {
  return rules.has_loss() && definition_of(rules.loss).quadratic != nullptr;
}

LogLoss::Shares shares_of(const games::Rules& rules) {
  return std::get<LogLoss>(definition_of(rules.loss).formula).shares(rules);
}

Rational log_utility(const LogLoss::Shares& shares, const Rational& p, std::size_t bits) {
  // The logarithm of a number that fits in memory is below 2^40.
  const auto precision = static_cast<long>(bits) + 48;
  flint::Ball utility = flint::ball(shares.own * p + shares.rival * (1 - p), precision);
  arb_log(utility, utility, precision);
  return fraction(round_nearest(flint::lower_bound(utility) << bits), power(2, bits));
}

Rational empty_utility(const Game& game) {
  if (game.is_logarithmic())
    return log_utility(shares_of(game), game.default_probability(game.query_label), 128);
  const auto formula = definition_of(game.loss).formula;
  if (!game.has_targets()) return std::get<ClassLoss>(formula).empty_utility(game);
  return std::get<MissLoss>(formula).utility(game.default_target - game.query_target);
}

ChannelLoss channels_of(Loss loss, const Labels& labels, Label query_label) {
  const auto means = definition_of(loss).means;
  if (!means) throw InputError(std::string(name_of(loss)) + " loss is not made of means");
  return means->channels(labels, query_label);
}

}  // namespace shapcert::algorithms
