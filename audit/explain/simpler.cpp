#include "audit/explain/simpler.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "audit/cases/features.hpp"

namespace shapcert::audit {
namespace {

/// Past this many points, changing them one at a time takes too many requests.
constexpr std::size_t most_edited_points = 24;
constexpr std::size_t most_edited_axes = 24;

/// Small whole numbers are the cheapest, and positive ones before negative.
std::size_t reading_cost(const Rational& x) {
  return 2 * bit_length(x.get_num()) + 8 * (bit_length(x.get_den()) - 1) + (x < 0 ? 1 : 0);
}

auto outline(const Case& test) {
  return std::tuple(test.earlier != nullptr, test.size(), test.queries.size(), test.rules.k,
                    test.dimensions(), test.kernel);
}

/// Among cases of one outline.
auto complexity(const Case& test) {
  const auto& rules = test.rules;
  std::size_t places = 0;
  std::size_t numbers = reading_cost(rules.default_target) + reading_cost(rules.payoffs.correct) +
                        reading_cost(rules.payoffs.wrong) + reading_cost(rules.payoffs.none);
  for (const auto* points : {&test.rows, &test.queries}) {
    for (const auto& point : *points) {
      for (const double x : point.x) places += reading_cost(x);
      for (const double weight : point.given) numbers += reading_cost(weight);
      numbers += reading_cost(point.y) + point.group;
    }
  }
  return std::tuple(count_edges(test), has_shuffled_rows(test), places, numbers, rules.classes,
                    rules.table.size());
}

/// The first query at 0, and each row at its rank. Other queries go beyond either end.
void lay_on_a_line(Case& test) {
  const Order order = test.order(test.queries[0]);
  if (test.radius) {
    const auto inside = std::ranges::count_if(test.squared_distances(test.queries[0]), [&](auto d) {
      return d <= *test.radius * *test.radius;
    });
    test.radius = static_cast<double>(inside) + 0.5;
  }
  for (std::size_t rank = 0; rank < order.size(); ++rank) test.rows[order[rank]].x = {rank + 1.0};
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    test.queries[q].x = {q % 2 == 0 ? 0 : order.size() + 1.0};
  }
}

/// The same, but a row stays at distance 0 or at the radius, and a large offset and ties stay.
void lay_on_a_line_with_edges(Case& test) {
  const Case before = test;
  lay_on_a_line(test);
  const Order order = before.order(before.queries[0]);
  for (const auto& level : levels_in(before, before.queries[0], order)) {
    for (std::size_t rank = level.first + 1; rank < level.end(); ++rank) {
      test.rows[order[rank]].x = test.rows[order[level.first]].x;
    }
  }
  const double step = has_zero_distance(before) ? 1 : 0;
  const double offset = has_large_offset(before) ? 100'000 : 0;
  for (auto& row : test.rows) row.x[0] += offset - step;
  for (auto& query : test.queries) query.x[0] += offset;
  if (test.radius) *test.radius -= step + (has_row_at_radius(before) ? 0.5 : 0);
}

void sort_rows(Case& test) {
  const Case unsorted = test;
  const Order order = test.order(test.queries[0]);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    test.rows[rank] = unsorted.rows[order[rank]];
    for (std::size_t q = 0; test.kernel == Kernel::given && q < test.queries.size(); ++q) {
      test.queries[q].given[rank] = unsorted.queries[q].given[order[rank]];
    }
  }
}

template <class Items>
void erase_run(Items& items, std::size_t first, std::size_t count) {
  items.erase(items.begin() + first, items.begin() + std::min(items.size(), first + count));
}

Edit for_all_points(const std::function<void(Point&)>& change) {
  return [change](Case& test) {
    std::for_each(test.rows.begin(), test.rows.end(), change);
    std::for_each(test.queries.begin(), test.queries.end(), change);
  };
}

void add_rule_edits(std::vector<Edit>& edits, const Case& test) {
  const std::size_t k = test.rules.k;
  for (const std::size_t less : {std::size_t{1}, test.size() + 1, k / 2, k - 2, k - 1}) {
    if (test.has_k() && less >= 1 && less < k)
      edits.emplace_back([=](Case& c) { c.rules.k = less; });
  }
  edits.emplace_back([](Case& c) {
    c.kernel = Kernel::uniform;
    for (auto& query : c.queries) query.given.clear();
  });
  edits.emplace_back([](Case& c) { c.rules.default_target = 0; });
  edits.emplace_back([](Case& c) { c.rules.default_target = 1; });
  edits.emplace_back([](Case& c) { c.rules.payoffs = {}; });
  edits.emplace_back([](Case& c) { c.rules.payoffs = {1, -1, 0}; });
  edits.emplace_back([](Case& c) {
    if (c.rules.table.size() > c.size()) c.rules.table.resize(c.size() + 1);
    for (auto& row : c.rules.table) row.resize(c.rules.table.size());
  });
}

