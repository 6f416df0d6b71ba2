#include "audit/judge/tied_orders.hpp"

#include <algorithm>

#include "audit/judge/least_squares.hpp"
#include "base/errors.hpp"

namespace shapcert::audit {
namespace {

constexpr double most_listed_orders = 1000;
/// Of the utilities' scale: a few roundings of a double.
constexpr double close_fit = 1e-15;

/// Levels of one query whose orders are listed together.
struct Shuffle {
  std::size_t query;
  games::TiedLevels levels;
};

games::TiedLevels unlike_levels(const Case& test, const Ranking& ranking, std::size_t q) {
  const Order& order = ranking.order[q];
  const auto differ = [&](std::size_t a, std::size_t b) {
    return test.rows[a].y != test.rows[b].y || test.rows[a].group != test.rows[b].group ||
           ranking.weights[q][a] != ranking.weights[q][b];
  };
  auto levels = levels_in(test, test.queries[q], order);
  std::erase_if(levels, [&](const games::Level& level) {
    const auto end = order.begin() + level.end();
    return std::adjacent_find(order.begin() + level.first, end, differ) == end;
  });
  return levels;
}

std::vector<Shuffle> shuffles_of(const Case& test, const Conventions& conventions,
                                 const Ranking& ranking) {
  std::vector<Shuffle> shuffles;
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    for (const auto& level : unlike_levels(test, ranking, q)) {
      // Values by rank also change places with their rows, so their levels do not add up.
      const bool joins = conventions.rank_order && !shuffles.empty() && shuffles.back().query == q;
      if (!joins) shuffles.push_back({q, {}});
      shuffles.back().levels.push_back(level);
    }
  }
  double listed = 0;
  for (const auto& shuffle : shuffles) {
    double orders = 1;
    for (const auto& level : shuffle.levels) {
      for (std::size_t row = 2; row <= level.size; ++row) orders *= row;
    }
    listed += orders;
  }
  if (listed > most_listed_orders) throw LimitError("the tied rows have too many orders");
  return shuffles;
}

/// Steps like an odometer, from levels that are sorted by row until they are so again.
bool next_order(Order& order, const games::TiedLevels& levels) {
  return std::ranges::any_of(levels, [&](const games::Level& level) {
    return std::next_permutation(order.begin() + level.first, order.begin() + level.end());
  });
}

/// The most that the truth can lie along the direction.
Rational extent_along(const Values& direction, const Truth& truth) {
  Rational extent;
  for (std::size_t row = 0; row < direction.size(); ++row) {
    extent += direction[row] * truth.values[row] + abs(direction[row]) * truth.errors[row];
  }
  return extent;
}

/// A search for means as one for amounts of columns. Below the rows' entries, each set of choices
/// has an entry that asks for its amounts to add up to 1.
struct Choices {
  std::vector<Column> columns;
  Column target;

  void add(std::vector<Column> moves) {
    Wide size = close_fit;
    for (const auto& move : moves) {
      for (const auto entry : move) size = std::max(size, abs(entry));
    }
    for (auto& move : moves) {
      move.resize(target.size());
      move.push_back(size);
      columns.push_back(std::move(move));
    }
    target.push_back(size);
  }

  Combination solve() {
    for (auto& column : columns) column.resize(target.size());
    return nearest_combination(columns, target, close_fit);
  }
};

}  // namespace

bool TiedOrders::can_matter(const Case& test, const Ranking& ranking) {
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    if (!unlike_levels(test, ranking, q).empty()) return true;
  }
  return false;
}

