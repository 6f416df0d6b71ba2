#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "benchmarks/targets.hpp"
#include "solve/solve.hpp"

namespace shapcert::benchmarks {
namespace {

using games::Game;
using games::Loss;

/// Weights 1..8, and targets -10..10 or labels.
Game lattice_game(std::size_t n, std::size_t k, Loss loss, std::size_t classes = 2) {
  std::mt19937_64 random(n);
  Values weights;
  Values targets;
  std::vector<games::Label> labels;
  for (std::size_t r = 0; r < n; ++r) {
    weights.emplace_back(1 + random() % 8);
    targets.emplace_back(static_cast<long>(random() % 21) - 10);
    labels.push_back(static_cast<games::Label>(random() % classes));
  }
  if (kind_of(loss) == games::Kind::soft_label)
    return games::soft_label(weights, labels, k, classes, 0, loss);
  return games::regression(weights, targets, k, 1, 0, loss);
}

std::vector<double> uniform_doubles(std::size_t n, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<double> numbers(n);
  for (auto& x : numbers) x = std::generate_canonical<double, 53>(random);
  return numbers;
}

/// They span e^5, and fall with rank as a kernel's do.
std::vector<double> falling_weights(std::size_t n) {
  auto weights = uniform_doubles(n, 1);
  std::ranges::sort(weights);
  for (double& x : weights) x = std::exp(-5 * x);
  return weights;
}

/// With targets in [-1, 1].
Game continuous_game(std::size_t n, std::size_t k, Loss loss) {
  Values weights;
  Values targets;
  weights.reserve(n);
  targets.reserve(n);
  for (const double x : falling_weights(n)) weights.emplace_back(x);
  for (const double x : uniform_doubles(n, 2)) targets.emplace_back(2 * x - 1);
  return games::regression(std::move(weights), std::move(targets), k, Rational(1, 4), 0, loss);
}

/// The same as an instance file, with every double in full.
std::string continuous_instance(std::size_t n, std::size_t k) {
  const auto weights = falling_weights(n);
  auto targets = uniform_doubles(n, 2);
  for (double& x : targets) x = 2 * x - 1;
  return fmt::format(R"({{"game": "regression", "k": {}, "loss": "squared", "weights": [{}],
                          "targets": [{}], "query_target": 0.25, "default": 0}})",
                     k, fmt::join(weights, ","), fmt::join(targets, ","));
}

/// The same weights, with labels.
Game continuous_labels(std::size_t n, Loss loss, std::size_t classes) {
  Game game = lattice_game(n, 5, loss, classes);
  game.weights = continuous_game(n, 5, Loss::squared).weights;
  return game;
}

Game in_groups(Game game, std::size_t groups) {
  std::mt19937_64 random(groups);
  for (std::size_t r = 0; r < game.size(); ++r)
    game.groups.push_back(static_cast<long>(random() % groups));
  return game;
}

Game majority_game(std::size_t n, std::size_t groups) {
  const auto labels = lattice_game(n, 5, Loss::brier).labels;
  return in_groups(games::unweighted(games::Kind::majority, labels, 5, 1, {100, -500, 0}), groups);
}

std::string solving(const std::string& name, const std::function<Game()>& make,
                    const algorithms::Request& request, const std::string& engine) {
  return timing(name, [=]() -> Work {
    return
        [=, game = make()] { benchmark::DoNotOptimize(reference::solve(game, request, engine)); };
  });
}

std::string exact(const std::string& engine, std::size_t n, std::size_t k, Loss loss,
                  std::size_t classes = 2) {
  const auto of_classes =
      kind_of(loss) == games::Kind::soft_label ? fmt::format("/C={}", classes) : "";
  return solving(
      fmt::format("{}/{}/N={}/K={}{}", engine, name_of(loss), n, k, of_classes),
      [=] { return lattice_game(n, k, loss, classes); }, {}, engine);
}

std::string certified(const std::string& engine, std::size_t n, std::size_t k, Loss loss,
                      const char* epsilon) {
  return solving(
      fmt::format("{}/{}/N={}/K={}/{}", engine, name_of(loss), n, k, epsilon),
      [=] { return continuous_game(n, k, loss); }, {.epsilon = parse_number(epsilon)}, engine);
}

