#include "audit/cases/table_cases.hpp"

#include <algorithm>
#include <cmath>

#include "audit/cases/drawing.hpp"
#include "base/pick.hpp"
#include "base/random.hpp"

namespace shapcert::audit {
namespace {

/// These keep a request to some tens of megabytes.
constexpr std::size_t most_request_cells = 2'000'000;
constexpr std::size_t most_request_pairs = 200'000;
constexpr int most_samples = 20;

/// In the order that they had.
std::vector<Point> points_at(const std::vector<Point>& points, Order places) {
  std::sort(places.begin(), places.end());
  return pick(points, places);
}

/// About half of the rows are inside.
double radius_for(const Case& test) {
  auto squares = test.squared_distances(test.queries[0]);
  std::sort(squares.begin(), squares.end());
  const double middle = std::sqrt(squares[(squares.size() - 1) / 2]);
  return middle > 0 ? 1.01 * middle : 1;
}

bool keep_well_spaced_rows(Case& test) {
  for (const auto& query : test.queries) {
    test.rows = points_at(test.rows, well_spaced_rows(test, query, Ties::equal_rows));
    if (test.rows.empty()) return false;
  }
  return true;
}

}  // namespace

Size size_within(const Table& table, Size size) {
  size.dimensions = table.rows[0].x.size();
  size.n = std::min(
      {size.n, table.rows.size(), std::max<std::size_t>(1, most_request_cells / size.dimensions)});
  size.queries = std::min(
      {size.queries, table.queries.size(), std::max<std::size_t>(1, most_request_pairs / size.n)});
  return size;
}

std::optional<Case> draw_from_table(const Settings& settings, const Recipe& recipe,
                                    std::uint32_t stream) {
  const Table& table = *settings.data;
  Random random(settings.seed, "table " + std::to_string(stream));
  for (int sample = 0; sample < most_samples; ++sample) {
    Case places{.kernel = recipe.kernel,
                .rows = points_at(table.rows, random.sample(recipe.size.n, table.rows.size())),
                .queries = points_at(table.queries,
                                     random.sample(recipe.size.queries, table.queries.size())),
                .metric = settings.metric,
                .needs_doubles = !settings.float32};
    if (traits_of(settings.game).has_radius) places.radius = radius_for(places);
    if (!keep_well_spaced_rows(places)) continue;
    places.rules.classes = std::max<std::size_t>(2, table.classes);
    Case test = draw_game_on(std::move(places), settings, recipe, stream);
    if (is_clear_cut(test, Ties::equal_rows)) return test;
  }
  return std::nullopt;
}

}  // namespace shapcert::audit
