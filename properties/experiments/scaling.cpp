#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "base/errors.hpp"
#include "base/random.hpp"
#include "properties/experiments/checks.hpp"
#include "properties/experiments/columns.hpp"
#include "properties/experiments/experiment.hpp"
#include "solve/solve.hpp"

namespace shapcert::experiments {
namespace {

/// Weights are 1..heaviest, and targets -reach..reach.
struct Lattice {
  ScalingPlot::Lattice kind;
  const char* name;
  std::size_t heaviest;
  long reach;
};
constexpr std::array<Lattice, 3> lattices{{{ScalingPlot::Lattice::coarse, "coarse", 2, 2},
                                           {ScalingPlot::Lattice::medium, "medium", 4, 5},
                                           {ScalingPlot::Lattice::fine, "fine", 8, 10}}};
constexpr std::array<std::size_t, 4> window_sizes{1, 3, 5, 10};
// The others are held against the first.
constexpr std::array<std::string_view, 4> timed_engines{"moments", "counting", "sweep", "exp-sum"};

/// The paper's figures for counting.
struct PrintedTiming {
  std::size_t k;
  double exponent;
  double seconds;  ///< At its largest N.
};
constexpr std::array<PrintedTiming, 2> printed_timings{{{1, 2.45, 4.90}, {3, 2.55, 241.6}}};
constexpr std::size_t largest_printed_n = 1000;

struct Timing {
  std::string engine;
  std::string lattice;
  std::size_t k;
  std::size_t n;
  double seconds;
  std::size_t checks;
  std::size_t failures;

