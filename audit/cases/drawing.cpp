#include "audit/cases/drawing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>

#include "algorithms/core/losses.hpp"

namespace shapcert::audit {
namespace {

/// Past this many rows, random places are no longer well apart.
constexpr std::size_t most_scattered_rows = 40;

/// Features differ in scale, so that standardising them changes the ranks.
Point scattered_point(Draft& draft) {
  Point point;
  for (std::size_t axis = 0; axis < draft.size.dimensions; ++axis) {
    point.x.push_back(draft.between(-64, 64) / (axis % 2 == 0 ? 16.0 : 8.0));
  }
  return point;
}

/// Rows fan out upward, at unequal lengths. A query far to one side tells all their angles apart.
Point fanned_row(Draft& draft, std::size_t row) {
  const double slope =
      (static_cast<double>(row) - draft.places / 2.0) / std::bit_ceil(draft.places);
  const auto length = static_cast<double>(draft.between(1, 8));
  return {{slope * length, length}};
}

Point query_beside_the_fan(Draft& draft) {
  return {{draft.between(0, 1) == 0 ? -4.0 : 4.0, draft.between(-32, 32) / 16.0}};
}

bool is_by_angle(const Draft& draft) { return draft.test.metric == tables::Metric::cosine; }

/// Rows at one place become one row, repeated.
void make_copies_alike(Case& test) {
  std::map<std::vector<double>, const Point*> firsts;
  for (auto& row : test.rows) row = *firsts.try_emplace(row.x, &row).first->second;
}

/// As every kernel has them: no row outweighs a nearer one, and tied rows weigh the same.
void make_weights_fall(Case& test) {
  for (auto& query : test.queries) {
    auto by_rank = query.given;
    std::ranges::sort(by_rank, std::greater<>());
    const Order order = test.order(query);
    for (const auto& level : levels_in(test, query, order)) {
      std::fill_n(by_rank.begin() + level.first + 1, level.size - 1, by_rank[level.first]);
    }
    for (std::size_t rank = 0; rank < order.size(); ++rank)
      query.given[order[rank]] = by_rank[rank];
  }
}

class CaseDrawer : Draft {
 public:
  CaseDrawer(const Settings& settings, const Recipe& recipe, std::uint32_t stream,
             const Drawing& drawing)
      : Draft(settings, recipe, stream), settings_(settings), drawing_(drawing) {
    places = drawing.places(*this);
  }

  Case draw() {
    draw_rules();
    while (!draw_places()) {
    }
    test.has_labels() ? draw_labels() : draw_targets();
    return finish();
  }

  Case draw_on(Case cut) {
    draw_rules();
    test.rules.classes = cut.rules.classes;
    test.radius = cut.radius;
    test.needs_doubles = cut.needs_doubles;
    test.rows = std::move(cut.rows);
    test.queries = std::move(cut.queries);
    if (game.has_default()) test.rules.default_target = test.rows[between(0, size.n - 1)].y;
    return finish();
  }

 private:
  Case finish() {
    if (test.kernel == Kernel::given) draw_weights();
    const long groups = between(1 + (size.n > 3), std::min<long>(size.n, 5));
    if (test.value.is_owen()) {
      for (auto& row : test.rows) row.group = between(0, groups - 1);
    }
    drawing_.finish(*this);
    if (drawing_.ties == Ties::equal_rows && has_equal_distances(test)) make_copies_alike(test);
    if (test.kernel == Kernel::given && !drawing_.lets_weights_rise) make_weights_fall(test);
    settings_.conventions.impose(test);
    if (drawing_.make_earlier != nullptr) {
      Case earlier = test;
      drawing_.make_earlier(*this, earlier);
      settings_.conventions.impose(earlier);
      test.earlier = std::make_shared<const Case>(std::move(earlier));
    }
    return std::move(test);
  }

  void draw_rules() {
    auto& rules = test.rules;
    if (game.has_radius) test.radius = 0;
    rules.k = test.has_k() ? size.k : size.n;
    const bool binary = rules.has_payoffs() || drawing_.has_two_classes(*this);
    rules.classes = binary ? 2 : between(2, size.n < 4 || size.n > 10 ? 3 : 4);
    if (size.classes > 0) rules.classes = size.classes;
    rules.tie = between(0, 1) == 0 ? games::Tie::win : games::Tie::lose;
    if (rules.has_payoffs()) rules.payoffs = {between(3, 9), between(-6, -2), between(-1, 2)};
    if (!settings_.table) return;
    rules.table.assign(size.n + 1, Values(size.n + 1));
    for (auto& row : rules.table) {
      for (auto& entry : row) entry = between(-9, 9);
    }
  }

