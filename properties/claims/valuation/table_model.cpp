#include "properties/claims/valuation/table_model.hpp"

#include <algorithm>
#include <cmath>

#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

std::size_t row_of(std::size_t point, std::size_t n) { return (point + n / 2) % n; }

tables::Dataset table_of(const Game& game) {
  const std::size_t n = game.size();
  tables::Dataset data;
  auto& train = data.train;
  auto& test = data.test;
  train.features = {n, {std::vector<double>(n)}};
  test.features = {2, {{0, static_cast<double>(n + 1)}}};
  if (game.kind == Kind::regression) {
    train.targets = {Values(n)};
    test.targets = {{game.query_target, game.targets[0]}};
  } else {
    train.labels.resize(n);
    test.labels = {game.query_label, 0};
    data.class_names.resize(game.classes);
  }
  if (game.kind == Kind::bin) {
    train.bins.resize(n);
    test.bins = {0, 1};
  }
  for (std::size_t point = 0; point < n; ++point) {
    const std::size_t row = row_of(point, n);
    train.features.numbers[0][row] = static_cast<double>(point + 1);
    if (game.kind == Kind::regression) train.targets[0][row] = game.targets[point];
    if (game.kind != Kind::regression) train.labels[row] = std::max(0, game.labels[point]);
    if (game.kind == Kind::bin) train.bins[row] = game.labels[point] == games::outside_bin ? 1 : 0;
  }
  const auto members = games::group_members(game.groups);
  data.group_names.resize(members.size());
  train.groups.resize(game.groups.size());
  for (std::size_t group = 0; group < members.size(); ++group) {
    for (const auto point : members[group]) train.groups[row_of(point, n)] = group;
  }
  return data;
}

valuation::Settings settings_of(const GameCase& game) {
  valuation::Settings settings{
      .game = game.kind, .value = game.value, .standardize = false, .epsilon = game.epsilon};
  if (game.has_loss()) settings.loss = game.loss;
  if (game.kind != Kind::bin) settings.k = game.k;
  if (game.kind == Kind::regression) settings.default_target = game.default_target;
  if (game.kind == Kind::vote) settings.tie = game.tie;
  if (game.has_payoffs()) settings.payoffs = game.payoffs;
  if (game.has_weights()) {
    settings.kernel = tables::Kernel::Name::inverse_distance;
    settings.offset = 0;
  }
  return settings;
}

}  // namespace

TableModel::TableModel(const GameCase& game)
    : game(game), data(table_of(game)), settings(settings_of(game)) {
  // A table has neither of these.
  this->game.default_distribution.clear();
  this->game.table.clear();
}

valuation::Valuation TableModel::make_valuation() const { return {data, settings}; }

Values TableModel::training_targets() const {
  if (data.train.targets.empty()) return {};
  Values targets = data.train.targets[0];
  if (!settings.target_bits) return targets;
  const auto [least, most] = std::minmax_element(targets.begin(), targets.end());
  const Rational step = (*most - *least) / (power(2, *settings.target_bits) - 1);
  if (step == 0) return targets;
  for (auto& target : targets) target = round_nearest(target / step) * step;
  return targets;
}

/// The nearest row is at distance 1.
Rational TableModel::weight_at(double distance) const {
  if (!settings.weight_bits) return 1 / Rational(distance);
  const Integer rounded = round_nearest(power(2, *settings.weight_bits) / Rational(distance));
  return rounded == 0 && game.kind != Kind::vote ? Integer(1) : rounded;
}

std::vector<std::size_t> TableModel::players(std::size_t query) const {
  const std::size_t n = game.size();
  std::vector<std::size_t> rows;
  for (std::size_t distance = 1; distance <= n; ++distance) {
    const std::size_t row = row_of(query == 0 ? distance - 1 : n - distance, n);
    const bool in_bin = game.kind != Kind::bin || data.train.bins[row] == data.test.bins[query];
    if (in_bin && (!settings.radius || distance <= *settings.radius)) {
      rows.push_back(row);
    }
  }
  return rows;
}

Values TableModel::truth(Mutant mutant) const {
  const auto& train = data.train;
  const auto& test = data.test;
  const bool regression = game.kind == Kind::regression;
  const Values targets = training_targets();
  const bool summed =
      settings.aggregate ? settings.aggregate == valuation::Aggregate::sum : game.has_payoffs();
  const Values weights = test.query_weights.empty() ? Values(2, 1) : test.query_weights;
  Values values(game.size());
  for (std::size_t query = mutant("a query left out") ? 1 : 0; query < 2; ++query) {
    const auto rows = players(query);
    if (rows.empty()) continue;
    Game one{static_cast<const games::Rules&>(game)};
    if (regression) {
      one.query_target = test.targets[0][query];
      one.default_target = settings.default_target.value_or(sum(train.targets[0]) / train.size());
    } else {
      one.query_label = test.labels[query];
    }
    for (const auto row : rows) {
      if (game.has_weights()) one.weights.push_back(weight_at(one.size() + 1));
      if (regression) one.targets.push_back(targets[row]);
      if (!regression) one.labels.push_back(train.labels[row]);
      if (!train.groups.empty()) one.groups.push_back(train.groups[row]);
    }
    const Values by_rank = oracles::subsets(one, game.value);
    for (std::size_t rank = 0; rank < rows.size(); ++rank) {
      values[mutant("values left in rank order") ? rank : rows[rank]] +=
          by_rank[rank] * weights[query] / (summed ? Rational(1) : sum(weights));
    }
  }
  return values;
}

}  // namespace shapcert::claims
