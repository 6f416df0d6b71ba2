#include "algorithms/core/mean_walk.hpp"
#include "algorithms/exp_sum/class_pairs.hpp"
#include "algorithms/exp_sum/kernel/passes-inl.hpp"
#include "algorithms/exp_sum/kernel/within_blocks-inl.hpp"
#include "algorithms/exp_sum/many_classes.hpp"
#include "algorithms/exp_sum/owen_cells.hpp"
#include "algorithms/owen/passes.hpp"
#include "properties/claims/engines/counted.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using counting::Counted;
using Counts = std::vector<Counted>;
namespace passes = algorithms::HWY_NAMESPACE;

/// What no count along a path can show: z inside the exponential (19), dropped points, and
/// printing.
constexpr long argued_roundings = 21;

struct CountedMeans {
  Counts both_full, out_full, both_short, out_short;
};

struct CountedJob {
  using Product = counting::Product;

  algorithms::Steps<Counted> steps;
  std::size_t directions;
  Counts weights = {}, residuals = {}, block_cells = {};
  std::vector<algorithms::LevelPoints<Counted>> levels = {};
  CountedMeans coefficients;
  std::array<Counted, algorithms::node_lanes> nodes = {};
  std::array<Counted, 14> taylor = {};
  Counted first_weight = 1;
  std::array<Counted, algorithms::node_lanes> node_weights = {};
};

struct CountedSums {
  Counts inside, outside_gain;
  std::vector<algorithms::LevelSums<Counted>> levels = {};
  Counts block_gradients = {};
};

struct CountedBlockJob {
  const algorithms::BlockPlan& plan;
  Counts weights;
  std::vector<Counts> values;
  Counts heavy;
  const CountedMeans& coefficients;
};

/// What a pass is counted on.
struct Pass {
  games::TiedLevels ties = {};
  std::size_t groups = 1;
  bool two_weights = false;  ///< As a logarithm has.
  algorithms::BlockPlan plan = {};
  std::size_t directions = 1;
};

/// A term has one coefficient, so taking `per_rank` H from it takes that from the term's count.
CountedMeans means_less_allowance(const Size& size, const games::ValueKind& value, long per_rank) {
  CountedMeans means{Counts(size.n + 1), Counts(size.n + 1), Counts(size.k), Counts(size.k)};
  // Conversion cuts toward zero, which is worth two roundings.
  algorithms::fill_mean_coefficients<Counted, counting::Product>(
      means, value, [](const Rational& x) {
        return x.get_den() == 1 ? Counted(to_double(x)) : Counted::after(2);
      });
  const auto allow = [&](Counted& coefficient, std::size_t horizon) {
    if (coefficient.is_zero()) return;
    require_at_most(coefficient.roundings, 16 * (horizon + size.k), "a coefficient's roundings");
    coefficient = Counted::after(coefficient.roundings - per_rank * static_cast<long>(horizon));
  };
  for (std::size_t h = size.k; h <= size.n; ++h) {
    allow(means.both_full[h], h);
    allow(means.out_full[h], h);
  }
  for (std::size_t s = 0; s < size.k; ++s) {
    allow(means.both_short[s], size.n);
    allow(means.out_short[s], size.n);
  }
  return means;
}

algorithms::Steps<Counted> counted_steps(const CountedMeans& means, const games::TiedLevels& ties) {
  return {means.both_full.size() - 1, ties, algorithms::level_masses<Counted>(means, ties)};
}

