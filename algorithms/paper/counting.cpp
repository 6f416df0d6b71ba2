#include "algorithms/paper/counting.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include <memory>
#include "algorithms/core/state_index.hpp"
#include "algorithms/core/states.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

/// cnt[s](state): how many s-subsets of the points added so far have each state, for s < K.
template <class Key>
class Knapsack {
 public:
  explicit Knapsack(std::size_t k) : layers_(k) { layers_[0].at_sum(0, 0) = 1; }

  const StateCounts<Key>& operator[](std::size_t size) const { return layers_[size]; }

  void add_point(const Key& step) {
    stop_if_cancelled();
    for (std::size_t s = layers_.size() - 1; s > 0; --s) {
      const auto& fewer = layers_[s - 1];
      for (std::size_t x = 0; x < fewer.counts.size(); ++x) {
        layers_[s].at_sum(fewer.states.key(x), step) += fewer.counts[x];
      }
    }
  }

 private:
  std::vector<StateCounts<Key>> layers_;
};

/// The coefficient of each window state in one point's value. Fractions wait until the read-out,
/// and each state's utility is evaluated once for all points.
template <class Key>
class Ledger {
 public:
  Ledger(const AdditiveGame& game, const StateCode& code)
      : game_(game), code_(code), coefficients_(game.k + 1), utilities_(game.k + 1) {}

  Integer& coefficient(std::size_t size, const Key& state, const Key& step) {
    return coefficients_[size].at_sum(state, step);
  }

  /// The sum of coefficient times utility. It clears the coefficients.
  Rational read_out() {
    for (std::size_t size = 0; size <= game_.k; ++size) {
      auto& counts = coefficients_[size].counts;
      for (std::size_t x = 0; x < counts.size(); ++x) {
        if (x == utilities_[size].size()) learn_utility(size, x);
        const auto& utility = utilities_[size][x];
        add_product(*utility.total, counts[x], utility.numerator);
        counts[x] = 0;
      }
    }
    FractionSum value;
    for (auto& total : totals_by_denominator_) {
      stop_if_cancelled();
      if (total.second != 0) value.add(fraction(std::exchange(total.second, 0), total.first));
    }
    return value.total();
  }

 private:
  struct Utility {
    Integer numerator;
    Integer* total;
  };

  void learn_utility(std::size_t size, std::size_t x) {
    const Rational u =
        size == 0 ? game_.empty_utility
                  : game_.utility(size, code_.decode(size, coefficients_[size].states.key(x)));
    utilities_[size].push_back({u.get_num(), &totals_by_denominator_[u.get_den()]});
  }

  const AdditiveGame& game_;
  const StateCode& code_;
  std::vector<StateCounts<Key>> coefficients_;
  std::vector<std::vector<Utility>> utilities_;
  std::map<Integer, Integer> totals_by_denominator_;
};

template <class Key>
class Counting {
 public:
  Counting(const AdditiveGame& game, const CountingWeights& weights, const StateCode& code,
           const std::vector<Key>& steps)
      : n_(game.n), k_(game.k), weights_(weights), steps_(steps), ledger_(game, code) {}

  Values run(Branch branch) {
    Values values;
    Knapsack<Key> closer(k_);
    for (std::size_t i = 0; i < n_; ++i) {
      if (branch != Branch::drop) add_no_drop(i, closer);
      if (branch != Branch::no_drop && k_ < n_) add_drop(i, closer);
      values.push_back(ledger_.read_out() / weights_.denominator);
      closer.add_point(steps_[i]);
    }
    return values;
  }

 private:
  /// Equation (21). `others` arrives holding the points closer than i.
  void add_no_drop(std::size_t i, Knapsack<Key> others) {
    for (std::size_t r = i + 1; r < n_; ++r) others.add_point(steps_[r]);
    for (std::size_t s = 0; s < k_; ++s) {
      for (std::size_t x = 0; x < others[s].counts.size(); ++x) {
        term_ = weights_.by_size[s] * others[s].counts[x];
        ledger_.coefficient(s + 1, others[s].states.key(x), steps_[i]) += term_;
        ledger_.coefficient(s, others[s].states.key(x), 0) -= term_;
      }
    }
  }

