#include <algorithm>
#include <array>

#include "algorithms/core/coefficients.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

/// The sums of X^a W^m over a family of windows, by a and then by m.
using PowerSums = std::array<std::vector<Integer>, 3>;

/// The windows whose heaviest point is one given point, with 1/W^2 as a polynomial in W.
class SeriesGroup {
 public:
  SeriesGroup(const Game& game, std::size_t heaviest, std::size_t terms, Mutant mutant)
      : game_(game),
        k_(std::min(game.k, game.size())),
        heaviest_(heaviest),
        cross_factor_(mutant.real("the cross term of X^2 without its 2") ? 1 : 2),
        polynomial_(terms) {
    const Integer c = weight(heaviest) * (mutant.real("c without the factor K") ? 1 : k_);
    const bool first_power = mutant.real("the series of 1/x for that of 1/x^2");
    for (std::size_t m = 0; m < terms; ++m) {
      for (std::size_t j = m; j < terms; ++j)
        polynomial_[m] += (first_power ? 1 : j + 1) * binomial(j, m);
      polynomial_[m] *= (m % 2 == 0 ? 1 : -1) * power(c, terms - m);
    }
    divisor_ = power(c, terms + 2);
  }

  /// Their utilities times their coefficients, if they hold `member` and their horizon is past
  /// the rank `from`.
  [[nodiscard]] Rational total(std::size_t member, std::size_t from, const Values& by_horizon,
                               const Values& by_size) const {
    if (is_heavier(member)) return 0;
    PowerSums none;
    none.fill(std::vector<Integer>(polynomial_.size()));
    std::vector<PowerSums> tables(k_, none);
    tables[0][0][0] = 1;
    Rational total;
    for (std::size_t r = 0; r < game_.size(); ++r) {
      if (is_heavier(r)) continue;
      if (r >= std::max({member, heaviest_, from}))
        total += by_horizon[r + 1] * utility(with_point(tables.back(), r));
      for (std::size_t s = k_; s-- > 0;) {
        if (r == member || r == heaviest_) tables[s] = none;
        if (s > 0) add(tables[s], with_point(tables[s - 1], r));
      }
    }
    for (std::size_t s = 1; s < k_; ++s) total += by_size[s] * utility(tables[s]);
    return total;
  }

 private:
  [[nodiscard]] Integer weight(std::size_t r) const { return game_.weights[r].get_num(); }
  [[nodiscard]] bool is_heavier(std::size_t r) const {
    return std::pair(weight(r), r) > std::pair(weight(heaviest_), heaviest_);
  }

  static void add(PowerSums& to, const PowerSums& from) {
    for (std::size_t a = 0; a < to.size(); ++a) {
      for (std::size_t m = 0; m < to[a].size(); ++m) to[a][m] += from[a][m];
    }
  }

  [[nodiscard]] PowerSums with_point(PowerSums sums, std::size_t r) const {
    const Integer w = weight(r);
    const Integer step = w * Rational(game_.targets[r] - game_.query_target).get_num();
    // Pascal's triangle, row by row, turns the sums of W^m into those of (W + w)^m.
    for (auto& row : sums) {
      for (std::size_t first = 1; first < row.size(); ++first) {
        for (std::size_t m = row.size() - 1; m >= first; --m) add_product(row[m], w, row[m - 1]);
      }
    }
    for (std::size_t m = 0; m < polynomial_.size(); ++m) {
      sums[2][m] += step * (cross_factor_ * sums[1][m] + step * sums[0][m]);
      sums[1][m] += step * sums[0][m];
    }
    return sums;
  }

  [[nodiscard]] Rational utility(const PowerSums& sums) const {
    Integer loss;
    for (std::size_t m = 0; m < polynomial_.size(); ++m)
      add_product(loss, polynomial_[m], sums[2][m]);
    return fraction(-loss, divisor_);
  }

  const Game& game_;
  std::size_t k_;
  std::size_t heaviest_;
  int cross_factor_;
  std::vector<Integer> polynomial_;  // Over divisor_.
  Integer divisor_;
};

/// The fewest for which inverse_square_series promises epsilon. A value moves by at most twice what
/// a utility does.
std::size_t series_terms(const GameCase& game) {
  Values residuals = game.targets;
  for (auto& residual : residuals) residual -= game.query_target;
  const Rational range = largest_magnitude(residuals);
  const Rational ratio = 1 - fraction(1, std::min(game.k, game.size()));
  std::size_t terms = 1;
  for (Rational tail = ratio; 2 * range * range * (terms + 1) * tail > game.epsilon.value();
       tail *= ratio) {
    assume(++terms <= 500);
  }
  return terms;
}

void check_series_values(const GameCase& game, Mutant mutant) {
  const auto is_whole = [](const Rational& x) { return x.get_den() == 1; };
  assume(game.loss == Loss::squared && std::ranges::all_of(game.weights, is_whole) &&
         std::ranges::all_of(game.targets, is_whole) && is_whole(game.query_target));
  const Values expected = truth(game);
  const std::size_t n = game.size();
  const std::size_t terms = series_terms(game);
  const auto by = algorithms::window_coefficients({}, n, std::min(game.k, n));
  const Rational miss = game.default_target - game.query_target;
  Values values(n, by.out_short[0] * miss * miss);
  for (std::size_t heaviest = 0; heaviest < n; ++heaviest) {
    const SeriesGroup group(game, heaviest, terms, mutant);
    for (std::size_t i = 0; i < n; ++i) {
      values[i] += group.total(i, 0, by.both_full, by.both_short) -
                   group.total(heaviest, i, by.out_full, by.out_short);
    }
  }
  for (std::size_t i = 0; i < n; ++i)
    require_at_most(abs(values[i] - expected[i]), game.epsilon.value(), "a value's error");
}

GameCase draw_series_game(std::size_t most_bits) {
  GameCase game = draw_regression(draw_count(1, 5));
  game.loss = Loss::squared;
  game.k = draw_count(1, 3);
  for (auto& weight : game.weights) weight *= power(2, draw_count(0, most_bits));
  game.epsilon = signed_power(10, -draw(1, 5));
  return game;
}

}  // namespace

Claims lyu_series(Profile profile) {
  return {
      {"lyu/open-question/series",
       "For squared loss, exact tables of the sums of X^a W^m give every value within epsilon. The "
       "windows are grouped by their heaviest point, and the number of terms does not depend on "
       "the weights. The tables are the check's own, and no engine uses them.",
       {sampled("N <= 5, K <= 3, weights 1..8", profile.cases(12),
                [] { return draw_series_game(0); }),
        sampled("N <= 5, K <= 3, weights of up to 43 bits", profile.cases(6),
                [] { return draw_series_game(40); })},
       check_series_values}};
}

}  // namespace shapcert::claims