/// The sums by rank. The input is DoubleGame's.
CountedSums counted_pass(const CountedMeans& means, const Pass& pass) {
  const std::size_t n = means.both_full.size() - 1;
  const std::size_t directions = pass.directions;
  const Counted value = Counted::after(8);
  const Counted mean = Counted::after(8 + algorithms::level_mean_roundings);
  const Counted square = Counted::after(16 + algorithms::level_square_roundings);
  CountedJob job{
      .steps = counted_steps(means, pass.ties), .directions = directions, .coefficients = means};
  job.steps.use_blocks(pass.plan.blocks);
  for (std::size_t step = 0; job.steps.start(step) < n; ++step) {
    job.weights.push_back(Counted::after(2));
    job.residuals.push_back(value);
    const std::size_t heavy = pass.two_weights ? job.steps.level(step).size / 2 : 0;
    if (!pass.ties.empty())
      job.levels.insert(job.levels.end(), directions,
                        {mean, square, square, heavy, Counted::after(2)});
  }
  job.nodes.fill(Counted::after(1));
  job.taylor.fill(Counted::after(1));
  job.node_weights.fill(Counted::after(1));
  // Either kind of point takes every path.
  const CountedBlockJob points{pass.plan, Counts(n, Counted::after(2)),
                               std::vector(directions, Counts(n, value)), Counts(n, 1), means};
  passes::WithinBlocks<counting::Tag, CountedBlockJob> within(points);
  job.block_cells.resize(pass.plan.coefficients * (2 + directions));
  within.find_cells(job.block_cells.data());
  CountedSums by_step{Counts(job.weights.size()), Counts(job.weights.size())};
  by_step.levels.resize(job.levels.size());
  by_step.block_gradients.resize(job.block_cells.size());
  for (std::size_t group = 0; group < pass.groups; ++group) {
    passes::NodeGroup<counting::Tag, CountedJob, CountedSums>(job).add_to(by_step);
  }
  CountedSums sums{Counts(n), Counts(n)};
  within.find_sums(by_step.block_gradients.data(), sums.inside.data(), sums.outside_gain.data());
  for (std::size_t step = 0; step < job.weights.size(); ++step) {
    const games::Level level = job.steps.level(step);
    if (!job.steps.is_tied(step)) {
      sums.inside[level.first] += by_step.inside[step];
      sums.outside_gain[level.end() - 1] += by_step.outside_gain[step];
      continue;
    }
    const auto* const own = &by_step.levels[step * directions];
    for (std::size_t d = 0; d < directions; ++d)
      sums.inside[level.first] += Counted::after(1) * own[d].inside_of(value, mean, square, square);
    sums.outside_gain[level.end() - 1] = own->own_outside;
    if (level.first > 0) sums.outside_gain[level.first - 1] += by_step.outside_gain[step];
  }
  return sums;
}

/// The most by which a term's roundings pass its allowance for ranks.
long counted_excess(const CountedMeans& means, const CountedSums& sums, std::size_t channels) {
  const std::size_t n = sums.inside.size();
  Counts values(n, means.out_short[0] * (Counted::after(0) - Counted::after(2)));
  Counts magnitudes(n);
  const Counted exact = Counted::after(0);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    algorithms::add_channel(sums, exact, exact, Counted::after(1), values, magnitudes);
  }
  const auto fewer = [](Counted a, Counted b) { return a.roundings < b.roundings; };
  return std::max_element(values.begin(), values.end(), fewer)->roundings;
}

void check_rounding_count(const Size& size, Mutant mutant) {
  assume(size.k <= size.n && size.n * size.k <= 1'000'000);
  const long per_rank =
      mutant.real("the coefficients' roundings left out") ? 4 : algorithms::roundings_per_rank;
  const bool groups_forgotten = mutant.real("the sum over groups of nodes left out");
  const bool members_forgotten = mutant.real("the members' roundings left out");
  // With few points the sums over groups and channels are most of the count.
  const std::size_t many = size.n <= 4 ? 512 : 2;
  for (const char* name : {"shapley", "banzhaf", "loo", "beta:1/2,7/3"}) {
    const auto means = means_less_allowance(size, games::parse_value_kind(name), per_rank);
    for (const auto& [groups, channels] :
         {std::pair<std::size_t, std::size_t>{1, many}, {many, 1}}) {
      const std::size_t stated = algorithms::exp_sum_roundings(
          members_forgotten ? 0 : size.k, groups_forgotten ? 0 : groups, channels);
      require_at_most(
          counted_excess(means, counted_pass(means, {.groups = groups}), channels) +
              argued_roundings,
          stated,
          fmt::format("for {} with {} groups of nodes and {} channels, the count less 20 H", name,
                      groups, channels));
    }
  }
}

