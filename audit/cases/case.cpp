#include "audit/cases/case.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// 256 roundings of a float32, and 512 of a double.
constexpr double clear_margin = 0x1p-16;
constexpr double margin_in_doubles = 0x1p-44;
constexpr std::size_t most_rows_with_real_votes = 12;
/// Nearer than this, 1 - cos has too few right digits to be inverted.
constexpr double least_inverted_cosine_distance = 0x1p-4;

const std::vector<std::string_view>& kernel_names() {
  static const std::vector<std::string_view> names{"uniform", "inverse-distance", "given"};
  return names;
}

double inner_product(const Point& a, const Point& b) {
  return std::inner_product(a.x.begin(), a.x.end(), b.x.begin(), 0.0);
}

double squared_norm(const Point& point) { return inner_product(point, point); }

double squared_distance(tables::Metric metric, const Point& a, const Point& b) {
  const auto sum_of = [&](const auto& term) {
    return std::inner_product(a.x.begin(), a.x.end(), b.x.begin(), 0.0, std::plus<>(),
                              [&](double u, double v) { return term(u - v); });
  };
  const auto square = [](double x) { return x * x; };
  switch (metric) {
    case tables::Metric::euclidean: break;
    case tables::Metric::manhattan: return square(sum_of([](double x) { return std::abs(x); }));
    case tables::Metric::cosine: {
      const double lengths = std::sqrt(squared_norm(a)) * std::sqrt(squared_norm(b));
      return lengths == 0 ? 1 : square(1 - inner_product(a, b) / lengths);
    }
  }
  return sum_of(square);
}

bool is_far_from_origin(const Point& query, const std::vector<double>& squares) {
  return squared_norm(query) > 0x1p20 * std::max(1.0, std::ranges::max(squares));
}

bool fits_float32(const Point& point) {
  return std::ranges::all_of(point.x, [](double x) {
    return std::abs(x) < 1e38 && static_cast<double>(static_cast<float>(x)) == x;
  });
}

/// How far rounding could move the squared distances of one query.
class Margins {
 public:
  Margins(const Case& test, const Point& query)
      : squares(test.squared_distances(query)),
        test_(test),
        query_(query),
        exact_offset_(is_far_from_origin(query, squares) && fits_float32(query) &&
                      std::ranges::all_of(test.rows, fits_float32)) {}

  /// It is relative to the norms, since |x|^2 - 2 x.q + |q|^2 is a usual way to a distance. At a
  /// large offset that way is a fault in float32, where the differences would have been exact.
  [[nodiscard]] double of(std::size_t row) const {
    const double unit = test_.needs_doubles ? margin_in_doubles : clear_margin;
    if (is_cosine()) return 2 * unit * (std::sqrt(squares[row]) + unit);
    return std::max(unit * squares[row], (exact_offset_ ? margin_in_doubles : unit) * norms(row));
  }

  [[nodiscard]] bool can_be_nearest(std::size_t row) const {
    if (test_.kernel != Kernel::inverse_distance) {
      return squares[row] > of(row) || test_.rows[row].x == query_.x;
    }
    if (is_cosine()) return std::sqrt(squares[row]) >= least_inverted_cosine_distance;
    return squares[row] > (exact_offset_ ? of(row) : clear_margin * norms(row));
  }

  [[nodiscard]] bool has_a_side_of_the_radius(std::size_t row) const {
    if (!test_.radius) return true;
    const double gap = std::abs(squares[row] - *test_.radius * *test_.radius);
    const bool exactly_on_it =
        gap == 0 && !is_cosine() && fits_float32(test_.rows[row]) && fits_float32(query_);
    return exactly_on_it || gap > of(row);
  }

  [[nodiscard]] bool has_a_distance(std::size_t row) const {
    return !is_cosine() || (squared_norm(test_.rows[row]) > 0 && squared_norm(query_) > 0);
  }

  const std::vector<double> squares;