  /// Equation (29). The term u(x + v_i) is the same for every boundary, so it is gathered first.
  void add_drop(std::size_t i, const Knapsack<Key>& closer) {
    Knapsack<Key> between(k_);
    StateCounts<Key> shared;
    std::vector<Integer> entering;
    for (std::size_t e = i + 1; e < n_; ++e) {
      for (std::size_t a = 0; a < k_; ++a) convolve(closer[a], between[k_ - 1 - a], shared);
      entering.resize(shared.counts.size());
      for (std::size_t x = 0; x < entering.size(); ++x) {
        term_ = weights_.tail[n_ - 1 - e] * shared.counts[x];
        entering[x] += term_;
        ledger_.coefficient(k_, shared.states.key(x), steps_[e]) -= term_;
        shared.counts[x] = 0;
      }
      between.add_point(steps_[e]);
    }
    for (std::size_t x = 0; x < entering.size(); ++x) {
      ledger_.coefficient(k_, shared.states.key(x), steps_[i]) += entering[x];
    }
  }

  static void convolve(const StateCounts<Key>& left, const StateCounts<Key>& right,
                       StateCounts<Key>& total) {
    for (std::size_t x = 0; x < left.counts.size(); ++x) {
      for (std::size_t y = 0; y < right.counts.size(); ++y) {
        add_product(total.at_sum(left.states.key(x), right.states.key(y)), left.counts[x],
                    right.counts[y]);
      }
    }
  }

  std::size_t n_;
  std::size_t k_;
  const CountingWeights& weights_;
  const std::vector<Key>& steps_;
  Ledger<Key> ledger_;
  Integer term_;
};

}  // namespace

CountingWeights counting_weights(std::size_t n, std::size_t k) {
  CountingWeights weights{1, {}, std::vector<Integer>(n)};
  for (std::size_t j = 2; j <= n; ++j) weights.denominator = lcm(weights.denominator, Integer(j));
  // c_N(s) = 1 / (N C(N-1, s)), and lcm(1..N) is a multiple of each such denominator.
  Integer weight = weights.denominator / n;
  for (std::size_t s = 0; s < n; ++s) {
    weights.by_size.push_back(weight);
    if (s + 1 < n) weight = weight * (s + 1) / (n - 1 - s);
  }
  std::vector<Integer> pascal_row;
  for (std::size_t g = 0; g < n; ++g) {
    stop_if_cancelled();
    pascal_row.emplace_back(1);
    for (std::size_t j = g; j > 1; --j) pascal_row[j - 1] += pascal_row[j - 2];
    for (std::size_t j = 0; j <= g && k + j < n; ++j) {
      add_product(weights.tail[g], pascal_row[j], weights.by_size[k + j]);
    }
  }
  return weights;
}

Values counting(const AdditiveGame& game, const CountingWeights& weights, Branch branch) {
  const StateCode code(game);
  return code.with_keys(
      [&](const auto& steps) { return Counting(game, weights, code, steps).run(branch); });
}

Values counting(const AdditiveGame& game) {
  return counting(game, counting_weights(game.n, game.k));
}

Cost counting_cost(const AdditiveGame& game) {
  const auto sizes = layer_sizes(game);
  const Cost key = key_cost(game);
  const auto n = static_cast<double>(game.n);
  const double states = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  const double boundaries = n * n / 2;
  double pairs = 0;
  for (std::size_t a = 0; a < game.k; ++a) pairs += sizes[a] * sizes[game.k - 1 - a];
  pairs = std::min(pairs, binomial_estimate(n, static_cast<double>(game.k) - 1));
  const double knapsack = states - sizes[game.k] - sizes[game.k - 1];
  const double weight_bits = 1.45 * n;
  const double value_bits = weight_bits + game.common_bits;

  Cost cost = fractions_cost(n, value_bits);
  cost.steps *= 1 + std::log2(states) / 4;
  cost.steps += boundaries * ((pairs + 2 * knapsack) * (key.steps + 8) +
                              sizes[game.k - 1] * 2 * product_steps(weight_bits, 64) +
                              product_steps(weight_bits, n) / 2) +
                n * states * 100;
  cost.bytes += states * (4 * key.bytes + 4 * integer_bytes(weight_bits + game.utility_bits)) +
                3 * n * integer_bytes(weight_bits);
  return cost;
}

Engine counting_engine() {
  const auto serves = [](const Outline& outline, const Request& request) {
    return request.value.is_shapley() && outline.rules.has_loss() &&
           !outline.rules.is_logarithmic() && !outline.has_ties;
  };
  const auto plan = [](const games::Game& game, const Request& /*request*/) -> Plan {
    auto state = std::make_shared<const AdditiveGame>(printed_state(game));
    return {counting_cost(*state), [state] { return Solution::exact(counting(*state)); }};
  };
  // It is under test, and never the cheapest.
  return {"counting", "Shapley values of the regression and soft-label games, but not of log loss",
          serves, plan, Turn::never};
}

}  // namespace shapcert::algorithms