  /// Between two ranks, with about half of the rows inside unless there are few.
  void draw_radius(const Point& query) {
    auto squares = test.squared_distances(query);
    std::sort(squares.begin(), squares.end());
    const long n = static_cast<long>(size.n);
    const long inside = n > 10 ? n / 2 : between(repeat == 1 ? 0 : 1, n);
    const double from = inside == 0 ? 0 : std::sqrt(squares[inside - 1]);
    const double to = inside == n ? from + 2 : std::sqrt(squares[inside]);
    test.radius = std::round((from + to) / 2 / drawing_.radius_unit) * drawing_.radius_unit;
  }

  bool add_query() {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Point query = drawing_.query(*this);
      if (test.radius && test.queries.empty()) draw_radius(query);
      if (!is_clear_cut(test, query, drawing_.ties)) continue;
      test.queries.push_back(query);
      return true;
    }
    return false;
  }

  bool draw_places() {
    auto& rows = test.rows;
    rows.clear();
    test.queries.clear();
    for (std::size_t row = 0; row < places; ++row) rows.push_back(drawing_.row(*this, row));
    while (rows.size() < size.n) rows.push_back(rows[between(0, places - 1)]);
    for (std::size_t row = 1; row < size.n; ++row) std::swap(rows[row], rows[between(0, row)]);
    while (test.queries.size() < size.queries) {
      if (!add_query()) return false;
    }
    return drawing_.accept_places(test);
  }

  void draw_labels() {
    for (auto& query : test.queries)
      query.y = between(0, static_cast<long>(test.rules.classes) - 1);
    const auto own = static_cast<long>(test.queries[0].y);
    const long special = repeat % 2 == 0 ? own : class_other_than(own);
    for (auto& row : test.rows) {
      const long drawn = between(0, 1) == 0 ? own : class_other_than(own);
      row.y = drawing_.label(*this, size.n == 1 ? special : drawn, special);
      if (game.has_bins && between(0, 4) == 0) row.y = games::outside_bin;
    }
  }

  void draw_targets() {
    const double unit = drawing_.target_unit(*this);
    // Any other loss takes time for each possible sum of targets.
    const long step = algorithms::has_quadratic_loss(test.rules) || size.n <= 10 ? 1 : 8;
    const auto target = [&] { return unit * step * between(-16 / step, 16 / step); };
    for (auto& row : test.rows) row.y = target();
    if (drawing_.has_equal_targets) {
      for (auto& row : test.rows) row.y = test.rows[0].y;
    }
    for (auto& query : test.queries) query.y = target();
    if (game.has_default()) test.rules.default_target = target();
  }

  void draw_weights() {
    for (auto& query : test.queries) {
      query.given.resize(size.n);
      for (auto& weight : query.given) weight = drawing_.weight(*this);
    }
  }

  const Settings& settings_;
  const Drawing& drawing_;
};

std::mt19937_64 generator_of(std::uint64_t seed, std::uint32_t stream) {
  std::seed_seq seeds{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U),
                      stream};
  return std::mt19937_64(seeds);
}

}  // namespace

Draft::Draft(const Settings& settings, const Recipe& recipe, std::uint32_t stream)
    : game(traits_of(settings.game)),
      size(recipe.size),
      repeat(recipe.repeat),
      has_free_k(game.has_k() && !settings.k),
      test{.rules = settings.rules,
           .value = settings.value,
           .kernel = recipe.kernel,
           .tag = std::string(recipe.tag),
           .metric = settings.metric,
           .epsilon = settings.certified ? settings.max_error : std::nullopt,
           .lists_coalitions = settings.coalitions},
      places(size.n),
      random_(generator_of(settings.seed, stream)) {}

Point usual_row(Draft& draft, std::size_t row) {
  if (draft.places <= most_scattered_rows) return scattered_point(draft);
  if (is_by_angle(draft)) return fanned_row(draft, row);
  return {{static_cast<double>(row) - draft.places / 2.0}};
}

Point usual_query(Draft& draft) {
  if (draft.places <= most_scattered_rows) return scattered_point(draft);
  if (is_by_angle(draft)) return query_beside_the_fan(draft);
  // Rows on the integers are at distances half a unit apart from such a place.
  return {{draft.between(-40, 39) / 2.0 + 0.25}};
}

Point query_at_origin(Draft& draft) { return {std::vector<double>(draft.size.dimensions)}; }

Case draw_case(const Settings& settings, const Recipe& recipe, std::uint32_t stream,
               const Drawing& drawing) {
  return CaseDrawer(settings, recipe, stream, drawing).draw();
}

Case draw_game_on(Case places, const Settings& settings, const Recipe& recipe,
                  std::uint32_t stream) {
  Recipe kept = recipe;
  kept.size.n = places.size();
  return CaseDrawer(settings, kept, stream, {.ties = Ties::equal_rows}).draw_on(std::move(places));
}

}  // namespace shapcert::audit
