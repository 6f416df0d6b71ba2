#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/neighbours/metric.hpp"
#include "games/game.hpp"
#include "games/value_kind.hpp"

namespace shapcert::audit {

enum class Kernel { uniform, inverse_distance, given };
std::string_view name_of(Kernel kernel);
Kernel parse_kernel(std::string_view name);

/// A training row or a query. `y` is a target, a label, or games::outside_bin.
struct Point {
  std::vector<double> x;
  double y = 0;
  long group = 0;                  ///< Of a row, for the Owen value.
  std::vector<double> given = {};  ///< Of a query, under the `given` kernel: each row's weight.
};

/// Up to this many rows, the oracle enumerates coalitions, and a valuator can be expected to.
inline constexpr std::size_t most_enumerated_rows = 10;

using Order = std::vector<std::size_t>;

/// One request: a data set, its queries, and the game that each query plays.
struct Case {
  games::Rules rules = {};
  games::ValueKind value = {};
  Kernel kernel = Kernel::uniform;
  std::optional<double> radius = {};  ///< Only rows within it play: the threshold game.
  std::vector<Point> rows = {};
  std::vector<Point> queries = {};
  std::string tag = {};                       ///< What it was drawn to test.
  std::optional<tables::Metric> metric = {};  ///< Empty is Euclidean, and not named in the request.
  std::optional<std::uint32_t> seed = {};     ///< For a randomised valuator.
  bool needs_doubles = false;                 ///< Its rows may be too close for float32 to rank.
  std::optional<double> epsilon = {};         ///< The widest error that a certificate may have.
  bool lists_coalitions = false;  ///< Where there are too many coalitions, it asks for a few.
  std::shared_ptr<const Case> earlier = {};  ///< Sent just before it, and nearly the same.

  [[nodiscard]] std::size_t size() const { return rows.size(); }
  [[nodiscard]] std::size_t dimensions() const { return rows.front().x.size(); }
  [[nodiscard]] bool has_labels() const { return !rules.has_targets(); }
  /// Elsewhere every row may vote, and `rules.k` is the number of rows.
  [[nodiscard]] bool has_k() const { return rules.has_k() && !radius; }

  /// By row. Drawn coordinates have so few bits that these are exact, except for the cosine.
  [[nodiscard]] std::vector<double> squared_distances(const Point& query) const;
  /// The rows, nearest first; of two at one distance, the earlier.
  [[nodiscard]] Order order(const Point& query) const;
  [[nodiscard]] std::vector<double> weights(const Point& query) const;
};

/// Which rows may be at exactly the same distance.
enum class Ties { none, equal_rows, any };

/// Whether the utility jumps where two sums of weights are equal.
bool is_decided_by_votes(const games::Rules& rules);
/// The rows that are left, nearest first, once each is passed over that rounding could move across
/// the one before it or across the radius.
Order well_spaced_rows(const Case& test, const Point& query, Ties ties);
/// Whether rounding can change no rank and no vote of this query.
bool is_clear_cut(const Case& test, const Point& query, Ties ties);
bool is_clear_cut(const Case& test, Ties ties);

/// The runs of `order` that are equally far from the query.
games::TiedLevels levels_in(const Case& test, const Point& query, const Order& order);
/// Each feature less its mean over the rows, and over its deviation there unless that is 0.
Case standardized(Case test);
/// The labels that some row has.
std::set<double> labels_of(const Case& test);

bool has_one_class(const Case& test);
bool lacks_a_class(const Case& test);
bool has_shuffled_rows(const Case& test);
bool has_zero_distance(const Case& test);
bool has_row_at_radius(const Case& test);
bool has_large_offset(const Case& test);
bool has_equal_rows(const Case& test);
bool has_equal_distances(const Case& test);
/// Whether rows that tie differ in label, target or weight, so that their order can matter.
bool has_unlike_ties(const Case& test);
bool has_rising_weights(const Case& test);
bool has_zero_weight(const Case& test);
/// Whether the case was drawn for this tag, or happens to have the feature that it names.
bool fits_tag(const Case& test, std::string_view tag);

}  // namespace shapcert::audit
