#include "properties/claims/valuation/written_table.hpp"

#include <algorithm>

#include "algorithms/core/flint.hpp"
#include "base/pick.hpp"
#include "data/tables/encode.hpp"
#include "properties/claims/support/support.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::claims {
namespace {

using oracles::Row;
using tables::Kernel;

bool is_short_decimal(const Rational& x) {
  return power(10, 300) % x.get_den() == 0 && abs(x) < power(10, 300);
}

std::string csv_of(const std::vector<Row>& rows, std::size_t first, bool classes) {
  std::string text = rows[0].categories.empty() ? "a,b,y\n" : "a,b,c,d,y\n";
  for (const Row& row : rows) {
    for (const auto& x : row.numbers) text += decimal_text(x) + ",";
    for (const int code : row.categories) text += fmt::format("kind{},", code);
    const std::size_t target = (first * first + first / 2) % (classes ? 3 : 7);
    text += fmt::format("{}{}\n", classes ? "class" : "", target);
    ++first;
  }
  return text;
}

/// The manual leaves out a column of doubles that differ in their last bits. The oracle does not.
bool may_be_noise(const std::vector<Row>& rows, const std::vector<double>& doubles, std::size_t c) {
  const auto [least, most] = std::minmax_element(doubles.begin(), doubles.end());
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Rational& x = rows[r].numbers[c];
    if (x != doubles[r] && x != number(fmt::format("{}", doubles[r]))) return false;
  }
  return *least < *most && *most - *least <= 0x1p-49 * std::abs(*most);
}

/// As shares of the first. A row at the pole of 1/d has the weight 0 here.
Values kernel_weights(const Values& distances, const Kernel& kernel) {
  const auto printed = [](double x) { return number(fmt::format("{}", x)); };
  Values weights;
  for (const auto& d : distances) {
    if (kernel.name == Kernel::Name::gaussian) {
      const Rational exponent =
          (distances[0] * distances[0] - d * d) / printed(kernel.bandwidth.value());
      flint::Ball weight = flint::ball(std::max<Rational>(exponent, -1000), 1000);
      arb_exp(weight, weight, 1000);
      weights.push_back(flint::lower_bound(weight));
      continue;
    }
    Rational divisor = d + printed(kernel.offset.value());
    if (kernel.cap) divisor = std::max<Rational>(divisor, 1 / printed(*kernel.cap));
    weights.push_back(divisor == 0 ? Rational(0) : 1 / divisor);
  }
  const Rational heaviest = largest_magnitude(weights);
  for (auto& weight : weights) {
    if (weight == 0) continue;
    weight = std::max<Rational>(weight / heaviest, printed(kernel.floor));
    if (bit_size(weight) > 3000) weight = fraction(round_down(weight << 1000U), power(2, 1000));
  }
  return weights;
}

/// A coalition that holds rows at the pole is worth what those are, with equal weights.
Values values_with_poles(Game game, const games::ValueKind& value) {
  Coalition poles = 0;
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (game.weights[r] != 0) continue;
    poles |= only(r);
    game.weights[r] = 1;
  }
  assume(poles == 0 || game.has_loss());
  const auto utility = [&](Coalition s) {
    return oracles::utility_within(game, oracles::members(s), 400);
  };
  const auto with_poles = [&](Coalition s) { return utility((s & poles) != 0 ? s & poles : s); };
  return value.is_owen() ? oracles::owen_by_subsets(game.groups, with_poles)
                         : oracles::by_subsets(game.size(), with_poles, value);
}

}  // namespace

Rational approximate(const oracles::Roots& roots) {
  constexpr std::size_t bits = 2500;
  Rational total;
  for (const auto& [radicand, factor] : roots) {
    const Integer square = radicand.get_num() * radicand.get_den();
    total += factor * fraction(sqrt(square << (2 * bits)), radicand.get_den() << bits);
  }
  return total;
}

WrittenTable::WrittenTable(const GameCase& game, bool binary, bool classes) {
  assume(game.kind == Kind::regression && game.size() <= 10);
  const auto row_of = [&](const Rational& a, const Rational& b, std::size_t place) {
    assume(is_short_decimal(a) && is_short_decimal(b));
    return Row{{a, b},
               game.k % 3 == 0
                   ? std::vector{static_cast<int>(place % 2), static_cast<int>(place / 2 % 2)}
                   : std::vector<int>()};
  };
  for (std::size_t r = 0; r < game.size(); ++r)
    train_.push_back(row_of(game.targets[r], game.weights[r], r));
  query_ = row_of(game.query_target, game.default_target, 0);
  const tables::ReadOptions reading{.header = true};
  data = tables::encode(tables::Table("train", csv_of(train_, 0, classes), reading),
                        tables::Table("test", csv_of({query_}, 1, classes), reading), {{"y"}});
  if (!binary) return;
  data.train.features.written.clear();
  data.test.features.written.clear();
  for (std::size_t c = 0; c < 2; ++c) {
    for (std::size_t r = 0; r < game.size(); ++r)
      train_[r].numbers[c] = data.train.features.numbers[c][r];
    query_.numbers[c] = data.test.features.numbers[c][0];
  }
}

