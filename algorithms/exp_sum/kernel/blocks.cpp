#include "algorithms/exp_sum/kernel/blocks.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "algorithms/core/extremes.hpp"
#include "algorithms/exp_sum/kernel/span.hpp"

namespace shapcert::algorithms {
namespace {

/// Beyond this ratio of the two weights, powers of it would outgrow the allowance for underflows.
constexpr double greatest_heavy_ratio = 0x1p24;
/// The choice of blocks is made for so many nodes.
constexpr std::size_t usual_nodes = 40;

double as_real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }

double single_cost(std::size_t k) { return 2 + as_real(k); }

/// Of a step that joins subsets of up to `layers` points at once.
double run_cost(std::size_t k, std::size_t layers) {
  return 16 + as_real(k) + 2 * as_real(layers) * (as_real(k) - as_real(layers - 1) / 2);
}

PassCost cost_of(std::size_t k, std::size_t size, const BlockShape& shape) {
  double within = 4;
  for (std::size_t t = 1; t <= shape.layers; ++t) {
    const double terms = shape.terms[t];
    within += (shape.has_two_weights ? 2 * as_real(t) + 1 : 1) * terms * (1.2 + 0.2 * terms);
  }
  return {run_cost(k, shape.layers) + 2 * as_real(shape.coefficients()), as_real(size) * within};
}

/// What the choice of a shape needs to know of some ranks.
struct Survey {
  games::Level ranks;
  Extremes weights = {};
  Extremes masses = {};
  Extremes boths = {};

  [[nodiscard]] double centre() const { return (weights.least + weights.most) / 2; }
  /// With room for the roundings of the weights, of their shares and of the centre.
  [[nodiscard]] double spread() const {
    return (weights.most - weights.least) / (weights.most + weights.least) + 0x1p-48;
  }
};

class Cutter {
 public:
  Cutter(const DoubleGame& game, bool smoothed, const BlockTolerance& tolerance)
      : game_(game), smoothed_(smoothed), tolerance_(tolerance) {}

  /// The cheapest block from this rank on, if any beats single points.
  [[nodiscard]] std::optional<Block> best_block(std::size_t first, std::size_t limit) const {
    const std::size_t longest =
        std::min({limit - first, longest_block, longest_span(game_.k, first)});
    std::optional<Block> best;
    double least_cost = usual_nodes * single_cost(game_.k);
    Survey survey{{first, 0}};
    for (std::size_t size = shortest_block; size <= longest; size *= 2) {
      extend(survey, size);
      const auto shape = shape_for(survey);
      if (!shape) break;
      const double cost = cost_of(game_.k, size, *shape).with(usual_nodes) / as_real(size);
      if (cost >= least_cost) continue;
      least_cost = cost;
      best = {survey.ranks, survey.centre() * (smoothed_ ? game_.rival_share : 1),
              survey.centre() * game_.own_share, *shape};
    }
    return best;
  }

 private:
  void extend(Survey& survey, std::size_t size) const {
    const std::size_t next = survey.ranks.end();
    const std::size_t more = size - survey.ranks.size;
    survey.weights.cover({&game_.weights[next], more});
    survey.masses.cover({&tolerance_.masses[next], more});
    survey.boths.cover({&tolerance_.coefficients.both_full[next + 1], more});
    survey.ranks.size = size;
  }

  /// A third of eta goes to windows with one point in the block. Another bounds the sum over t >= 2
  /// of the errors times their chances, and the last is that of a point's own block.
  [[nodiscard]] std::optional<BlockShape> shape_for(const Survey& survey) const {
    const double spread = survey.spread();
    if (spread > widest_spread) return std::nullopt;
    std::array<double, most_block_terms + 1> errors{};
    for (std::size_t terms = 0; terms < errors.size(); ++terms)
      errors[terms] = truncation_error(spread, terms);
    const auto fewest_terms = [&](double chance, double allowed) {
      std::size_t terms = 1;
      while (terms < errors.size() && !(chance * errors[terms] <= allowed)) ++terms;
      return terms;
    };
    const double k = as_real(game_.k);
    const double before = as_real(survey.ranks.first);
    const double share = as_real(survey.ranks.size) / before;
    const double pairs = survey.boths.most * share * k * (k - 1) / before;
    const double own_pairs = pairs == 0 ? 0 : pairs / survey.masses.least;
    double allowed = 0.33 * tolerance_.eta;
    std::array<std::size_t, most_block_layers + 1> terms{0, fewest_terms(1, allowed)};
    std::size_t layers = 1;
    // `others` bounds the chance of t - 1 more points in the block, and `fewer` that of t - 2.
    double fewer = 1;
    for (std::size_t t = 2; t <= std::min(game_.k, survey.ranks.size); ++t) {
      const double others = fewer * share * (k - as_real(t - 1)) / as_real(t - 1);
      const double chance = k * std::min(others, 1.0) + own_pairs * std::min(fewer, 1.0);
      if (chance * errors[0] <= allowed) break;
      if (t > most_block_layers) return std::nullopt;
      terms[t] = fewest_terms(chance, t == game_.k ? allowed : allowed / 3);
      if (terms[t] > most_block_terms) return std::nullopt;
      allowed -= chance * errors[terms[t]];
      layers = t;
      fewer = others;
    }
    if (terms[1] > most_block_terms) return std::nullopt;
    BlockShape shape{.layers = layers, .has_two_weights = smoothed_};
    std::size_t most = 0;
    for (std::size_t t = layers; t > 0; --t) {
      most = std::max(most, terms[t]);
      shape.terms[t] = static_cast<std::uint8_t>(most);
    }
    return shape;
  }