void add_label_edits(std::vector<Edit>& edits, const Case& test) {
  const double own = test.queries[0].y;
  if (!test.has_labels()) {
    edits.push_back(for_all_points([=](Point& p) { p.y -= own; }));
    edits.push_back(for_all_points([](Point& p) { p.y = std::round(p.y); }));
    return;
  }
  edits.push_back(for_all_points([=](Point& p) { p.y = p.y == own ? 0 : p.y == 0 ? own : p.y; }));
  const double least = std::min(own, std::ranges::min(test.rows, {}, &Point::y).y);
  if (test.queries.size() == 1 && least > 0) {
    edits.push_back(for_all_points([=](Point& p) { p.y -= least; }));
  }
  for (std::size_t fewer = std::max<std::size_t>(test.rules.classes, 2) - 2; fewer > 0;
       fewer /= 2) {
    edits.emplace_back([fewer](Case& c) {
      c.rules.classes -= fewer;
      for_all_points([&](Point& p) { p.y = std::min(p.y, c.rules.classes - 1.0); })(c);
    });
  }
}

void add_place_edits(std::vector<Edit>& edits, const Case& test) {
  edits.emplace_back(lay_on_a_line);
  if (count_edges(test) > 0) edits.emplace_back(lay_on_a_line_with_edges);
  edits.emplace_back(sort_rows);
  // Runs of features, from the last on: long ones first, and single ones once there are few.
  for (std::size_t run = test.dimensions() / 2; run > 0; run /= 2) {
    const std::size_t runs = std::min(test.dimensions() / run, most_edited_axes);
    for (std::size_t i = 1; i <= runs; ++i) {
      edits.push_back(for_all_points([=](Point& p) { erase_run(p.x, p.x.size() - i * run, run); }));
    }
  }
  edits.push_back(for_all_points([origin = test.queries[0].x](Point& p) {
    for (std::size_t axis = 0; axis < origin.size(); ++axis) p.x[axis] -= origin[axis];
  }));
  edits.push_back(for_all_points([](Point& p) {
    for (auto& x : p.x) x = std::round(x) + 0.0;
  }));
}

void add_point_edits(std::vector<Edit>& edits, const Case& test, std::vector<Point> Case::*side,
                     std::size_t index) {
  const auto add = [&](const std::function<void(Point&)>& change) {
    edits.emplace_back([=](Case& c) { change((c.*side)[index]); });
  };
  const Point& point = (test.*side)[index];
  for (const double y : {0, 1}) add([=](Point& p) { p.y = y; });
  for (const long group : {0, 1}) add([=](Point& p) { p.group = group; });
  for (std::size_t axis = 0; axis < std::min(point.x.size(), most_edited_axes); ++axis) {
    for (const double x : {0.0, 1.0, std::trunc(point.x[axis] / 2), std::round(point.x[axis])}) {
      add([=](Point& p) { p.x[axis] = x + 0.0; });
    }
  }
  for (std::size_t row = 0; row < point.given.size(); ++row) {
    for (const double weight : {1, 2, 3}) add([=](Point& p) { p.given[row] = weight; });
  }
}

}  // namespace

bool is_simpler(const Case& a, const Case& b) {
  return outline(a) != outline(b) ? outline(a) < outline(b) : complexity(a) < complexity(b);
}

Case without_rows(Case test, std::size_t first, std::size_t count) {
  erase_run(test.rows, first, count);
  for (auto& query : test.queries) {
    if (test.kernel == Kernel::given) erase_run(query.given, first, count);
  }
  if (!test.has_k()) test.rules.k = test.size();
  return test;
}

Case without_queries(Case test, std::size_t first, std::size_t count) {
  erase_run(test.queries, first, count);
  return test;
}

Case on_its_own(Case test) {
  test.earlier.reset();
  for_all_points([](Point& p) {
    for (auto& x : p.x) x = 0 - x;
  })(test);
  return test;
}

std::vector<Edit> simplifying_edits(const Case& test) {
  std::vector<Edit> edits;
  add_rule_edits(edits, test);
  add_place_edits(edits, test);
  add_label_edits(edits, test);
  if (test.size() + test.queries.size() > most_edited_points) return edits;
  for (const auto side : {&Case::queries, &Case::rows}) {
    for (std::size_t i = 0; i < (test.*side).size(); ++i) add_point_edits(edits, test, side, i);
  }
  return edits;
}

}  // namespace shapcert::audit
