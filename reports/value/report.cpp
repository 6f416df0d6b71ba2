#include "reports/value/report.hpp"

#include <algorithm>
#include <cmath>

#include "valuation/options/describe.hpp"
#include "valuation/results/order.hpp"

namespace shapcert::reports {
namespace {

using valuation::approximately;

constexpr std::size_t extreme_rows = 10;
constexpr std::size_t shown_columns = 6;
constexpr std::size_t histogram_bins = 48;

std::vector<std::string> feature_names(const tables::Features& features) {
  std::vector<std::string> names;
  for (const auto& name : features.names) names.push_back(name.text);
  while (names.size() < features.numeric_columns()) names.push_back(std::to_string(names.size()));
  return names;
}

void add_extremes(ValueReport& report, const ValueRun& run,
                  const std::vector<std::size_t>& rising) {
  const auto shown = columns_to_show(run, shown_columns);
  for (const auto c : shown) report.shown_columns.push_back(run.train.columns()[c]);
  const auto entry_of = [&](std::size_t i) {
    const std::size_t row = run.data.train.file_rows[i];
    const auto& printed = run.statement.rows[i];
    ValueReport::ShownRow entry{row + 1, approximately(parse_number(printed.value)), printed.error};
    for (const auto c : shown) entry.cells.emplace_back(run.train.cell(row, c));
    if (const auto& spread = run.result.standard_errors.rows; !spread.empty())
      entry.standard_error = spread[i];
    return entry;
  };
  const std::size_t count = std::min(extreme_rows, (rising.size() + 1) / 2);
  for (std::size_t i = 0; i < count; ++i) {
    report.lowest.push_back(entry_of(rising[i]));
    report.highest.push_back(entry_of(rising[rising.size() - 1 - i]));
  }
}

/// Equal bins. A large table loses its outer hundredths, whose outliers would flatten the rest.
ValueReport::Histogram histogram_of(const valuation::Order& order, const Rational& scale) {
  const std::size_t n = order.rising.size();
  const auto at = [&](std::size_t place) { return order.scaled[order.rising[place]]; };
  const std::size_t tail = n >= 500 && at(n / 100) < at(n - 1 - n / 100) ? n / 100 : 0;
  const double margin = at(tail) < at(n - 1 - tail) ? 0 : std::max(std::abs(at(0)), 1e-9);
  const double from = at(tail) - margin;
  const double to = at(n - 1 - tail) + margin;
  std::vector<std::size_t> counts(std::min(histogram_bins, 4 + n / 2));
  std::size_t below = 0;
  std::size_t above = 0;
  for (const double x : order.scaled) {
    const double place =
        (std::clamp(x, from, to) - from) / (to - from) * static_cast<double>(counts.size());
    const std::size_t bin = std::min(static_cast<std::size_t>(place), counts.size() - 1);
    ++(x < from ? below : x > to ? above : counts[bin]);
  }
  const Rational unit = signed_power(2, binary_exponent(scale));
  return {approximately(from * unit), approximately(to * unit), counts, below, above};
}

void add_roundings(ValueReport& report, const valuation::QueryGames& games) {
  if (!games.rules().has_weights()) return;
  report.weight_bits = games.settings().weight_bits;
  if (games.settings().target_bits)
    report.target_step = valuation::by_target_text(games, &valuation::QueryGames::step_of);
  report.has_weight_floor = !games.source() && games.kernel().name != tables::Kernel::Name::uniform;
}

void add_providers(ValueReport& report, const ValueRun& run) {
  const auto& totals = run.statement.providers;
  Rational whole = 0;
  Rational doubt = 0;
  for (const auto& total : totals) {
    whole += parse_number(total.value);
    doubt += parse_number(total.error);
  }
  const auto sizes = run.data.group_sizes();
  for (std::size_t g = 0; g < totals.size(); ++g) {
    report.providers.push_back({run.data.group_names[g], sizes[g], totals[g]});
    if (whole > doubt) report.providers[g].share = to_double(parse_number(totals[g].value) / whole);
    if (const auto& spread = run.result.standard_errors.providers; !spread.empty())
      report.providers[g].standard_error = spread[g];
  }
}

void add_spread(ValueReport& report, const ValueRun& run, const valuation::Order& order) {
  const auto& spread = run.result.standard_errors.rows;
  if (spread.empty()) return;
  const auto exponent = static_cast<int>(binary_exponent(run.valuation.games().scale()));
  ValueReport::Clear clear{};
  for (std::size_t i = 0; i < spread.size(); ++i) {
    const long double value = std::ldexp(static_cast<long double>(order.scaled[i]), exponent);
    const long double margin = 2 * spread[i] + tables::to_wide(run.result.values.error(i));
    clear.below += value < -margin ? 1 : 0;
    clear.above += value > margin ? 1 : 0;
  }
  report.clear = clear;
}

}  // namespace

std::vector<std::size_t> columns_to_show(const ValueRun& run, std::size_t most) {
  std::vector<std::size_t> shown;
  const auto add = [&](std::size_t column) {
    if (std::find(shown.begin(), shown.end(), column) == shown.end()) shown.push_back(column);
  };
  for (const auto column : run.target_columns) {
    if (shown.size() < most) add(column);
  }
  if (run.id_column) add(*run.id_column);
  if (run.group_column) add(*run.group_column);
  for (std::size_t c = 0; c < run.train.columns().size() && shown.size() < most; ++c) add(c);
  return shown;
}

std::string in_full(long double standard_error) { return fmt::format("{:.12g}", standard_error); }

std::string in_short(long double standard_error) { return fmt::format("{:.3g}", standard_error); }

ValueReport value_report(const ValueRun& run, const Provenance& provenance) {
  const auto& games = run.valuation.games();
  const auto order = valuation::order_of(run.result.values, games.scale());
  ValueReport report{.provenance = provenance,
                     .train = {run.train_name, run.data.train.size()},
                     .test = {run.test_name, games.queries()},
                     .target = run.train.columns()[run.target_columns[0]],
                     .features = feature_names(run.data.train.features),
                     .class_names = run.data.class_names,
                     .settings = run.settings,
                     .raised_weights = run.result.raised_weights,
                     .engines = run.result.engines,
                     .proved = {order.proved_ranks, order.proved_signs, order.proved_negative},
                     .histogram = histogram_of(order, games.scale()),
                     .total = run.statement.total,
                     .notes = valuation::notes_on(run.valuation),
                     .has_test_set = run.data.has_test_set,
                     .covers = valuation::coverage_of(run.valuation),
                     .fallbacks = run.result.fallbacks,
                     .rising = order.rising,
                     .confidence = games.settings().confidence};
  for (const auto column : run.target_columns)
    report.targets.push_back(run.train.columns()[column]);
  report.holdout = run.holdout;
  if (run.holdout)
    report.notes.insert(report.notes.end(), run.holdout->notes.begin(), run.holdout->notes.end());
  add_spread(report, run, order);
  add_roundings(report, games);
  if (games.settings().value.is_efficient()) {
    report.efficiency = {approximately(run.result.gain), approximately(run.result.gap),
                         approximately(run.result.allowed_gap)};
  }
  add_extremes(report, run, order.rising);
  add_providers(report, run);
  return report;
}

}  // namespace shapcert::reports