  const DoubleGame& game_;
  bool smoothed_;
  const BlockTolerance& tolerance_;
};

/// More layers and more terms only lower the error, so a batch takes the most of its blocks.
void add_batch(std::vector<std::uint32_t> batch, std::size_t k, BlockPlan& plan) {
  BlockShape shape = plan.blocks[batch[0]].shape;
  for (const auto member : batch) {
    const BlockShape& own = plan.blocks[member].shape;
    shape.layers = std::max(shape.layers, own.layers);
    for (std::size_t t = 1; t <= own.layers; ++t)
      shape.terms[t] = std::max(shape.terms[t], own.terms[t]);
  }
  for (const auto member : batch) {
    Block& block = plan.blocks[member];
    block.shape = shape;
    block.offset = plan.coefficients;
    plan.coefficients += 2 * shape.coefficients();
    plan.single_points -= block.ranks.size;
    const PassCost cost = cost_of(k, block.ranks.size, shape);
    plan.cost.at_each_node += cost.at_each_node - as_real(block.ranks.size) * single_cost(k);
    plan.cost.within_blocks += cost.within_blocks;
  }
  plan.batches.push_back(std::move(batch));
}

void form_batches(std::size_t k, std::size_t size, BlockPlan& plan) {
  std::vector<std::uint32_t> batch;
  for (std::uint32_t at = 0; at < plan.blocks.size(); ++at) {
    if (plan.blocks[at].ranks.size == size) batch.push_back(at);
    if (batch.size() == batch_blocks) add_batch(std::exchange(batch, {}), k, plan);
  }
  if (!batch.empty()) add_batch(std::move(batch), k, plan);
}

/// Nothing is cut off it.
constexpr BlockShape shape_of_one{1, {0, 1}};

}  // namespace

double truncation_error(double spread, std::size_t terms) {
  const double ratio = spread / (1 - spread);
  double error = 1.6 * as_real(terms + 1);
  for (std::size_t j = 0; j < terms; ++j) error *= ratio;
  return error;
}

PassCost cost_without_blocks(const DoubleGame& game) {
  double cost = as_real(game.weights.size()) * single_cost(game.k);
  for (const auto& level : game.ties)
    cost +=
        run_cost(game.k, std::min(game.k, level.size)) - as_real(level.size) * single_cost(game.k);
  return {cost};
}

BlockPlan cut_into_blocks(const DoubleGame& game, bool smoothed, const BlockTolerance& tolerance) {
  BlockPlan plan{.single_points = game.weights.size(), .cost = cost_without_blocks(game)};
  for (const auto& level : game.ties) plan.single_points -= level.size;
  if (smoothed && game.own_share > greatest_heavy_ratio * game.rival_share) return plan;
  const Cutter cutter(game, smoothed, tolerance);
  const auto is_heavy = [&](double mass) { return mass > tolerance.most_mass; };
  std::size_t next =
      std::find_if(tolerance.masses.rbegin(), tolerance.masses.rend(), is_heavy).base() -
      tolerance.masses.begin();
  const auto cut_up_to = [&](std::size_t limit) {
    // Where no block forms, as with weights in no order, the tries thin out.
    for (std::size_t stride = 1; next + shortest_block <= limit;) {
      const auto block = cutter.best_block(next, limit);
      if (block) plan.blocks.push_back(*block);
      next += block ? block->ranks.size : stride;
      stride = block ? 1 : std::min(2 * stride, 2 * shortest_block);
    }
  };
  for (const auto& level : game.ties) {
    cut_up_to(level.first);
    next = std::max(next, level.end());
  }
  cut_up_to(game.weights.size());
  for (std::size_t size = shortest_block; size <= longest_block; size *= 2)
    form_batches(game.k, size, plan);
  return plan;
}

void make_single_points_blocks(const DoubleGame& game, BlockPlan& plan) {
  const std::vector<Block> longer = std::exchange(plan.blocks, {});
  std::vector<std::uint32_t> places;
  auto level = game.ties.begin();
  for (std::size_t next = 0; next < game.weights.size();) {
    if (level != game.ties.end() && level->first == next) {
      next = level++->end();
      continue;
    }
    if (places.size() < longer.size() && longer[places.size()].ranks.first == next) {
      places.push_back(static_cast<std::uint32_t>(plan.blocks.size()));
      plan.blocks.push_back(longer[places.size() - 1]);
    } else {
      plan.blocks.push_back({{next, 1}, game.weights[next], 0, shape_of_one});
    }
    next = plan.blocks.back().ranks.end();
  }
  for (auto& batch : plan.batches) {
    for (auto& member : batch) member = places[member];
  }
  form_batches(game.k, 1, plan);
}

PassCost cost_with_blocks_of_one(const BlockPlan& plan, std::size_t k) {
  const double count = as_real(plan.single_points);
  const PassCost one = cost_of(k, 1, shape_of_one);
  return {plan.cost.at_each_node + count * (one.at_each_node - single_cost(k)),
          plan.cost.within_blocks + count * one.within_blocks};
}

}  // namespace shapcert::algorithms
