#include "valuation/verify/judge.hpp"

#include <algorithm>

#include "algorithms/sampling/sampling.hpp"
#include "solve/efficiency.hpp"

namespace shapcert::valuation {
namespace {

/// Unless the user sets a limit, a tighter valuation may take a few minutes, or so many times the
/// first. That of `value` would let one last digit cost days.
constexpr double tightening_steps = 2e11;
constexpr double tightening_factor = 20;
/// The default epsilon over the least that doubles reach.
constexpr long reach_of_doubles = 1000;

class Tightening {
 public:
  Tightening(Judgement& judgement, const Valuation& usual, const RunJob& run)
      : judgement_(judgement), usual_(usual), run_(run) {}

  /// As `value` would run, since that also decides how tied rows count.
  bool begin(Settings settings) {
    settings.spread = settings.suggest = false;
    if (settings.engine != algorithms::sampling_name) engine_ = settings.engine;
    epsilon_ = settings.epsilon.value_or(usual_.strategy().epsilon);
    is_exact_tried_ = settings.exact;
    const auto result = attempt(settings);
    if (!result) return false;
    for (const auto& [name, value] : result->settings) {
      if (name == "tied_rows")
        judgement_.game.tied_rows = parse_tied_rows(std::get<std::string>(value));
    }
    if (is_sampled(*result)) {
      judgement_.sampled_and_right = 0;
      epsilon_ = usual_.strategy().epsilon;
      return attempt(judgement_.game).has_value();
    }
    return true;
  }

  void tighten() {
    // Only an exact value can confirm a claim without an error.
    if (least_open_error() == 0) try_exact();
    const Rational in_doubles = usual_.strategy().epsilon / reach_of_doubles;
    bool goes_on = epsilon_ <= in_doubles || try_within(in_doubles);
    for (const long bits : {20, 60, 200}) {
      const Rational needed = least_open_error().value_or(0) / 16;
      const Rational next = epsilon_ * signed_power(2, -bits);
      goes_on = goes_on && try_within(needed == 0 ? next : std::min(needed, next));
      try_exact();
    }
  }

 private:
  static bool is_sampled(const Result& result) {
    return std::ranges::count(result.engines, algorithms::sampling_name) > 0;
  }

  /// Empty if all rows are decided.
  [[nodiscard]] std::optional<Rational> least_open_error() const {
    std::optional<Rational> least;
    for (const JudgedRow& row : judgement_.rows) {
      if (row.finding == Finding::undecided && (!least || row.claim.error < *least))
        least = row.claim.error;
    }
    return least;
  }

  bool try_within(const Rational& epsilon) {
    epsilon_ = epsilon;
    return try_tighter(epsilon);
  }

  void try_exact() {
    const QueryGames& games = usual_.games();
    if (is_exact_tried_ || games.has_real_weights() || games.rules().is_logarithmic()) return;
    is_exact_tried_ = true;
    try_tighter(std::nullopt);
  }

  bool try_tighter(const std::optional<Rational>& epsilon) {
    if (judgement_.fault || !least_open_error()) return false;
    Settings settings = judgement_.game;
    settings.engine = engine_;
    settings.epsilon = epsilon;
    settings.exact = !epsilon;
    if (!settings.max_steps) settings.max_steps = steps_allowed();
    return attempt(settings).has_value();
  }

  std::optional<Result> attempt(const Settings& settings) {
    try {
      Result result = run_({usual_.games().data(), settings});
      if (!is_sampled(result)) take(result);
      return result;
    } catch (const LimitError& error) {
      judgement_.refusal = error.text();
    } catch (const InputError& error) {
      // After a first valuation, the fault is not in the user's input.
      if (judgement_.valuations == 0) throw;
      judgement_.refusal = error.text();
    } catch (const reference::EfficiencyFault& fault) {
      // Our own values are then in doubt, the earlier ones too.
      for (JudgedRow& row : judgement_.rows) row = {row.claim};
      judgement_.fault = fault.what();
    }
    return std::nullopt;
  }

