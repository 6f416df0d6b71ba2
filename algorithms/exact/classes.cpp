#include "algorithms/exact/classes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "algorithms/core/losses.hpp"
#include "algorithms/core/lowest_terms.hpp"
#include "algorithms/core/multiples.hpp"
#include "algorithms/exact/additive_plan.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using games::Label;

/// Coefficients of z^0..z^K, where z counts a subset's members; or a linear form on those.
using Series = std::vector<Integer>;
/// A series for each weight from 0 to P.
using ByWeight = std::vector<Series>;

void subtract_product(Integer& total, const Integer& a, const Integer& b) {
  mpz_submul(total.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

/// For a factor with the constant term 1, as are the divisors below.
void multiply_series(Series& series, const Series& factor) {
  for (std::size_t s = series.size(); s-- > 0;) {
    for (std::size_t j = 1; j <= s; ++j) add_product(series[s], factor[j], series[s - j]);
  }
}

void divide_series(Series& series, const Series& divisor) {
  for (std::size_t s = 0; s < series.size(); ++s) {
    for (std::size_t j = 1; j <= s; ++j) subtract_product(series[s], divisor[j], series[s - j]);
  }
}

/// The form that divides its argument first.
void divide_form(Series& form, const Series& divisor) {
  for (std::size_t s = form.size(); s-- > 0;) {
    for (std::size_t j = 1; s + j < form.size(); ++j)
      subtract_product(form[s], divisor[j], form[s + j]);
  }
}

/// Once the query's class weighs A in a window, the rivals are independent: each must stay below A.
class ClassPasses {
 public:
  ClassPasses(const Game& game, std::size_t k) : game_(game), k_(k) {
    for (const auto& weight : as_multiples(game.weights).counts)
      weights_.push_back(weight.get_ui());
    blank_.assign(k * *std::max_element(weights_.begin(), weights_.end()) + 1, Series(k + 1));
    beaten_ = rivals_ = with_own_ = without_own_ = blank_;
    for (auto& product : rivals_) product[0] = 1;
    tables_of(game.query_label);
    for (std::size_t r = 0; r < game.size(); ++r) add_member(r);
    for (const auto& entry : classes_) {
      if (entry.first != game.query_label) update_rivals(entry.first, multiply_series);
    }
  }

  Values run(const WindowCoefficients& coefficients) && {
    const Rational empty = coefficients.out_short[0] * empty_utility(game_);
    const Integer unit = lcm(coefficients.common_denominator(), empty.get_den());
    const auto whole = [&](const Rational& x) { return numerator_over(x, unit); };
    // Summation by parts turns both(K, h) for the windows that close at h into a form on all
    // of 1..r.
    Series form(k_ + 1);
    for (std::size_t s = 1; s < k_; ++s) form[s] = whole(coefficients.both_short[s]);
    Integer outside = whole(empty);
    Integer later_both;
    Integer later_out;
    Values values(game_.size());
    for (std::size_t r = game_.size(); r-- > 0;) {
      stop_if_cancelled();
      const Integer both = whole(coefficients.both_full[r + 1]);
      form[k_] = both - std::exchange(later_both, both);
      const Series winning = add_rank(form);
      if (r + 1 == game_.size()) {
        for (std::size_t s = 1; s < k_; ++s)
          add_product(outside, whole(coefficients.out_short[s]), winning[s]);
        form.assign(k_ + 1, 0);
      } else {
        subtract_product(outside, later_out, winning[k_]);
        values[r + 1].get_num() -= outside;
      }
      later_out = whole(coefficients.out_full[r + 1]);
      add_product(outside, later_out, winning[k_]);
      values[r].get_num() = remove_member(r);
    }
    values[0].get_num() -= outside;
    divide_all(values, unit);
    return values;
  }

 private:
  struct Tables {
    ByWeight subsets;   // Of the class's members so far.
    ByWeight gradient;  // Of the later ranks' forms, by those counts.
    ByWeight seen;      // The shared sums, as they were at its last member.
  };

  Tables& tables_of(Label label) {
    const auto [entry, is_new] = classes_.try_emplace(label);
    if (is_new) {
      entry->second = {blank_, blank_, blank_};
      entry->second.subsets[0][0] = 1;
    }
    return entry->second;
  }

  void add_member(std::size_t r) {
    stop_if_cancelled();
    ByWeight& subsets = tables_of(game_.labels[r]).subsets;
    for (std::size_t x = subsets.size(); x-- > weights_[r];) {
      for (std::size_t s = 1; s <= k_; ++s) subsets[x][s] += subsets[x - weights_[r]][s - 1];
    }
  }

  /// The least lead by which the query's class beats this rival.
  [[nodiscard]] std::size_t margin_over(Label rival) const {
    return beats(0, game_.query_label, rival) ? 0 : 1;
  }

  /// Leaves in beaten_ the rival's subsets that each A beats, and applies them to the product.
  void update_rivals(Label rival, void (*apply)(Series&, const Series&)) {
    const ByWeight& subsets = tables_of(rival).subsets;
    const std::size_t margin = margin_over(rival);
    beaten_[0][0] = 1 - margin;
    for (std::size_t a = 1; a < beaten_.size(); ++a) {
      for (std::size_t s = 0; s <= k_; ++s)
        beaten_[a][s] = beaten_[a - 1][s] + subsets[a - margin][s];
      apply(rivals_[a], beaten_[a]);
    }
  }

  /// Adds this rank's form to the shared sums, and returns the winning subsets by size.
  Series add_rank(const Series& form) {
    const ByWeight& own = tables_of(game_.query_label).subsets;
    Series winning(k_ + 1);
    Series wins(k_ + 1);
    for (std::size_t a = 1; a < own.size(); ++a) {
      wins = own[a];
      multiply_series(wins, rivals_[a]);
      for (std::size_t s = 1; s <= k_; ++s) {
        winning[s] += wins[s];
        for (std::size_t j = 0; j <= s && form[s] != 0; ++j) {
          add_product(with_own_[a][j], form[s], wins[s - j]);
          add_product(without_own_[a][j], form[s], rivals_[a][s - j]);
        }
      }
    }
    return winning;
  }

  /// Its class's factor has been the same since its last member, so the ranks between come at once.
  void catch_up(Label label, Tables& tables) {
    const bool is_own = label == game_.query_label;
    const ByWeight& shared = is_own ? without_own_ : with_own_;
    Series gain(k_ + 1);
    Series heavier(k_ + 1);
    for (std::size_t a = shared.size(); a-- > 1;) {
      for (std::size_t s = 0; s <= k_; ++s) gain[s] = shared[a][s] - tables.seen[a][s];
      tables.seen[a] = shared[a];
      if (!is_own) divide_form(gain, beaten_[a]);
      Series& gradient = tables.gradient[is_own ? a : a - margin_over(label)];
      for (std::size_t s = 1; s <= k_; ++s) gradient[s] += is_own ? gain[s] : heavier[s] += gain[s];
    }
  }

  /// Takes point r out of its class, and returns its Inside.
  Integer remove_member(std::size_t r) {
    const Label label = game_.labels[r];
    Tables& tables = tables_of(label);
    if (!game_.agrees(r)) update_rivals(label, divide_series);
    catch_up(label, tables);
    Integer inside;
    for (std::size_t x = 0, y = weights_[r]; y < blank_.size(); ++x, ++y) {
      for (std::size_t s = 0; s < k_; ++s) {
        tables.subsets[y][s + 1] -= tables.subsets[x][s];
        add_product(inside, tables.subsets[x][s], tables.gradient[y][s + 1]);
        tables.gradient[x][s] += tables.gradient[y][s + 1];
      }
    }
    if (!game_.agrees(r)) update_rivals(label, multiply_series);
    return inside;
  }

  const Game& game_;
  std::size_t k_;
  std::vector<std::size_t> weights_;
  ByWeight blank_;
  std::map<Label, Tables> classes_;
  ByWeight beaten_;
  ByWeight rivals_;  // By A: the subsets of all rivals that it beats.
  // The forms of the ranks so far on z^j times the winning subsets, and times their rivals alone.
  ByWeight with_own_;
  ByWeight without_own_;
};

Cost classes_cost(const Game& game, double bits) {
  const auto n = static_cast<double>(game.size());
  const auto k = static_cast<double>(std::min(game.k, game.size()));
  const auto weights = as_multiples(game.weights).counts;
  const double cells =
      (k * std::min(1e100, to_double(*std::max_element(weights.begin(), weights.end()))) + 1) *
      (k + 1);
  const double count_bits = std::min(n, k * std::log2(n + 1));
  const double tables = std::min(n + 1, static_cast<double>(game.classes)) + 2;
  Cost cost = fractions_cost(n, bits);
  cost.steps += n * cells *
                (k * (30 + 1.5 * product_steps(count_bits, count_bits)) +
                 (8 + k / 2) * (10 + product_steps(bits, count_bits)));
  cost.bytes += tables * cells * (2 * integer_bytes(bits + count_bits) + integer_bytes(count_bits));
  return cost;
}

Plan plan_classes(const Game& game, const Request& request) {
  const std::size_t n = game.size();
  const std::size_t k = std::min(game.k, n);
  const Cost exact = classes_cost(game, common_coefficient_bits(request.value, n));
  const Rational error =
      request.epsilon && exact.steps >= negligible_steps ? grid_error(request) : Rational(0);
  const Integer grid = coefficient_grid(n, k, 1, error);
  Cost cost = grid == 0 ? exact : classes_cost(game, static_cast<double>(bit_length(grid)));
  cost += coefficient_cost(request.value, n, k, grid != 0);
  return {cost, [&game, value = request.value, k, grid, error] {
            Values values = classes(game, window_coefficients(value, game.size(), k, grid));
            return Solution::within(std::move(values), error);
          }};
}

}  // namespace

Values classes(const Game& game, const WindowCoefficients& coefficients) {
  return ClassPasses(game, coefficients.both_short.size()).run(coefficients);
}

Engine classes_engine() {
  const auto serves = [](const Outline& outline, const Request& request) {
    return is_semivalue(outline, request) && outline.rules.has_loss() &&
           definition_of(outline.rules.loss).by_leads && !outline.has_ties;
  };
  return {"classes", "semivalues for hard loss", serves, plan_classes, Turn::general};
}

}  // namespace shapcert::algorithms