 private:
  [[nodiscard]] bool is_cosine() const { return test_.metric == tables::Metric::cosine; }
  [[nodiscard]] double norms(std::size_t row) const {
    return squared_norm(test_.rows[row]) + squared_norm(query_);
  }

  const Case& test_;
  const Point& query_;
  bool exact_offset_;
};

template <class Test>
bool for_some_query(const Case& test, const Test& holds) {
  return std::ranges::any_of(test.queries, [&](const Point& query) {
    return holds(query, test.squared_distances(query));
  });
}

/// Tries every way to put up to `room` more of the weights from `next` on two sides.
struct Ballot {
  double lead = 0;
  double total = 0;
  std::size_t voters = 0;

  [[nodiscard]] bool stays_clear(const std::vector<double>& weights, std::size_t next,
                                 std::size_t room) const {
    const bool equal_pair = voters == 2 && lead == 0;  // Equal in any arithmetic.
    if (voters > 0 && !equal_pair && std::abs(lead) <= clear_margin * total) return false;
    for (std::size_t row = next; room > 0 && row < weights.size(); ++row) {
      for (const double side : {1, -1}) {
        const Ballot more{lead + side * weights[row], total + weights[row], voters + 1};
        if (!more.stays_clear(weights, row + 1, room - 1)) return false;
      }
    }
    return true;
  }
};

bool are_alike(const Case& test, const Point& query, std::size_t a, std::size_t b) {
  return test.rows[a].y == test.rows[b].y &&
         (query.given.empty() || query.given[a] == query.given[b]);
}

/// `holds(query, nearer, next, tied)` for two rows of neighbouring ranks.
template <class Test>
bool for_some_neighbours(const Case& test, const Test& holds) {
  return for_some_query(test, [&](const Point& query, const auto& squares) {
    const Order order = test.order(query);
    return std::ranges::adjacent_find(order, [&](auto a, auto b) {
             return holds(query, a, b, squares[a] == squares[b]);
           }) != order.end();
  });
}

}  // namespace

std::string_view name_of(Kernel kernel) { return kernel_names()[static_cast<std::size_t>(kernel)]; }

Kernel parse_kernel(std::string_view name) {
  return static_cast<Kernel>(choose(name, kernel_names()));
}

std::vector<double> Case::squared_distances(const Point& query) const {
  std::vector<double> squares;
  squares.reserve(size());
  for (const auto& row : rows) {
    squares.push_back(squared_distance(metric.value_or(tables::Metric::euclidean), row, query));
  }
  return squares;
}

Order Case::order(const Point& query) const {
  const auto squares = squared_distances(query);
  Order order(size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return squares[a] < squares[b]; });
  return order;
}

std::vector<double> Case::weights(const Point& query) const {
  if (kernel == Kernel::given) return query.given;
  auto weights = squared_distances(query);
  for (auto& weight : weights) weight = kernel == Kernel::uniform ? 1 : 1 / std::sqrt(weight);
  return weights;
}

bool is_decided_by_votes(const games::Rules& rules) {
  return rules.has_tie() || (rules.has_loss() && traits_of(rules.loss).has_ties);
}

Order well_spaced_rows(const Case& test, const Point& query, Ties ties) {
  const Margins margins(test, query);
  const auto is_behind = [&](std::size_t row, std::size_t previous) {
    const double gap = margins.squares[row] - margins.squares[previous];
    const bool tied = gap == 0 && margins.squares[row] > 0 && test.metric != tables::Metric::cosine;
    const bool equal = gap == 0 && test.rows[row].x == test.rows[previous].x &&
                       are_alike(test, query, row, previous);
    return (ties == Ties::any && tied) || (ties != Ties::none && equal) ||
           gap > std::max(margins.of(row), margins.of(previous));
  };
  Order kept;
  for (const auto row : test.order(query)) {
    if (!margins.has_a_distance(row) || !margins.has_a_side_of_the_radius(row)) continue;
    if (kept.empty() ? margins.can_be_nearest(row) : is_behind(row, kept.back()))
      kept.push_back(row);
  }
  return kept;
}

