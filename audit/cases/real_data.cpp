#include <algorithm>
#include <array>

#include "audit/cases/tags.hpp"

namespace shapcert::audit {
namespace {

/// float32 tells no more angles apart than this, with room to spare.
constexpr std::size_t most_angles = 4096;

bool is_asked_once(const Settings& settings) { return !settings.unbiased; }

bool always(const Draft& /*draft*/) { return true; }

std::size_t places_of_many_rows(const Draft& draft) {
  return draft.test.metric == tables::Metric::cosine ? most_angles : draft.size.n;
}

/// The truth takes time with the square of the rows in the bin.
void leave_most_outside_the_bin(Draft& draft) {
  for (std::size_t row = 0; draft.game.has_bins && row < draft.size.n; ++row) {
    if (row % 16 != 15) draft.test.rows[row].y = games::outside_bin;
  }
}

/// No accident of the labels then lets an option skip the one case of its size.
void give_each_class_a_row(Draft& draft) {
  Case& test = draft.test;
  for (std::size_t row = 0; test.has_labels() && row < test.size(); ++row) {
    test.rows[row].y = row % test.rules.classes;
  }
}

/// The step has no factor in common with 300, and its first two labels are 299 and 256.
void use_every_class(Draft& draft) {
  give_each_class_a_row(draft);
  const std::size_t classes = draft.test.rules.classes;
  std::size_t label = classes - 1;
  for (auto& query : draft.test.queries) {
    query.y = label;
    label = (label + classes - 43) % classes;
  }
}

/// Where rivals vote or a loss sums over the classes, each class matters to every query. Share loss
/// would need a query of each, whose truth is quick only in the threshold game.
Size queries_for_classes(const Settings& settings, Size size) {
  if (!traits_of(settings.game).has_kernels()) return size;
  size.queries = settings.rules.has_loss() && settings.rules.loss == games::Loss::share ? 20 : 3;
  return size;
}

Point query_of_halves(Draft& draft) { return {std::vector<double>(draft.size.dimensions, 0.5)}; }

/// Each feature sets one row apart from the query by 1, and all ranks lie within less than that.
/// So without any one feature, its row comes first. Odd repeats reverse the ranks.
Point row_with_its_own_features(Draft& draft, std::size_t row) {
  Point point = query_of_halves(draft);
  const std::size_t rank = draft.repeat % 2 == 0 ? row : draft.size.n - 1 - row;
  for (std::size_t axis = row; axis < point.x.size(); axis += draft.size.n) {
    point.x[axis] += (2 * draft.between(0, 1) - 1) * (axis == row ? 1 + rank / 64.0 : 1);
  }
  return point;
}

/// Rows of neighbouring ranks disagree, so that any change of a rank or of K shows.
void alternate_by_rank(Draft& draft) {
  Case& test = draft.test;
  const double own = test.queries[0].y;
  const Order order = test.order(test.queries[0]);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const bool even = rank % 2 == 0;
    const double target = even ? 2.0 * (1 + rank % 4 / 2.0) : -2;
    test.rows[order[rank]].y = !test.has_labels() ? target : even ? own : 1 - own;
  }
}

/// In turn K, the rows' labels and the queries'.
void change_one_field(const Draft& draft, Case& test) {
  if (draft.repeat == 0 && draft.has_free_k) {
    test.rules.k -= 2;
    return;
  }
  for (auto& point : draft.repeat == 2 ? test.queries : test.rows) {
    point.y = test.has_labels() ? 1 - point.y : point.y + 2;
  }
}

/// Real weights leave a vote clear only if no more than two are equal.
std::size_t places_of_duplicates(const Draft& draft) {
  return draft.size.n <= most_enumerated_rows ? draft.size.n - 1 : draft.size.n / 3;
}

/// Rows tie in threes, or in a small case in fours. In odd repeats they also share their place.
Point row_in_a_level(Draft& draft, std::size_t row) {
  constexpr std::array<std::array<double, 2>, 4> directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const std::size_t tied = draft.size.n < 30 ? 4 : 3;
  const std::size_t level = row / tied;
  const auto& [across, up] = directions[(draft.repeat % 2 == 0 ? row : level) % 4];
  return {{across * (level + 1), up * (level + 1)}};
}

}  // namespace

// clang-format off
std::vector<TagRecord> tags_of_real_data() {
  constexpr auto plain = TagRecord::Weights::plain;
  return {
    {.id = TagId::many_rows, .name = "many-rows",
     .fault = "an index in 16 bits, a product in 32, or only the nearest rows",
     .repeats = 1, .sizes = {{70'000, 3}},
     .weights = plain,
     .drawing = {.has_two_classes = always, .places = places_of_many_rows,
                 .ties = Ties::equal_rows, .finish = leave_most_outside_the_bin},
     .may_be_given_up = true},
    {.id = TagId::many_queries, .name = "many-queries",
     .fault = "a mean of the means of large batches",
     .repeats = 1, .sizes = {{5, 3, 1100}},
     .weights = plain,
     .drawing = {.finish = give_each_class_a_row},
     .follows_k = true, .may_be_given_up = true},
    {.id = TagId::many_classes, .name = "many-classes",
     .fault = "a label in one byte, or a fixed number of classes",
     .repeats = 1, .sizes = {{330, 3, 300, 1, 300}},
     .suits = [](const Settings& s) { return !s.rules.has_targets() && !s.rules.has_payoffs(); },
     .resize = queries_for_classes,
     .weights = plain,
     .drawing = {.finish = use_every_class},
     .may_be_given_up = true},
    {.id = TagId::many_features, .name = "many-features",
     .fault = "features that are projected, or cut off",
     .repeats = 2, .sizes = {{8, 1, 1, 800}, {20, 3, 1, 800}},
     .suits = is_asked_once,
     .weights = plain,
     .drawing = {.has_two_classes = always, .row = row_with_its_own_features,
                 .query = query_of_halves, .radius_unit = 0x1p-18, .finish = alternate_by_rank},
     .may_be_given_up = true},
    {.id = TagId::repeated_request, .name = "repeated-request",
     .fault = "a cache whose key lacks K or the labels",
     .repeats = 3, .sizes = {{7, 5}, {30, 5, 2, 3}},
     .suits = is_asked_once,
     .drawing = {.has_two_classes = always, .finish = alternate_by_rank,
                 .make_earlier = change_one_field},
     .may_be_given_up = true},
    {.id = TagId::duplicate_rows, .name = "duplicate-rows",
     .fault = "equal rows that are merged, or lost",
     .repeats = 2, .sizes = {{2, 1}, {4, 1}, {6, 3, 2, 2}, {30, 5, 1, 3}, {600, 3}},
     .drawing = {.places = places_of_duplicates, .ties = Ties::equal_rows},
     .shows_in = has_equal_rows,
     .circumstance = "when rows are at the same place"},
    {.id = TagId::large_ties, .name = "large-ties",
     .fault = "two sorts that order a tie differently, as some do past 16 rows",
     .repeats = 2, .sizes = {{24, 3, 1, 2}, {45, 5, 1, 2}, {90, 3, 1, 2}},
     .suits = [](const Settings& s) { return s.ties && !s.own; },
     .weights = plain,
     .drawing = {.row = row_in_a_level, .query = query_at_origin, .ties = Ties::any}},
  };
}
// clang-format on

}  // namespace shapcert::audit
