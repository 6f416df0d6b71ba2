#include "reports/value/drawings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace shapcert::reports {
namespace {

constexpr double plot_left = 60;
constexpr double plot_width = 860;
constexpr double plot_base = 220;
constexpr double plot_height = 205;

/// 1, 2 or 5 times a power of ten, which cuts `length` into at most `most` parts.
Wide tick_step(Wide length, int most) {
  for (auto power = std::lround(ilogb(length / most) * std::log10(2.0)) - 1;; ++power) {
    const Wide decade = to_wide(signed_power(10, power));
    for (const int factor : {1, 2, 5}) {
      if (length <= factor * decade * most) return factor * decade;
    }
  }
}

/// The multiples of that step in a range. A range that is empty or endless has none.
std::vector<Wide> ticks_in(Wide from, Wide length, int most) {
  if (!(length > 0) || !isfinite(length)) return {};
  const Wide step = tick_step(length, most);
  std::vector<Wide> ticks;
  for (auto i = std::lround(std::ceil(static_cast<double>(from / step))); i * step <= from + length;
       ++i)
    ticks.push_back(i * step);
  return ticks;
}

/// From the least loss to the greatest, but that of removing the highest rows may leave the
/// drawing: it can be so large as to flatten the two curves that a decision rests on.
std::pair<double, double> loss_range(const valuation::Removal& removal) {
  auto near = removal.lowest;
  near.insert(near.end(), removal.random.begin(), removal.random.end());
  const auto [least_near, most_near] = std::ranges::minmax(near);
  const auto [least_far, most_far] = std::ranges::minmax(removal.highest);
  const double least = std::min(least_near, least_far);
  const double room = most_near > least ? most_near + 3 * (most_near - least) : most_far;
  const double most = std::max(most_near, std::min(most_far, room));
  const double margin = std::max({(most - least) / 20, std::abs(most) * 1e-4, 1e-300});
  return {least - margin, most + (most == 0 && least == 0 ? 1 : margin)};
}

}  // namespace

Json histogram_drawing(const Histogram& histogram) {
  const std::vector<double> counts(histogram.counts.begin(), histogram.counts.end());
  const double tallest = std::max(1.0, *std::max_element(counts.begin(), counts.end()));
  const Wide from = histogram.from;
  const Wide length = histogram.to - from;
  const auto bins = static_cast<double>(counts.size());
  Json drawing{{"from", in_digits(from, 6)},
               {"to", in_digits(histogram.to, 6)},
               {"below", histogram.below},
               {"above", histogram.above},
               {"clipped", histogram.below != 0 || histogram.above != 0}};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double share = static_cast<double>(i) / bins;
    const double bar = counts[i] == 0 ? 0 : std::max(1.5, counts[i] / tallest * plot_height);
    drawing["bars"].push_back({{"x", plot_left + share * plot_width},
                               {"y", plot_base - bar},
                               {"width", plot_width / bins - 1},
                               {"height", bar},
                               {"count", histogram.counts[i]},
                               {"negative", from + (share + 0.5 / bins) * length < 0}});
  }
  const auto count_step =
      static_cast<std::size_t>(std::max(1.0, static_cast<double>(tick_step(tallest, 5))));
  for (std::size_t count = 0; static_cast<double>(count) <= tallest; count += count_step) {
    drawing["levels"].push_back(
        {{"y", plot_base - static_cast<double>(count) / tallest * plot_height}, {"text", count}});
  }
  for (const Wide tick : ticks_in(from, length, 8)) {
    drawing["ticks"].push_back(
        {{"x", static_cast<double>(plot_left + (tick - from) / length * plot_width)},
         {"text", in_digits(tick, 6)}});
  }
  return drawing;
}

Json removal_drawing(const valuation::Removal& removal, std::size_t rows) {
  const auto range = loss_range(removal);
  const double from = range.first;
  const double length = range.second - from;
  const auto x_of = [&](double percent) { return plot_left + percent / 50 * plot_width; };
  const auto y_of = [&](Wide loss) {
    return static_cast<double>(
        std::max<Wide>(-1e4, plot_base - (loss - from) / length * plot_height));
  };
  const auto percent_at = [&](std::size_t step) {
    return 100 * static_cast<double>(removal.removed[step]) / static_cast<double>(rows);
  };
  Json drawing{{"measure", removal.measure},
               {"start", y_of(removal.lowest[0])},
               {"leaves", std::ranges::max(removal.highest) > range.second}};
  const auto add_curve = [&](const char* name, const std::vector<double>& losses,
                             const char* colour, const char* dashes) {
    Json curve{{"name", name},
               {"colour", colour},
               {"dashes", dashes},
               {"key", plot_left + 200 * static_cast<double>(drawing["curves"].size())}};
    for (std::size_t step = 0; step < losses.size(); ++step)
      curve["points"].push_back({{"x", x_of(percent_at(step))}, {"y", y_of(losses[step])}});
    drawing["curves"].push_back(std::move(curve));
  };
  add_curve("lowest", removal.lowest, "#1f5fa8", "none");
  add_curve("random", removal.random, "#59636f", "2 4");
  add_curve("highest", removal.highest, "#b3261e", "8 4");
  for (int percent = 0; percent <= 50; percent += 10)
    drawing["ticks"].push_back({{"x", x_of(percent)}, {"text", fmt::format("{}%", percent)}});
  for (const Wide tick : ticks_in(from, length, 6))
    drawing["levels"].push_back({{"y", y_of(tick)}, {"text", in_digits(tick, 6)}});
  for (std::size_t step = 0; step < removal.removed.size(); ++step) {
    const auto shown = [&](const std::vector<double>& losses) {
      return fmt::format("{:.5g}", losses[step]);
    };
    drawing["steps"].push_back(
        {{"removed", fmt::format("{} ({:.0f}%)", removal.removed[step], percent_at(step))},
         {"lowest", shown(removal.lowest)},
         {"change", change_text(removal, step)},
         {"random", shown(removal.random)},
         {"highest", shown(removal.highest)}});
  }
  return drawing;
}

std::string change_text(const valuation::Removal& removal, std::size_t step) {
  if (step == 0) return "";
  const auto& spread = removal.lowest_standard_errors;
  return fmt::format(
      "{:+.3g}{}", removal.lowest[step] - removal.lowest[0],
      spread.empty() ? "" : fmt::format(" (standard error {})", in_short(spread[step])));
}

}  // namespace shapcert::reports