std::vector<valuation::Settings> WrittenTable::geometries() const {
  const auto& columns = data.train.features.numbers;
  const bool has_noise = may_be_noise(train_, columns[0], 0) || may_be_noise(train_, columns[1], 1);
  std::vector<valuation::Settings> all;
  for (const auto metric : {tables::Metric::euclidean, tables::Metric::manhattan}) {
    all.push_back({.standardize = false, .metric = metric});
    if (!has_noise) all.push_back({.metric = metric});
  }
  if (query_.numbers != Values(2) || !query_.categories.empty())
    all.push_back({.metric = tables::Metric::cosine});
  return all;
}

std::vector<oracles::Roots> WrittenTable::distances(const valuation::Settings& settings,
                                                    std::size_t query) const {
  return oracles::distances(train_, data.has_test_set ? query_ : train_[query],
                            name_of(settings.metric.value()), settings.standardize);
}

Values WrittenTable::truth(const valuation::Valuation& valuation) const {
  const auto& games = valuation.games();
  Values values(train_.size());
  for (std::size_t query = 0; query < data.test.size(); ++query) {
    const auto exact = distances(games.settings(), query);
    auto rows = oracles::by_distance(exact);
    if (!data.has_test_set) std::erase(rows, query);
    Game game{games.rules()};
    Values by_rank;
    for (const auto row : rows)
      by_rank.push_back(oracles::compare(exact[row], {}) == 0 ? 0 : approximate(exact[row]));
    for (std::size_t r = 0;
         r < rows.size() && games.settings().tied_rows != valuation::TiedRows::first; ++r) {
      const bool is_tied = r > 0 && oracles::compare(exact[rows[r - 1]], exact[rows[r]]) == 0;
      game.levels.push_back(is_tied ? game.levels.back() : static_cast<long>(r));
    }
    game.weights = kernel_weights(by_rank, games.kernel());
    if (const auto bits = games.settings().weight_bits) {
      const bool has_pole = game.weights[0] == 0;
      for (auto& weight : game.weights)
        weight =
            has_pole && weight != 0
                ? 1
                : std::max<Integer>(1, round_nearest(Rational(weight == 0 ? 1 : weight) << *bits));
    }
    if (game.has_targets()) game.targets = pick(data.train.targets[0], rows);
    game.labels = pick(data.train.labels, rows);
    game.groups = pick(data.train.groups, rows);
    if (game.has_targets()) game.query_target = data.test.targets[0][query];
    if (!game.has_targets()) game.query_label = data.test.labels[query];
    const Values found = values_with_poles(game, games.settings().value);
    for (std::size_t r = 0; r < rows.size(); ++r) values[rows[r]] += found[r] / data.test.size();
  }
  return values;
}

void require_values(const valuation::Valuation& valuation, const Values& exact) {
  const auto result = valuation.finish(valuation.run(0, valuation.games().queries()));
  const Rational oracle_error = valuation.games().scale() >> 390U;
  for (std::size_t row = 0; row < exact.size(); ++row) {
    const auto printed = printed_row(result, row);
    require_at_most(abs(number(printed.value) - exact[row]), number(printed.error) + oracle_error,
                    "a row's miss");
    require_at_most(number(printed.error), valuation.strategy().epsilon, "a row's error");
  }
}

Regimes written_tables(std::size_t each) {
  using Cell = std::function<Rational(std::size_t column)>;
  const auto regime = [each](const char* name, const Cell& cell, bool duplicates = false) {
    return sampled(name, each, [=] {
      const std::size_t n = draw_count(2, 6);
      GameCase game{games::regression(draw_values(n, [&] { return cell(1); }), {}, 1)};
      game.targets = draw_values(n, [&] { return cell(0); });
      game.k = draw_count(1, 4);
      game.query_target = cell(0);
      game.default_target = cell(1);
      if (!duplicates) return game;
      std::vector<std::size_t> points(n);
      for (auto& point : points) point = draw_count(0, 1);
      game.query_target = game.targets[0];
      game.default_target = game.weights[0];
      return GameCase{games::select_points(game, points)};
    });
  };
  const Cell tenths = [](std::size_t) { return fraction(draw(1, 6), 10); };
  Regimes regimes{
      regime("whole numbers, with ties", [](std::size_t) { return Rational(draw(1, 7)); }),
      regime("tenths, with ties", tenths),
      regime("huge offsets",
             [=](std::size_t c) -> Rational {
               return tenths(c) + (c == 0 ? number("1704067200000000000") : number("1e9"));
             }),
      regime("mixed scales",
             [=](std::size_t c) -> Rational {
               return tenths(c) * signed_power(10, c == 0 ? -40 : 40);
             }),
      regime("ties broken in the last digits",
             [=](std::size_t c) -> Rational {
               const Rational coarse = tenths(c);
               return coarse + signed_power(10, -draw(15, 25));
             }),
      regime(
          "duplicates, also of the query",
          [](std::size_t) { return fraction(draw(1, 1'000'000'000), 1000); }, true),
      regime("a column that is constant in training",
             [=](std::size_t c) { return c == 0 ? number("1704067200000") : tenths(c); }),
  };
  regimes.back() =
      varied({regimes.back()}, [](GameCase& game) { game.query_target += 2'678'400'000; })[0];
  return regimes;
}

}  // namespace shapcert::claims
