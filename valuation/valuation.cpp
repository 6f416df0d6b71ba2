#include "valuation/valuation.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>

#include "algorithms/closed_forms/jia.hpp"
#include "algorithms/core/flint.hpp"
#include "algorithms/core/losses.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/core/parallel.hpp"
#include "algorithms/exp_sum/kernel.hpp"
#include "algorithms/sampling/sampling.hpp"
#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "valuation/queries/close_votes.hpp"
#include "valuation/results/statement.hpp"

namespace shapcert::valuation {

using algorithms::Cost;

namespace {

/// By rank, a bound on how far a value moves if no utility moves by more than 1.
std::vector<double> masses_of(const games::ValueKind& value, std::size_t n, std::size_t k) {
  if (value.is_owen()) return std::vector<double>(n, 2);
  auto masses = algorithms::MeanCoefficients(value, n, std::min(k, n)).masses(1.001, 0);
  for (double& mass : masses) mass = std::min(mass + 0x1p-900, 2.0);
  return masses;
}

Totals widened(Totals totals, std::size_t count, const Rational& error) {
  std::vector<std::uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  totals.widen(rows, error, std::vector<double>(count, 1));
  return totals;
}

}  // namespace

Valuation::Valuation(const tables::Dataset& data, const Settings& settings, PlayerSource source)
    : games_(data, settings, std::move(source)),
      aggregate_(settings.aggregate.value_or(games_.rules().has_payoffs() ? Aggregate::sum
                                                                          : Aggregate::mean)),
      request_{settings.value, std::nullopt, settings.budget} {
  const StandardFloatingPoint mode;
  request_.budget.steps = most_steps_of_game(games_, data.train.size(), false);
  request_.offers_sampling = !settings.confidence;
  choose_arithmetic();
  if (settings.confidence && games_.rules().has_loss()) {
    choose_sampling();
    declined_sampling_ = !samples_;
  }
}

bool Valuation::pays() const {
  return games_.settings().value.is_efficient() &&
         (games_.rules().has_payoffs() || !games_.data().train.groups.empty());
}

algorithms::Outline Valuation::outline() const {
  const auto& data = games_.data();
  const std::size_t points = data.train.size() - (data.has_test_set ? 0 : 1);
  return {games_.rules(), points, games_.kernel().name == tables::Kernel::Name::uniform,
          !games_.settings().radius && !data.graph && needed_.count == points};
}

void Valuation::choose_arithmetic() {
  const Settings& settings = games_.settings();
  const std::size_t points = outline().points;
  if (settings.exact) {
    if (games_.rules().is_logarithmic()) {
      throw InputError(fmt::format("the values of log loss are irrational; give a small {}, not {}",
                                   mention("epsilon"), mention("exact")));
    }
    if (!outline().equal_weights && !settings.weight_bits) {
      throw InputError(
          fmt::format("with real weights, exact values are huge fractions; use {} with {} or {}, "
                      "or give a small {}",
                      mention("exact"), mention("weight-bits"), mention("kernel", "uniform"),
                      mention("epsilon")));
    }
    arithmetic_.width = Arithmetic::Width::exact;
    needed_ = needed_rows(games_.rules(), settings.value, points, games_.scale(), 0);
    return;
  }
  const Rational& scale = games_.scale();
  const std::size_t terms = aggregate_ == Aggregate::sum ? games_.queries() : 1;
  epsilon_ = settings.epsilon.value_or(Rational(scale * terms / 1'000'000'000));
  // A tenth is left for adding up and printing. Apportioning may double an error.
  Rational each = std::min<Rational>(epsilon_ / terms * fraction(9, pays() ? 20 : 10), scale);
  // So small a share is within that tenth.
  needed_ = needed_rows(games_.rules(), settings.value, points, scale, each / 1024);
  if (games_.has_real_weights()) {
    // An eighth goes to the weights. A value moves by at most twice what a utility does.
    games_.limit_utility_error(each / 16);
    each *= fraction(7, 8);
    masses_ = masses_of(settings.value, needed_.count, games_.rules().k);
  }
  request_.epsilon = each;
  // Narrow totals lose at most 2^-49 of the scale, to roundings in doubles.
  if (each >= scale * signed_power(2, -44) && std::abs(binary_exponent(scale)) < 500) {
    arithmetic_.unit_exponent = binary_exponent(scale) - 78;
    in_doubles_ =
        reference::engine_in_doubles(outline(), request_, to_double(each), settings.engine);
    sums_matches_ = in_doubles_ && games_.rules().kind == games::Kind::match && outline().all_play;
  } else {
    arithmetic_ = {Arithmetic::Width::wide, binary_exponent(each) - 32};
  }
}

Valuation::Job Valuation::exact_job(Place place, const Players& players) const {
  const auto game = std::make_shared<games::Game>(
      games_.game(place.query, players, players.rows.size(), place.output));
  return {game, reference_.plan(*game, request_, games_.settings().engine)};
}

std::optional<algorithms::DoubleGame> Valuation::in_doubles(Place place, Players& players) const {
  const auto [query, output] = place;
  if (!samples_) return games_.in_doubles(query, players, output);
  const bool votes = games_.has_real_weights() && games_.counts_votes();
  if (votes) {
    // The gain is no estimate, so the vote of all rows must be right.
    const std::size_t count =
        std::min(players.rows.size(), std::max(games_.rules().k, players.weights.infinite));
    settle_votes(players, games_.kernel(), games_.game(query, players, count), Windows::largest,
                 request_.budget.steps);
  }
  auto game = games_.to_scale(query, players, output);
  if (game && votes) mark_levels(players, *game);
  return game;
}

bool Valuation::add_in_doubles(Place place, Players& players, Totals& totals,
                               SpreadRecorder& recorder) const {
  if (!in_doubles_) return false;
  const auto game = in_doubles(place, players);
  const auto found = game ? in_doubles_->run(*game) : std::nullopt;
  if (!found) return false;
  totals.add(players.rows, *found);
  recorder.add_game(found->values);
  totals.engines.emplace(in_doubles_->name);
  return true;
}

void Valuation::cover_weights(const Players& players, Totals& totals) const {
  const Rational error = games_.utility_error(players);
  if (error == 0) return;
  const std::size_t n = players.rows.size();
  if (n == masses_.size()) {
    totals.widen(players.rows, error, masses_);
  } else {
    totals.widen(players.rows, error, masses_of(request_.value, n, games_.rules().k));
  }
  totals.gain_error += round_up(error / arithmetic_.unit()) * arithmetic_.unit();
}

void Valuation::add_values(Place place, Players& players, Totals& totals,
                           SpreadRecorder& recorder) const {
  if (!add_in_doubles(place, players, totals, recorder)) {
    // Priced first, since a game past the budget must be refused before its votes are searched.
    Job job = exact_job(place, players);
    const bool leaves_one = request_.value.name == games::ValueKind::Name::loo;
    if (games_.has_real_weights() && games_.counts_votes() &&
        settle_votes(players, games_.kernel(), *job.game,
                     leaves_one ? Windows::largest : Windows::all, request_.budget.steps)) {
      job = exact_job(place, players);
    }
    const auto solution = job.plan.run();
    totals.add(players.rows, solution);
    recorder.add_game(solution);
    totals.engines.insert(solution.engine);
  }
  cover_weights(players, totals);
}

void Valuation::add_gain(Place place, const Players& players, Totals& totals) const {
  const auto& rules = games_.rules();
  const std::size_t window = games::traits_of(rules.kind).window_decides ? rules.k : SIZE_MAX;
  const auto game =
      games_.game(place.query, players, std::min(window, players.rows.size()), place.output);
  if (!rules.is_logarithmic()) return totals.add_gain(reference_.gain(game));
  totals.add_gain(reference::gain_within(
      game, static_cast<std::size_t>(std::max(0L, -arithmetic_.unit_exponent))));
  totals.gain_error += arithmetic_.unit();
}

Cost Valuation::price(std::size_t query) const {
  if (in_doubles_ && !in_doubles_->cost) return {};
  Players players = games_.players(query, needed_.count);
  if (players.rows.empty()) return {};
  if (in_doubles_) {
    const auto game = in_doubles({query, 0}, players);
    if (const auto cost = game ? in_doubles_->cost(*game) : std::nullopt) {
      const Cost budget{most_steps_of_game(games_, players.rows.size(), true),
                        request_.budget.bytes};
      const bool samples_until = samples_ && games_.settings().epsilon;
      algorithms::enforce(*cost, budget, fmt::format("the {} engine", in_doubles_->name),
                          samples_until
                              ? "raise " + mention("epsilon") + ", or leave it out"
                              : "use a smaller k, fewer classes or fewer queries, or raise " +
                                    mention("max-steps"));
      return *cost;
    }
  }
  return exact_job({query, 0}, players).plan.cost;
}

std::string Valuation::why_not_sampled() const {
  if (arithmetic_.width != Arithmetic::Width::narrow) {
    return fmt::format(
        "sampling works in doubles, which reach neither errors so small nor a loss so far from 1; "
        "raise {}, or rescale the target",
        mention("epsilon"));
  }
  return "the first query decides whether to sample, and it needed none; " +
         mention("engine", "sampling") + " samples all";
}

/// Offers the finest rounding that would bring this query well within its budget.
std::string Valuation::way_out(std::size_t query) const {
  const auto& rules = games_.rules();
  if (!rules.has_weights() || games_.settings().engine != "auto") return "";
  if (games_.settings().confidence && rules.has_loss()) return "";
  if (algorithms::has_quadratic_loss(rules) && request_.epsilon) return "";
  const bool regression = rules.has_targets();
  Settings rounded = games_.settings();
  rounded.has_max_steps = true;
  const auto games = static_cast<double>(games_.queries() * games_.data().outputs());
  const double most = std::min(request_.budget.steps * games, most_steps(games_.settings()));
  // A few minutes' work if that will do, and otherwise what the limits allow.
  for (const double steps : std::set{std::min(most, algorithms::default_budget.steps), most}) {
    rounded.budget.steps = steps / 2;
    for (const auto& [weight_bits, target_bits] : {std::pair{4, 6}, {3, 4}, {2, 3}, {1, 2}}) {
      rounded.weight_bits = weight_bits;
      if (regression) rounded.target_bits = target_bits;
      try {
        static_cast<void>(Valuation(games_.data(), rounded, games_.source()).price(query));
      } catch (const LimitError&) {
        continue;
      }
      return fmt::format(
          ". With {}{} the rounded game is valued exactly",
          mention("weight-bits", std::to_string(weight_bits)),
          regression ? " " + mention("target-bits", std::to_string(target_bits)) : "");
    }
  }
  return fmt::format(
      ". {}{} would value a rounded game exactly, but for so large a game it also takes a smaller "
      "{}, "
      "fewer rows or more {}",
      mention("weight-bits"), regression ? " and " + mention("target-bits") : "", mention("k"),
      mention("max-steps"));
}

void Valuation::refuse(std::size_t query, const LimitError& error) const {
  throw LimitError(fmt::format(
      "query {} of the {} that share {}: {}{}", query + 1, games_.queries(), mention("max-steps"),
      error.text(), declined_sampling_ ? ". Also, " + why_not_sampled() : way_out(query)));
}

Cost Valuation::checked_price(std::size_t query) const {
  check_decimals(*this, games_.settings().decimals);
  const Cost game = within_limits(query, [&] { return price(query); });
  check_whole_cost(games_, game);
  return game;
}

Estimate Valuation::estimate(std::size_t queries) const {
  const StandardFloatingPoint mode;
  return estimate_for(games_, checked_price(0), queries);
}

/// All queries are sampled or none, and the first decides, so that batches agree.
void Valuation::choose_sampling() {
  const Settings& settings = games_.settings();
  if (arithmetic_.width != Arithmetic::Width::narrow) {
    if (settings.engine == algorithms::sampling_name) throw LimitError(why_not_sampled());
    return;
  }
  algorithms::Request request = request_;
  request.sampling = {settings.confidence.value(),  settings.seed.value_or(usual_seed),
                      settings.epsilon.has_value(), games_.queries() * games_.data().outputs(),
                      games_.data().train.size(),   to_double(games_.scale())};
  if (settings.engine != algorithms::sampling_name) {
    std::size_t query = 0;
    Players players = games_.players(query, needed_.count);
    while (players.rows.empty() && ++query < games_.queries())
      players = games_.players(query, needed_.count);
    if (players.rows.empty()) return;
    const auto game = games_.game(query, players, players.rows.size());
    const auto plan = [&] { return reference_.plan(game, request, settings.engine); };
    if (within_limits(query, plan).engine != algorithms::sampling_name) return;
  }
  samples_ = true;
  in_doubles_ = reference::engine_in_doubles(outline(), request, to_double(request.epsilon.value()),
                                             algorithms::sampling_name);
}

SpreadRecorder Valuation::recorder() const {
  return {games_.data(), games_.scale(), games_.settings().spread, games_.settings().per_query};
}

Result Valuation::finish(const Totals& totals) const {
  const StandardFloatingPoint mode;
  const std::size_t queries = games_.queries();
  if (totals.queries != queries || totals.arithmetic != arithmetic_) {
    throw InputError("the partial results do not make up this valuation");
  }
  const std::size_t outputs = games_.data().outputs();
  const std::size_t divisor = outputs * (aggregate_ == Aggregate::mean ? queries : 1);
  const auto [total, error] = totals.grand_total();
  const std::size_t rows = games_.data().train.size();
  const Rational pooled = in_doubles_ ? in_doubles_->pooled_error : 0;
  const Rational shared = needed_.error * queries * outputs + pooled;
  Result result{
      shared == 0 ? totals.divided_by(divisor) : widened(totals, rows, shared).divided_by(divisor),
      totals.gain / divisor,
      totals.gain_error / divisor,
      abs(total - totals.gain) / divisor,
      (error + totals.gain_error + pooled * rows) / divisor,
      totals.raised_weights,
      {totals.engines.begin(), totals.engines.end()},
      totals.fallbacks,
      recorder().standard_errors(totals.spread, queries, divisor / outputs)};
  if (samples_ && request_.value.is_efficient() && result.gap > result.allowed_gap) {
    throw InputError(
        fmt::format("by chance the sampled values miss the gain; raise {} or change {}",
                    mention("confidence"), mention("seed")));
  }
  check_(request_.value, result.gap, result.allowed_gap);
  return result;
}

}  // namespace shapcert::valuation