void declare_exact() {
  target("counting over moments: squared, N = 200, K = 3", exact("counting", 200, 3, Loss::squared),
         exact("moments", 200, 3, Loss::squared), Bound::at_least, 2000);
  target("counting over sweep: absolute, N = 200, K = 3", exact("counting", 200, 3, Loss::absolute),
         exact("sweep", 200, 3, Loss::absolute), Bound::at_least, 50);
  const auto large = exact("moments", 10'000, 10, Loss::squared);
  target("exact, K = 10: N = 10,000 over 1,000", large, exact("moments", 1000, 10, Loss::squared),
         Bound::at_most, 150);
  memory_target("MB, exact, N = 10,000, K = 10", large, 500);
  target("exact Brier, N = 1,000, K = 5: 100 classes over 10",
         exact("moments", 1000, 5, Loss::brier, 100), exact("moments", 1000, 5, Loss::brier, 10),
         Bound::at_most, 12);
  target("exact accuracy, N = 1,000, K = 5: 100 classes over 10",
         exact("classes", 1000, 5, Loss::hard, 100), exact("classes", 1000, 5, Loss::hard, 10),
         Bound::at_most, 2);
}

void declare_certified() {
  const auto sorting = timing("std::sort/N=1000000", []() -> Work {
    return [numbers = uniform_doubles(1'000'000, 3)] {
      auto copy = numbers;
      std::sort(copy.begin(), copy.end());
      benchmark::DoNotOptimize(copy);
    };
  });
  const auto million = certified("exp-sum", 1'000'000, 10, Loss::squared, "1e-7");
  target("certified to 1e-7, N = 1,000,000, K = 10, over std::sort", million, sorting,
         Bound::at_most, 3);
  // No blocks form.
  solving(
      "exp-sum/squared/N=1000000/K=10/1e-7/shuffled",
      [] {
        Game game = continuous_game(1'000'000, 10, Loss::squared);
        std::ranges::shuffle(game.weights, std::mt19937_64(1));
        return game;
      },
      {.epsilon = parse_number("1e-7")}, "exp-sum");
  const auto from_text = timing("exp-sum/squared/N=1000000/K=10/1e-7/JSON", []() -> Work {
    return [] {
      benchmark::DoNotOptimize(reference::solve_instance(continuous_instance(1'000'000, 10),
                                                         {.epsilon = parse_number("1e-7")}));
    };
  });
  memory_target("MB, certified, N = 1,000,000, K = 10, from JSON", from_text, 200);
  target("certified: N = 1,000,000 over 100,000", million,
         certified("exp-sum", 100'000, 10, Loss::squared, "1e-7"), Bound::at_most, 11);
  target("certified, N = 10,000: 1e-9 over 1e-4",
         certified("exp-sum", 10'000, 10, Loss::squared, "1e-9"),
         certified("exp-sum", 10'000, 10, Loss::squared, "1e-4"), Bound::at_most, 4);
  certified("windows", 2000, 3, Loss::absolute, "1e-7");
}

void declare_dividends() {
  const algorithms::Request owen{.value = {games::ValueKind::Name::owen}};
  for (const std::size_t n : {1000, 10'000, 20'000}) {
    solving(
        fmt::format("majority/shapley/N={}/K=5", n), [=] { return majority_game(n, 1); }, {},
        "closed-form");
  }
  for (const auto& [n, groups] :
       {std::pair{200, 20}, {2000, 20}, {20'000, 20}, {2000, 40}, {2000, 80}}) {
    solving(
        fmt::format("majority/owen/N={}/K=5/groups={}", n, groups),
        [n = n, groups = groups] { return majority_game(n, groups); }, owen, "closed-form");
  }
}

void declare_providers() {
  constexpr std::size_t n = 20'000;
  const games::ValueKind owen{games::ValueKind::Name::owen};
  const auto shapley = certified("exp-sum", n, 5, Loss::squared, "1e-9");
  for (const auto& [groups, most] : {std::pair{100, 30}, {1000, 300}}) {
    const auto work = solving(
        fmt::format("providers/squared/groups={}", groups),
        [groups = groups] { return in_groups(continuous_game(n, 5, Loss::squared), groups); },
        {owen, parse_number("1e-9")}, "auto");
    target(fmt::format("certified Owen over Shapley, {} providers", groups), work, shapley,
           Bound::at_most, most);
    memory_target(fmt::format("MB, certified Owen, {} providers", groups), work, 1000);
  }
  const auto majority = [&](const char* engine) {
    return solving(
        fmt::format("providers/majority/{}", engine), [] { return majority_game(n, 1000); }, {owen},
        engine);
  };
  const auto chosen = majority("auto");
  target("majority Owen, 1,000 providers: Bax's formula over auto", majority("closed-form"), chosen,
         Bound::at_least, 20);
  memory_target("MB, majority Owen, 1,000 providers", chosen, 1000);
}

void declare_classes() {
  const auto with = [](Loss loss, std::size_t classes) {
    return solving(
        fmt::format("labels/{}/C={}", name_of(loss), classes),
        [=] { return continuous_labels(20'000, loss, classes); }, {.epsilon = parse_number("1e-9")},
        "exp-sum");
  };
  const auto two = with(Loss::brier, 2);
  const auto thousand = with(Loss::brier, 1000);
  const auto log = with(Loss::log, 2);
  target("certified Brier: 1,000 classes over 2", thousand, two, Bound::at_most, 8);
  target("certified log loss over Brier, 2 classes", log, two, Bound::at_most, 3);
  memory_target("MB, certified Brier, 1,000 classes", thousand, 1000);
  memory_target("MB, certified log loss", log, 1000);
}

const Declaration provider_targets(declare_providers);
const Declaration class_targets(declare_classes);
const Declaration exact_targets(declare_exact);
const Declaration certified_targets(declare_certified);
const Declaration dividend_timings(declare_dividends);

}  // namespace
}  // namespace shapcert::benchmarks
