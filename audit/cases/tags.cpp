#include "audit/cases/tags.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "algorithms/core/losses.hpp"
#include "base/limits.hpp"

namespace shapcert::audit {
namespace {

bool game_has_k(const Settings& settings) { return traits_of(settings.game).has_k(); }

bool is_by_differences(const Settings& settings) {
  return !settings.metric || traits_of(*settings.metric).by_differences;
}

/// Powers of two: all tiny, all huge, or both.
Point extreme_row(Draft& draft, std::size_t /*row*/) {
  constexpr std::array<std::pair<int, int>, 4> ranges{{{-24, 24}, {-28, -20}, {-9, 9}, {18, 26}}};
  const auto& range = ranges[draft.repeat % ranges.size()];
  return {{std::ldexp(1, static_cast<int>(draft.between(range.first, range.second)))}};
}

long extreme_weight(Draft& draft) {
  return draft.game.takes_zero_weights ? 7 * draft.between(0, 1) : Drawing().weight(draft);
}

Point row_on_a_small_grid(Draft& draft, std::size_t row) {
  Point point = usual_row(draft, row);
  for (auto& x : point.x) x = draft.between(-2, 2);
  return point;
}

bool put_nearest_first(Case& test) {
  const auto unsorted = test.rows;
  const Order order = test.order(test.queries[0]);
  for (std::size_t rank = 0; rank < test.size(); ++rank) test.rows[rank] = unsorted[order[rank]];
  return true;
}

bool has_only_exact_ties(Case& test) {
  return is_clear_cut(test, Ties::any) && !is_clear_cut(test, Ties::none);
}

bool put_a_row_on_the_query(Case& test) {
  test.rows[test.size() / 2].x = test.queries[0].x;
  return is_clear_cut(test, Ties::none);
}

/// The nearest row alone agrees, so its rank shows in every game. The last repeat stays random.
void single_out_the_nearest(Draft& draft) {
  Case& test = draft.test;
  if (!test.has_labels() || draft.repeat == 2) return;
  const auto own = static_cast<long>(test.queries[0].y);
  for (auto& row : test.rows) row.y = draft.class_other_than(own);
  test.rows[test.order(test.queries[0])[0]].y = own;
}

/// A step of 3, or of 3 and 4, has a length that is exact in any arithmetic.
bool put_a_row_at_the_radius(Case& test) {
  Point& row = test.rows[0];
  const double unit = std::ceil(*test.radius) / 4;
  for (std::size_t axis = 0; axis < row.x.size(); ++axis) {
    row.x[axis] = test.queries[0].x[axis] + (3 + axis) * unit;
  }
  test.radius = std::sqrt(test.squared_distances(test.queries[0])[0]);
  return is_clear_cut(test, Ties::none);
}

/// Coordinates still fit in float32, and the products in |x|^2 - 2 x.q + |q|^2 in a double.
bool move_far_from_the_origin(Case& test) {
  for (auto* points : {&test.rows, &test.queries}) {
    for (auto& point : *points) {
      for (auto& x : point.x) x += 100'000;
    }
  }
  return is_clear_cut(test, Ties::none);
}

/// A valuator that rounds its own inverse distances then has one heavy row, and equal light ones.
Point one_near_row(Draft& /*draft*/, std::size_t row) {
  return {{row == 0 ? 1 : 2.5 + row / 32.0}};
}

/// Behind the nearest row come K - 1 of the other class. Their sum, which is the end of the range,
/// is below one farther weight, equal to it, or as large as any sum can be.
void strain_the_weight_sums(Draft& draft) {
  Case& test = draft.test;
  Point& query = test.queries[0];
  const bool own_side_is_heavy = draft.repeat % 2 == 0;
  const double heavy = own_side_is_heavy ? query.y : 1 - query.y;
  test.rules.tie = own_side_is_heavy ? games::Tie::win : games::Tie::lose;
  const Order order = test.order(query);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const bool light = rank > 0 && rank < test.rules.k;
    const std::array<long, 3> weights{light ? 1 : draft.between(4, 6), 3, 7};
    test.rows[order[rank]].y = light ? 1 - heavy : heavy;
    query.given[order[rank]] = rank == 0 ? 7 : weights[draft.repeat / 2];
  }
}

/// Elsewhere a small case has given weights only if they are asked for.
bool gives_small_cases_weights(const Settings& settings) {
  return is_decided_by_votes(settings.rules) || settings.kernel == Kernel::given;
}

void make_a_weight_rise(Draft& draft) {
  Case& test = draft.test;
  if (is_decided_by_votes(test.rules) && draft.repeat < 2) strain_the_weight_sums(draft);
  if (has_rising_weights(test)) return;
  const Order order = test.order(test.queries[0]);
  test.queries[0].given[order.front()] = 1;
  test.queries[0].given[order.back()] = 7;
}

/// As when weights are rounded: one row has none, or all but one, or all.
void round_weights_to_zero(Draft& draft) {
  auto& weights = draft.test.queries[0].given;
  const std::array<std::size_t, 3> zeros{1, weights.size() - 1, weights.size()};
  std::fill_n(weights.begin(), zeros[draft.repeat / 2], 0);
}

using Tags = std::vector<TagRecord>;
using TagWeights = TagRecord::Weights;

// clang-format off
Tags few_rows() {
  return {
    {.id = TagId::one_point, .name = "one-point",
     .fault = "a division by N - 1, or an empty loop",
     .repeats = 6, .sizes = {{1, 1}},
     .shows_in = [](const Case& test) { return test.size() == 1; },
     .circumstance = "when N = 1"},
    {.id = TagId::two_points, .name = "two-points",
     .fault = "wrong values with the right sum",
     .repeats = 4, .sizes = {{2, 1}, {2, 2}},
     .shows_in = [](const Case& test) { return test.size() == 2; },
     .circumstance = "when N = 2"},
    {.id = TagId::n_below_k, .name = "n-below-k",
     .fault = "a base case that assumes N >= K",
     .repeats = 3, .sizes = {{1, 2}, {1, 3}, {2, 3}, {3, 4}, {3, 5}, {4, 7}, {2, 51}},
     .suits = game_has_k,
     .shows_in = [](const Case& test) { return test.size() < test.rules.k; },
     .circumstance = "when N < K", .follows_k = true},
    {.id = TagId::n_equals_k, .name = "n-equals-k",
     .fault = "a first full window that is missed",
     .repeats = 3, .sizes = {{3, 3}, {4, 4}, {5, 5}},
     .suits = game_has_k,
     .shows_in = [](const Case& c) { return c.has_k() && c.size() == c.rules.k; },
     .circumstance = "when N = K", .follows_k = true},
    {.id = TagId::n_just_above_k, .name = "n-just-above-k",
     .fault = "the first point that can be pushed out",
     .repeats = 3, .sizes = {{3, 2}, {4, 3}, {6, 5}},
     .suits = game_has_k,
     .shows_in = [](const Case& test) { return test.size() == test.rules.k + 1; },
     .circumstance = "when N = K + 1", .follows_k = true},
  };
}

Tags orders_and_votes() {
  return {
    {.id = TagId::sorted_rows, .name = "sorted-rows",
     .fault = "a rank that is off by one, or a reversed ranking",
     .repeats = 3, .sizes = {{3, 1}, {4, 2}, {5, 3}, {7, 3}},
     .drawing = {.accept_places = put_nearest_first}},
    {.id = TagId::shuffled_rows, .name = "shuffled-rows",
     .fault = "values or labels left in rank order",
     .repeats = 3, .sizes = {{3, 1}, {5, 2}, {6, 3}, {7, 4}, {8, 3}},
     .drawing = {.accept_places = [](Case& test) { return has_shuffled_rows(test); }},
     .shows_in = has_shuffled_rows},
    {.id = TagId::one_class, .name = "one-class",
     .fault = "a division by the number of rival classes, or by a variance",
     .repeats = 3, .sizes = {{2, 1}, {4, 3}},
     .drawing = {.label = [](Draft&, long, long special) { return special; },
                 .has_equal_targets = true},
     .shows_in = has_one_class,
     .circumstance = "when the rows have one class"},
    {.id = TagId::absent_class, .name = "absent-class",
     .fault = "classes counted or numbered from the training labels",
     .repeats = 4, .sizes = {{3, 1}, {5, 3}},
     .suits = [](const Settings& settings) { return !settings.rules.has_targets(); },
     .drawing = {.label = [](Draft& draft, long, long special) {
       return draft.class_other_than(special);
     }},
     .shows_in = lacks_a_class,
     .circumstance = "when a class is absent from the rows"},
    {.id = TagId::tied_votes, .name = "tied-votes",
     .fault = "another rule for a tied vote, or a sum of weights out of range",
     .repeats = 4, .sizes = {{3, 2}, {5, 2}, {6, 4}, {7, 3}},
     .suits = [](const Settings& settings) { return is_decided_by_votes(settings.rules); },
     .weights = TagWeights::whole,
     .drawing = {.has_two_classes = [](const Draft& draft) { return draft.repeat < 2; }}},
  };
}

Tags numbers_and_shapes() {
  return {
    {.id = TagId::extreme_weights, .name = "extreme-weights",
     .fault = "a guard added to a distance, a clipped weight, or cancellation",
     .repeats = 4, .sizes = {{3, 2}, {5, 3}},
     .suits = [](const Settings& s) {
       return traits_of(s.game).has_kernels() && is_by_differences(s);
     },
     .weights = TagWeights::real,
     .drawing = {.row = extreme_row, .query = query_at_origin, .weight = extreme_weight},
     .shows_in = has_zero_weight},
    {.id = TagId::extreme_targets, .name = "extreme-targets",
     .fault = "a fixed threshold on values, or rounding to decimals",
     .repeats = 4, .sizes = {{3, 2}, {5, 3}},
     .suits = [](const Settings& s) {
       return s.rules.has_targets() && !s.approximate && !s.max_error;
     },
     .drawing = {.target_unit = [](const Draft& draft) {
       return draft.repeat < 2 ? 0x1p-20 : 0x1p14;
     }}},
    {.id = TagId::dimensions, .name = "dimensions",
     .fault = "another metric, or rescaled features",
     .repeats = 3,
     .sizes = {{3, 1, 1, 2}, {5, 3, 1, 2}, {6, 1, 1, 3}, {7, 3, 1, 8}, {6, 2, 1, 20}},
     .shows_in = [](const Case& test) { return test.dimensions() > 1; },
     .circumstance = "in several dimensions, where the metric matters"},
    {.id = TagId::several_queries, .name = "several-queries",
     .fault = "a sum in place of a mean, or state left from the last query",
     .repeats = 3, .sizes = {{2, 1, 2}, {4, 3, 2}, {5, 2, 3, 2}, {5, 3, 3, 3}},
     .shows_in = [](const Case& test) { return test.queries.size() > 1; },
     .circumstance = "with several queries"},
    {.id = TagId::tied_distances, .name = "tied-distances",
     .fault = "an order that changes from one use to the next",
     .repeats = 4, .sizes = {{2, 1}, {4, 1}, {4, 2}, {5, 3}, {6, 3, 1, 2}, {4, 3, 2}},
     .suits = [](const Settings& settings) { return settings.ties; },
     .drawing = {.row = row_on_a_small_grid, .query = query_at_origin,
                 .ties = Ties::any, .accept_places = has_only_exact_ties},
     .shows_in = has_unlike_ties,
     .circumstance = "when unlike rows are equally far"},
  };
}

Tags large_sizes() {
  return {
    {.id = TagId::medium, .name = "medium",
     .fault = "a cut-off on far rows, or on large K",
     .repeats = 2,
     .sizes = {{10, 1, 1, 2}, {10, 2}, {10, 3}, {24, 7, 1, 3}, {40, 3, 2, 4}, {100, 5}}},
    {.id = TagId::batches, .name = "batches",
     .fault = "labels misaligned across batches, or a mean of unequal means",
     .repeats = 1, .sizes = {{5, 3, 37, 2}, {4, 1, 270}, {24, 3, 70, 2}, {300, 3, 70}},
     .shows_in = [](const Case& test) { return test.tag == name_of(TagId::many_queries); }},
    {.id = TagId::large, .name = "large",
     .fault = "a binomial past the range of a double, or tiny values lost",
     .repeats = 1, .sizes = {{1100, 3}, {1100, 5, 2}, {5000, 3}},
     .shows_in = [](const Case& test) { return test.tag == name_of(TagId::many_rows); }},
    {.id = TagId::large_k, .name = "large-k",
     .fault = "a K that is capped, or a buffer of fixed size",
     .repeats = 2,
     .sizes = {{10, 9}, {14, 10}, {16, 11, 1, 2}, {30, 20}, {40, 33, 1, 3}, {110, 99},
               {120, 100}},
     .suits = game_has_k,
     .drawing = {.has_two_classes = [](const Draft& draft) { return draft.size.k > 11; }},
     .shows_in = [](const Case& test) {
       return test.rules.k > largest_usual_k && test.size() > test.rules.k;
     },
     .circumstance = "when K is above 8, and N above K", .follows_k = true},
  };
}

Tags special_places() {
  return {
    {.id = TagId::zero_distance, .name = "zero-distance",
     .fault = "a row at the query's place that is dropped, or ranked last",
     .repeats = 3, .sizes = {{2, 1}, {4, 1, 1, 2}, {6, 3}, {5, 3, 2, 3}},
     .weights = TagWeights::equal,
     .drawing = {.accept_places = put_a_row_on_the_query,
                 .finish = single_out_the_nearest},
     .shows_in = has_zero_distance,
     .circumstance = "when a row is at distance 0"},
    {.id = TagId::at_radius, .name = "at-radius",
     .fault = "< in place of <= at the radius",
     .repeats = 3, .sizes = {{1, 1}, {3, 1}, {5, 1, 2}, {6, 1, 1, 2}},
     .suits = [](const Settings& s) {
       return traits_of(s.game).has_radius && is_by_differences(s);
     },
     .drawing = {.accept_places = put_a_row_at_the_radius},
     .shows_in = has_row_at_radius,
     .circumstance = "when a row is exactly at the radius"},
    {.id = TagId::large_offset, .name = "large-offset",
     .fault = "distances from |a|^2 + |b|^2 - 2 a.b in float32",
     .repeats = 3, .sizes = {{3, 1}, {6, 3, 2, 2}, {7, 3, 1, 3}, {30, 5, 1, 4}},
     .suits = is_by_differences,
     .drawing = {.accept_places = move_far_from_the_origin},
     .shows_in = has_large_offset,
     .circumstance = "far from the origin"},
    {.id = TagId::weight_sums, .name = "weight-sums",
     .fault = "a sum of weights that is clamped to its range",
     .repeats = 6, .sizes = {{3, 2}, {5, 3}, {7, 4}},
     .suits = [](const Settings& s) {
       return is_decided_by_votes(s.rules) && is_by_differences(s);
     },
     .weights = TagWeights::given,
     .drawing = {.has_two_classes = [](const Draft&) { return true; },
                 .row = one_near_row, .query = query_at_origin,
                 .finish = strain_the_weight_sums},
     .follows_k = true},
  };
}

Tags cuts_of_a_table() {
  return {
    {.id = TagId::table_parts, .name = "table-parts",
     .fault = "a fault that a few rows of your table can show",
     .repeats = 3,
     .sizes = {{1, 1}, {2, 1}, {2, 3}, {3, 3}, {4, 3}, {5, 2, 2}, {6, 1, 3}, {7, 5},
               {8, 3, 2}, {10, 3}, {30, 10, 2}, {30, 11}, {100, 5, 3}, {300, 3}},
     .from_table = true},
    {.id = TagId::whole_table, .name = "whole-table",
     .fault = "a fault that needs your table's size or spread",
     .repeats = 1,
     .sizes = {{limits::points, 1}, {limits::points, 5}, {limits::points, 3, 8}},
     .from_table = true},
  };
}

Tags odd_weights() {
  return {
    {.id = TagId::rising_weights, .name = "rising-weights",
     .fault = "weights that are taken to fall with distance",
     .repeats = 4, .sizes = {{3, 2}, {5, 3}, {7, 4}},
     .suits = [](const Settings& s) {
       return traits_of(s.game).has_kernels() &&
              (gives_small_cases_weights(s) || !algorithms::has_quadratic_loss(s.rules));
     },
     .resize = [](const Settings& s, Size size) {
       if (!gives_small_cases_weights(s)) size.n += most_enumerated_rows;
       return size;
     },
     .weights = TagWeights::given,
     .drawing = {.has_two_classes = [](const Draft& draft) { return draft.repeat < 3; },
                 .finish = make_a_weight_rise, .lets_weights_rise = true},
     .shows_in = has_rising_weights,
     .circumstance = "when a weight rises with distance", .follows_k = true},
    {.id = TagId::zero_weights, .name = "zero-weights",
     .fault = "a row without weight that is taken to be on one side",
     .repeats = 6, .sizes = {{2, 2}, {4, 2}},
     .suits = [](const Settings& s) { return traits_of(s.game).takes_zero_weights; },
     .weights = TagWeights::given,
     .drawing = {.has_two_classes = [](const Draft&) { return true; },
                 .finish = round_weights_to_zero},
     .shows_in = has_zero_weight,
     .circumstance = "when a weight is 0"},
  };
}
// clang-format on

}  // namespace

const std::vector<TagRecord>& tag_records() {
  static const Tags records = [] {
    Tags all;
    for (const auto& group :
         {few_rows(), orders_and_votes(), numbers_and_shapes(), large_sizes(), special_places(),
          cuts_of_a_table(), odd_weights(), tags_of_real_data()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return records;
}

std::string_view name_of(TagId tag) {
  return static_cast<std::size_t>(tag) < tag_records().size() ? record_of(tag).name : "";
}

const TagRecord& record_of(TagId tag) { return tag_records()[static_cast<std::size_t>(tag)]; }

const TagRecord* find_tag(std::string_view name) {
  const auto found = std::ranges::find(tag_records(), name, &TagRecord::name);
  return found == tag_records().end() ? nullptr : &*found;
}

std::string_view fault_of(std::string_view tag) {
  const TagRecord* const record = find_tag(tag);
  return record != nullptr ? record->fault : "";
}

bool fits_tag(const Case& test, std::string_view tag) {
  const TagRecord* const record = find_tag(tag);
  return record != nullptr ? record->fits(test) : test.tag == tag;
}

}  // namespace shapcert::audit