algorithms::Decays<Counted> counted_decays(std::size_t n) {
  return {Counts(n, Counted::after(4)), Counts(n, Counted::after(algorithms::decay_roundings))};
}

void require_joined_count(const Size& size, const games::TiedLevels& ties, long factor,
                          std::size_t more) {
  const std::vector<games::Label> labels(size.n, 1);
  for (const char* name : {"shapley", "beta:1/2,7/3"}) {
    const auto means = means_less_allowance(size, games::parse_value_kind(name),
                                            factor * algorithms::roundings_per_rank);
    const auto steps = counted_steps(means, ties);
    const algorithms::CountCoefficients<Counted> coefficients(
        means, steps, algorithms::separate_ranks(size.k, ties));
    CountedSums sums{Counts(size.n), Counts(size.n)};
    algorithms::ClassPairs<Counted, Counted>(labels, 0, steps, coefficients)
        .add_to(counted_decays(ties.empty() ? size.n : steps.starts.size() - 1), Counted::after(1),
                sums);
    Counts values(size.n);
    Counts magnitudes(size.n);
    const Counted exact = Counted::after(0);
    algorithms::add_channel(sums, exact, exact, Counted::after(1), values, magnitudes);
    for (const Counted& value : values) {
      require_at_most(
          value.roundings + argued_roundings,
          algorithms::joined_rounding_factor * (algorithms::exp_sum_roundings(size.k, 0, 0) + more),
          "the count less 40 H");
    }
  }
}

void check_joined_count(const Size& size, Mutant mutant) {
  assume(algorithms::separate_ranks(size.k) < size.n && size.n * size.k <= 1'000'000);
  require_joined_count(
      size, {},
      mutant.real("the coefficients' roundings left out") ? 0 : algorithms::joined_rounding_factor,
      0);
}

/// Levels of one size from a rank on: pairs, small and large ones, and one that takes all the rest.
void check_level_count(const Size& size, Mutant mutant) {
  assume(size.k <= size.n && size.n * size.k <= 1'000'000);
  const std::size_t more = algorithms::level_roundings(size.k);
  const long per_rank =
      mutant.real("a level's ranks left out of the count") ? 0 : algorithms::roundings_per_rank;
  for (const auto [first, each] :
       {games::Level{0, 2}, {1, 3}, {0, 33}, {0, size.n}, {size.k, size.n}, {4 * size.k, size.n}}) {
    const auto ties = games::tied_levels(
        size.n, [a = first, b = each](std::size_t r) { return r > a && (r - a) % b != 0; });
    for (const char* name : {"shapley", "loo", "beta:1/2,7/3"}) {
      const auto means = means_less_allowance(size, games::parse_value_kind(name), per_rank);
      for (const bool two_weights : {false, true}) {
        require_at_most(counted_excess(means, counted_pass(means, {ties, 2, two_weights}), 1) +
                            argued_roundings,
                        algorithms::exp_sum_roundings(size.k, 2, 1) + more,
                        fmt::format("for {} with levels of {} from rank {}, the count less 20 H",
                                    name, each, first + 1));
      }
    }
    if (algorithms::separate_ranks(size.k) < size.n)
      require_joined_count(size, ties, algorithms::joined_rounding_factor, more);
  }
}