bool is_clear_cut(const Case& test, const Point& query, Ties ties) {
  if (well_spaced_rows(test, query, ties).size() < test.size()) return false;
  if (test.kernel != Kernel::inverse_distance || !is_decided_by_votes(test.rules)) return true;
  return test.size() <= most_rows_with_real_votes &&
         Ballot().stays_clear(test.weights(query), 0, test.rules.k);
}

bool is_clear_cut(const Case& test, Ties ties) {
  return std::ranges::all_of(test.queries,
                             [&](const Point& query) { return is_clear_cut(test, query, ties); });
}

games::TiedLevels levels_in(const Case& test, const Point& query, const Order& order) {
  const auto squares = test.squared_distances(query);
  return games::tied_levels(
      order.size(), [&](auto rank) { return squares[order[rank]] == squares[order[rank - 1]]; });
}

Case standardized(Case test) {
  for (std::size_t axis = 0; axis < test.dimensions(); ++axis) {
    // From the first row, so that a constant feature has a deviation of exactly 0.
    const double first = test.rows[0].x[axis];
    double total = 0;
    for (const auto& row : test.rows) total += row.x[axis] - first;
    const double mean = first + total / test.size();
    double squares = 0;
    for (const auto& row : test.rows) squares += (row.x[axis] - mean) * (row.x[axis] - mean);
    const double deviation = squares > 0 ? std::sqrt(squares / test.size()) : 1;
    for (auto* points : {&test.rows, &test.queries}) {
      for (auto& point : *points) point.x[axis] = (point.x[axis] - mean) / deviation;
    }
  }
  return test;
}

std::set<double> labels_of(const Case& test) {
  std::set<double> labels;
  for (const auto& row : test.rows) labels.insert(row.y);
  labels.erase(games::outside_bin);
  return labels;
}

bool has_one_class(const Case& test) { return test.has_labels() && labels_of(test).size() <= 1; }

bool lacks_a_class(const Case& test) {
  return test.has_labels() && labels_of(test).size() < test.rules.classes;
}

bool has_shuffled_rows(const Case& test) {
  return for_some_query(
      test, [](const Point&, const auto& squares) { return !std::ranges::is_sorted(squares); });
}

bool has_zero_distance(const Case& test) {
  return std::ranges::any_of(test.queries, [&](const Point& query) {
    return std::ranges::count(test.rows, query.x, &Point::x) > 0;
  });
}

bool has_row_at_radius(const Case& test) {
  return test.radius && for_some_query(test, [&](const Point&, const auto& squares) {
           return std::ranges::count(squares, *test.radius * *test.radius) > 0;
         });
}

bool has_large_offset(const Case& test) { return for_some_query(test, is_far_from_origin); }

bool has_equal_rows(const Case& test) {
  return for_some_neighbours(test, [&](const Point&, auto a, auto b, bool tied) {
    return tied && test.rows[a].x == test.rows[b].x;
  });
}

bool has_equal_distances(const Case& test) {
  return for_some_neighbours(test, [](const Point&, auto, auto, bool tied) { return tied; });
}

bool has_unlike_ties(const Case& test) {
  return for_some_neighbours(test, [&](const Point& query, auto a, auto b, bool tied) {
    return tied && !are_alike(test, query, a, b);
  });
}

bool has_rising_weights(const Case& test) {
  return test.kernel == Kernel::given &&
         for_some_neighbours(test, [](const Point& query, auto a, auto b, bool tied) {
           return tied ? query.given[a] != query.given[b] : query.given[a] < query.given[b];
         });
}

bool has_zero_weight(const Case& test) {
  return std::ranges::any_of(
      test.queries, [](const Point& query) { return std::ranges::count(query.given, 0) > 0; });
}

}  // namespace shapcert::audit