  void take(const Result& result) {
    ++judgement_.valuations;
    judgement_.engines.insert(result.engines.begin(), result.engines.end());
    for (std::size_t i = 0; i < judgement_.rows.size(); ++i) {
      JudgedRow& row = judgement_.rows[i];
      if (row.finding != Finding::undecided) continue;
      Amount ours{result.values.value(i), result.values.error(i)};
      row.finding = finding_for(row.claim, ours);
      if (!row.ours || row.finding != Finding::undecided || ours.error < row.ours->error)
        row.ours = std::move(ours);
    }
  }

  [[nodiscard]] double steps_allowed() const {
    try {
      return std::max(tightening_steps,
                      tightening_factor * usual_.estimate(usual_.start().done).steps);
    } catch (const LimitError&) {
      return tightening_steps;
    }
  }

  Judgement& judgement_;
  const Valuation& usual_;
  const RunJob& run_;
  std::string engine_ = Settings().engine;
  Rational epsilon_;
  bool is_exact_tried_ = false;
};

}  // namespace

std::string_view name_of(Finding finding) {
  switch (finding) {
    case Finding::confirmed: return "confirmed";
    case Finding::undecided: return "undecided";
    case Finding::refuted: return "refuted";
  }
  return "";
}

Finding finding_for(const Amount& claim, const Amount& ours) {
  const Rational apart = abs(claim.value - ours.value);
  if (apart + ours.error <= claim.error) return Finding::confirmed;
  return apart - ours.error > claim.error ? Finding::refuted : Finding::undecided;
}

std::size_t Judgement::count(Finding finding) const {
  return std::ranges::count(rows, finding, &JudgedRow::finding);
}

Finding Judgement::verdict() const {
  return std::ranges::max_element(rows, {}, &JudgedRow::finding)->finding;
}

std::vector<std::size_t> Judgement::worst(std::size_t most) const {
  std::vector<std::size_t> order;
  Values misses(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& ours = rows[i].ours;
    if (!ours) continue;
    order.push_back(i);
    misses[i] = abs(rows[i].claim.value - ours->value);
  }
  const auto kept = order.begin() + static_cast<long>(std::min(most, order.size()));
  std::partial_sort(order.begin(), kept, order.end(), [&](std::size_t a, std::size_t b) {
    if (rows[a].finding != rows[b].finding) return rows[a].finding > rows[b].finding;
    return misses[a] != misses[b] ? misses[a] > misses[b] : a < b;
  });
  order.erase(kept, order.end());
  return order;
}

Settings only_the_game(Settings settings) {
  settings.epsilon.reset();
  settings.confidence.reset();
  settings.decimals.reset();
  settings.engine = Settings().engine;
  settings.exact = settings.spread = settings.per_query = settings.suggest = false;
  return settings;
}

Judgement judge(const Claimed& claimed, const std::optional<Rational>& tolerance,
                const Valuation& usual, const Settings& settings, const RunJob& run) {
  const bool has_errors = !claimed.errors.empty();
  Judgement judgement{
      .rows = {},
      .tolerance = tolerance.value_or(has_errors ? Rational(0) : usual.strategy().epsilon),
      .game = usual.games().settings()};
  for (std::size_t i = 0; i < claimed.values.size(); ++i) {
    judgement.rows.push_back({{claimed.values[i], judgement.tolerance}});
    if (has_errors) judgement.rows.back().claim.error += claimed.errors[i];
  }
  if (claimed.is_sampled) judgement.sampled_and_right = 0;
  if (Tightening tightening(judgement, usual, run); tightening.begin(settings))
    tightening.tighten();
  if (judgement.count(Finding::undecided) == 0) judgement.refusal.reset();
  if (judgement.sampled_and_right) {
    judgement.sampled_and_right = judgement.count(Finding::confirmed);
    for (JudgedRow& row : judgement.rows) row.finding = std::max(row.finding, Finding::undecided);
  }
  return judgement;
}

}  // namespace shapcert::valuation