/// Blocks of `length` ranks wherever a span may be that long, with all layers and terms.
algorithms::BlockPlan fullest_blocks(const algorithms::DoubleGame& game, std::size_t length,
                                     bool two_weights) {
  const std::size_t n = game.weights.size();
  algorithms::BlockShape shape{
      std::min({game.k, length, algorithms::most_block_layers}), {}, two_weights};
  std::fill_n(shape.terms.begin() + 1, shape.layers, algorithms::most_block_terms);
  algorithms::BlockPlan plan{.single_points = n};
  for (std::size_t first = game.ties.empty() ? 0 : game.ties.back().end(); first + length <= n;
       ++first) {
    if (algorithms::longest_span(game.k, first) < length) continue;
    plan.batches.push_back({static_cast<std::uint32_t>(plan.blocks.size())});
    plan.blocks.push_back({{first, length}, 0.1, 0.3, shape, plan.coefficients});
    plan.coefficients += 2 * shape.coefficients();
    first += length - 1;
  }
  return plan;
}

void check_block_count(const Size& size, Mutant mutant) {
  assume(size.k <= size.n && size.n * size.k <= 10'000);
  const bool series_forgotten = mutant.real("the roundings of the series left out");
  const auto require_count = [&](const CountedMeans& means, const Pass& pass) {
    const bool has_long_blocks =
        !series_forgotten && std::ranges::any_of(pass.plan.blocks, [](const auto& block) {
          return block.ranks.size > 1;
        });
    const std::size_t stated = algorithms::exp_sum_roundings(size.k, 1, pass.directions) +
                               algorithms::direction_roundings(pass.directions) +
                               (has_long_blocks ? algorithms::block_roundings(size.k) : 0) +
                               (pass.ties.empty() ? 0 : algorithms::level_roundings(size.k));
    require_at_most(counted_excess(means, counted_pass(means, pass), 1) + argued_roundings, stated,
                    fmt::format("with {} directions, the count less 20 H", pass.directions));
  };
  for (const char* name : {"shapley", "beta:1/2,7/3"}) {
    const auto means =
        means_less_allowance(size, games::parse_value_kind(name), algorithms::roundings_per_rank);
    algorithms::DoubleGame game{.k = size.k, .weights = std::vector(size.n, 0.1)};
    for (const std::size_t length :
         {algorithms::shortest_block, algorithms::shortest_block + size.n / 4}) {
      for (const bool two_weights : {false, true})
        require_count(
            means, {.two_weights = two_weights, .plan = fullest_blocks(game, length, two_weights)});
    }
    for (const auto& ties : {games::TiedLevels{}, {{0, 3}}}) {
      game.ties = size.n >= 3 ? ties : games::TiedLevels{};
      for (const std::size_t length : {algorithms::shortest_block, size.n}) {
        Pass pass{game.ties, 1, false,
                  fullest_blocks(game, std::max(length, algorithms::shortest_block), false),
                  algorithms::most_directions};
        algorithms::make_single_points_blocks(game, pass.plan);
        require_count(means, pass);
      }
    }
  }
}

/// A term has one chance of each kind, so this takes its allowance for steps from its count.
struct ChancesLessAllowance {
  algorithms::RoundedChances<Counted> chances;
  long per_step;

  Counted operator()(std::size_t a, std::size_t b) const {
    return Counted::after(chances(a, b).roundings - per_step * static_cast<long>(a + b + 1));
  }
};

void check_owen_count(const Size& size, Mutant mutant) {
  // The factor of a channel, and the product with it.
  constexpr long last_roundings = 8;
  assume(size.k <= size.n && size.n * size.k * size.k * size.k <= 1'000'000);
  const long per_step = mutant.real("the sums over points and groups left out")
                            ? 0
                            : algorithms::owen_roundings_per_step;
  const ChancesLessAllowance chances{{size.n, size.k}, per_step};
  const auto points = counted_decays(size.n);
  const Counts values(size.n, Counted::after(8));
  const algorithms::NodeCells<Counted, ChancesLessAllowance> cells{points, values, chances, chances,
                                                                   Counted::after(1)};
  for (const std::size_t count : {std::size_t{1}, std::size_t{3}, size.n / 4 + 1, size.n}) {
    std::vector<long> groups(size.n);
    for (std::size_t r = 0; r < size.n; ++r) groups[r] = static_cast<long>(r % count);
    const algorithms::Providers providers(groups, size.k);
    algorithms::OwenPasses(providers, cells).run([&](std::size_t, Counted in, Counted out) {
      require_at_most(lane_sum(in - out).roundings + last_roundings + argued_roundings,
                      algorithms::owen_roundings(size.k, 0), "the count less 4 a step");
    });
  }
}

/// The rest of z is exact and at most 1/2, so term j is at most x^j/j! with x = (ln 2)/2, and the
/// sum at least exp(-x).
HWY_ATTR void check_decay_count(const Nothing&, Mutant mutant) {
  const Rational x(3466, 10'000);
  const std::size_t terms = mutant.real("a series of degree 11") ? 12 : 14;
  Rational term = 1;
  Rational weighted;
  for (std::size_t j = 0; j < terms; term *= x / ++j) {
    // The other terms are there to be added, with counts too low to show.
    std::array<Counted, 14> taylor{};
    taylor.fill(Counted::after(-100));
    taylor[j] = Counted::after(j == 0 ? 0 : 1);
    weighted += term * passes::taylor_series(counting::Tag(), Counted::after(0), taylor).roundings;
  }
  const Rational left_out = term / (1 - x) * power(2, 53);
  require_at_most((weighted + left_out) * Rational(1415, 1000), algorithms::decay_roundings,
                  "the weighted count");
}

}  // namespace

Claims engines_rounding_count(Profile profile) {
  return {
      {"engine/exp-sum/rounding-count",
       "Run on numbers that count their roundings, the code of exp-sum takes no term of horizon H "
       "through more than 20 H + F - 21, for four semivalues. The 21 cover z inside the "
       "exponential, "
       "dropped points and printing, which are argued and not counted.",
       {spot_checks("a size at which the members' roundings count", {Size{12, 11}}),
        all_sizes(profile.pick(12, 24, 48)),
        spot_checks("several blocks of ranks", {Size{2100, 1}, Size{500, 10}, Size{150, 100}})},
       check_rounding_count},
      {"engine/exp-sum/many-classes/rounding-count",
       "Counted in that way, the pass for all rival classes has at most twice those roundings.",
       {all_sizes(profile.pick(16, 24, 48)),
        spot_checks("larger sizes", {Size{500, 2}, Size{120, 25}})},
       check_joined_count},
      {"engine/levels/rounding-count",
       "Counted in that way, tied levels add at most 16 K + 128 roundings to a term of either "
       "pass. Those of a level's means are argued and not counted.",
       {all_sizes(profile.pick(9, 20, 40)),
        spot_checks("larger sizes", {Size{700, 1}, Size{300, 4}, Size{90, 20}})},
       check_level_count},
      {"engine/exp-sum/blocks/rounding-count",
       "Counted in that way, blocks add at most 32 K + 64 roundings, with one weight or two, and "
       "with several directions. Blocks of one point add none.",
       {all_sizes(profile.pick(5, 12, 24)),
        spot_checks("sizes with blocks",
                    {Size{17, 1}, Size{40, 3}, Size{53, 6}, Size{60, 12}, Size{200, 2}})},
       check_block_count},
      {"engine/owen/rounding-count",
       "Counted in that way for four partitions, the passes for the Owen value have at most the "
       "stated roundings.",
       {all_sizes(profile.pick(8, 16, 24)),
        spot_checks("larger sizes", {Size{400, 2}, Size{40, 12}})},
       check_owen_count},
      {"engine/exp-sum/decay-count",
       "Counted in that way and weighted by their sizes, the terms of the series for 2^-z come to "
       "at "
       "most six roundings, with the terms that are left out.",
       {listed("the series", {Nothing{}})},
       check_decay_count},
  };
}

}  // namespace shapcert::claims