  void fields(const auto& visit) {
    visit("engine", engine);
    visit("lattice", lattice);
    visit("k", k);
    visit("n", n);
    visit("seconds", seconds);
    visit("checks", checks);
    visit("failures", failures);
  }
};

using Timings = std::vector<Timing>;

games::Game lattice_game(const Lattice& lattice, std::size_t n, std::size_t k, Random random) {
  Values weights;
  Values targets;
  for (std::size_t r = 0; r < n; ++r) {
    weights.emplace_back(1 + random.below(lattice.heaviest));
    targets.emplace_back(static_cast<long>(random.below(2 * lattice.reach + 1)) - lattice.reach);
  }
  return games::regression(std::move(weights), std::move(targets), k, 1);
}

/// Processor time, which other jobs on the machine disturb less than the wall clock.
double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

struct Timed {
  algorithms::Solution solution;
  double seconds = INFINITY;
};

/// The best of three runs, or of one that takes a tenth of a second. Empty if it is refused.
std::optional<Timed> time_engine(const games::Game& game, std::string_view engine, double steps) {
  algorithms::Request request;
  if (engine == "exp-sum") request.epsilon = fraction(1, 10'000'000);
  if (engine == "counting" || engine == "sweep") request.budget.steps = steps;
  Timed timed;
  for (int run = 0; run < 3 && (run == 0 || timed.seconds < 0.1); ++run) {
    const double start = thread_seconds();
    try {
      timed.solution = reference::solve(game, request, engine);
    } catch (const LimitError&) {
      return std::nullopt;
    }
    timed.seconds = std::min(timed.seconds, thread_seconds() - start);
  }
  return timed;
}

Timings time_engines(const games::Game& game, const Lattice& lattice, double steps) {
  Timings records;
  std::optional<algorithms::Solution> first;
  for (const auto engine : timed_engines) {
    auto timed = time_engine(game, engine, steps);
    if (!timed) continue;
    records.push_back(
        {.engine = std::string(engine),
         .lattice = lattice.name,
         .k = game.k,
         .n = game.size(),
         .seconds = timed->seconds,
         .checks = first ? game.size() : 0,
         .failures = first ? check_distances(*first, timed->solution, 0).violated : 0});
    if (!first) first = std::move(timed->solution);
  }
  return records;
}

std::vector<Unit> scaling_units(const Settings& settings, const Tables& /*tables*/) {
  std::vector<Unit> units;
  for (const auto& lattice : lattices) {
    for (const std::size_t k : window_sizes) {
      for (const std::size_t n : settings.sizes) {
        const auto name = fmt::format("{}/K={}/N={}", lattice.name, k, n);
        units.push_back({fmt::format("{}/steps={:g}", name, settings.timing_steps),
                         [&settings, &lattice, k, n, name] {
                           const auto game = lattice_game(lattice, n, k, {settings.seed, name});
                           return to_rows(time_engines(game, lattice, settings.timing_steps));
                         }});
      }
    }
  }
  return units;
}

Timings trace_of(Timings records, std::string_view engine, const Lattice& lattice, std::size_t k) {
  std::erase_if(records, [&](const Timing& timing) {
    return timing.engine != engine || timing.lattice != lattice.name || timing.k != k;
  });
  return records;
}

std::optional<double> exponent_of(const Timings& trace) {
  if (trace.size() < 3) return std::nullopt;
  return growth_exponent(column(trace, &Timing::n), column(trace, &Timing::seconds));
}

std::vector<Comparison> scaling_comparisons(const Timings& records) {
  std::vector<Comparison> comparisons;
  for (const auto& printed : printed_timings) {
    for (const auto& lattice : lattices) {
      Timings trace = trace_of(records, "counting", lattice, printed.k);
      std::erase_if(trace, [](const Timing& timing) { return timing.n > largest_printed_n; });
      const Timings last = where(trace, &Timing::n, largest_printed_n);
      const auto what = fmt::format("counting, K = {}, {} lattice", printed.k, lattice.name);
      comparisons.push_back({what + ": exponent of N", exponent_of(trace), printed.exponent});
      comparisons.push_back({what + ": seconds at N = 1,000",
                             last.empty() ? Entry() : Entry(last[0].seconds), printed.seconds});
    }
  }
  return comparisons;
}

Rows reach_of_engines(const Timings& records) {
  Rows reach;
  for (const auto engine : timed_engines) {
    for (const auto& lattice : lattices) {
      for (const std::size_t k : window_sizes) {
        const Timings trace = trace_of(records, engine, lattice, k);
        if (trace.empty()) continue;
        const Timing& last = trace.back();
        reach.push_back({{"engine", last.engine},
                         {"lattice", last.lattice},
                         {"k", k},
                         {"largest_n", last.n},
                         {"seconds", last.seconds},
                         {"exponent", exponent_of(trace)}});
      }
    }
  }
  return reach;
}

ScalingPlot::Panel engine_panel(const Timings& records, const std::string& engine) {
  ScalingPlot::Panel panel{engine};
  for (const std::size_t k : window_sizes) {
    for (const auto& lattice : {lattices[0], lattices[2], lattices[1]}) {  // The last is on top.
      ScalingPlot::Trace trace{lattice.kind, {}};
      for (const auto& timing : trace_of(records, engine, lattice, k)) {
        trace.points.push_back({k, timing.n, timing.seconds});
      }
      if (!trace.points.empty()) panel.traces.push_back(std::move(trace));
    }
  }
  return panel;
}

ScalingPlot scaling_plot(const Timings& records) {
  ScalingPlot plot;
  for (const char* engine : {"counting", "sweep", "moments", "exp-sum"}) {
    plot.panels.push_back(engine_panel(records, engine));
  }
  for (const auto& printed : printed_timings) {
    plot.panels.front().printed.push_back({printed.k, largest_printed_n, printed.seconds});
  }
  return plot;
}

Summary summarize_scaling(const Settings& settings, const Rows& rows) {
  const auto records = from_rows<Timing>(rows);
  return {.method = fmt::format(
              "Processor seconds for all values of one game with squared loss, for N = {} to {}. "
              "Weights and targets are 1..2 and -2..2 (coarse), 1..4 and -5..5 (medium), 1..8 and "
              "-10..10 (fine); the paper does not state its lattice. counting and sweep stop at "
              "an estimated {:g} steps, and a dash marks what they did not reach; exp-sum "
              "certifies to 1e-7. Each value is checked against that of moments.",
              settings.sizes.front(), settings.sizes.back(), settings.timing_steps),
          .checks = Checks{total(records, &Timing::checks), total(records, &Timing::failures)},
          .comparisons = scaling_comparisons(records),
          .tables = {{"reach", reach_of_engines(records)}},
          .plot = scaling_plot(records)};
}

}  // namespace

Experiment scaling_experiment() {
  return {"e1", "Scaling", {}, false, true, scaling_units, summarize_scaling};
}

}  // namespace shapcert::experiments