TiedOrders::TiedOrders(const Case& test, const Conventions& conventions, const Ranking& ranking,
                       Accuracy accuracy)
    : scale_(utility_scale(test, conventions)) {
  const auto shuffles = shuffles_of(test, conventions, ranking);
  if (accuracy.epsilon) *accuracy.epsilon /= 2 * shuffles.size() + 1;
  first_ = true_values(test, conventions, ranking, accuracy);
  for (const auto& [q, levels] : shuffles) {
    const Truth before = part_of_query(test, conventions, ranking, q, accuracy);
    Ranking shuffled = ranking;
    auto& moves = moves_.emplace_back(1, Truth{Values(test.size()), Values(test.size())});
    while (next_order(shuffled.order[q], levels)) {
      Truth& move = moves.emplace_back(part_of_query(test, conventions, shuffled, q, accuracy));
      for (std::size_t row = 0; row < test.size(); ++row) {
        move.values[row] -= before.values[row];
        move.errors[row] += before.errors[row];
      }
    }
  }
}

Truth TiedOrders::truth_of(const Mean& mean) const {
  Truth truth = first_;
  for (std::size_t level = 0; level < moves_.size(); ++level) {
    for (std::size_t order = 0; order < moves_[level].size(); ++order) {
      const Rational& share = mean[level][order];
      for (std::size_t row = 0; share != 0 && row < truth.values.size(); ++row) {
        truth.values[row] += share * moves_[level][order].values[row];
        truth.errors[row] += share * moves_[level][order].errors[row];
      }
    }
  }
  return truth;
}

TiedOrders::Mean TiedOrders::even_mean() const {
  Mean mean;
  for (const auto& moves : moves_) mean.emplace_back(moves.size(), fraction(1, moves.size()));
  return mean;
}

Values TiedOrders::sizes() const {
  const auto size = [](const Truth& truth, std::size_t row) -> Rational {
    return abs(truth.values[row]) + truth.errors[row];
  };
  Values sizes;
  for (std::size_t row = 0; row < first_.values.size(); ++row) {
    sizes.push_back(size(first_, row));
    for (const auto& moves : moves_) {
      Rational largest;
      for (const auto& move : moves) largest = std::max(largest, size(move, row));
      sizes.back() += largest;
    }
  }
  return sizes;
}

TiedOrders::Fit TiedOrders::fit(const Values& values, const Values& misses) const {
  const auto scaled = [&](const Rational& x) {
    return std::clamp(to_double(x / scale_), -1e100, 1e100);
  };
  Choices choices;
  for (std::size_t row = 0; row < values.size(); ++row) {
    choices.target.push_back(scaled(values[row] - first_.values[row]));
  }
  for (const auto& moves : moves_) {
    std::vector<Column> columns;
    for (const auto& move : moves) {
      Column& column = columns.emplace_back();
      for (const auto& value : move.values) column.push_back(scaled(value));
    }
    choices.add(std::move(columns));
  }
  for (std::size_t row = 0; row < misses.size(); ++row) {
    std::vector<Column> ends(2, Column(values.size()));
    ends[0][row] = scaled(misses[row]);
    ends[1][row] = -ends[0][row];
    choices.add(std::move(ends));
  }
  const Combination found = choices.solve();
  Fit fit;
  auto amount = found.amounts.begin();
  for (const auto& moves : moves_) {
    Values shares;
    while (shares.size() < moves.size()) shares.emplace_back(static_cast<double>(*amount++));
    const auto largest = std::ranges::max_element(shares);
    fit.order.emplace_back(shares.size())[largest - shares.begin()] = 1;
    *largest += 1 - sum(shares);
    // Far from every mean, the amounts need not add up to anything near 1.
    fit.mean.push_back(*largest < 0 ? fit.order.back() : shares);
  }
  for (std::size_t row = 0; row < values.size(); ++row) {
    fit.direction.emplace_back(static_cast<double>(found.residual[row]));
  }
  return fit;
}

bool TiedOrders::rules_out(const Values& values, const Values& misses,
                           const Values& direction) const {
  Rational furthest = extent_along(direction, first_);
  for (const auto& moves : moves_) {
    Rational most;  // That of the first order, which moves nothing.
    for (const auto& move : moves) most = std::max(most, extent_along(direction, move));
    furthest += most;
  }
  Values opposite;
  for (const auto& value : values) opposite.emplace_back(-value);
  return -extent_along(direction, {opposite, misses}) > furthest;
}

}  // namespace shapcert::audit
