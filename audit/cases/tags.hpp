#pragma once

#include <string_view>
#include <vector>

#include "audit/cases/drawing.hpp"

namespace shapcert::audit {

/// In the order of their records. Random streams are numbered through the tags in that order.
enum class TagId {
  one_point,
  two_points,
  n_below_k,
  n_equals_k,
  n_just_above_k,
  sorted_rows,
  shuffled_rows,
  one_class,
  absent_class,
  tied_votes,
  extreme_weights,
  extreme_targets,
  dimensions,
  several_queries,
  tied_distances,
  medium,
  batches,
  large,
  large_k,
  zero_distance,
  at_radius,
  large_offset,
  weight_sums,
  table_parts,
  whole_table,
  rising_weights,
  zero_weights,
  many_rows,
  many_queries,
  many_classes,
  many_features,
  repeated_request,
  duplicate_rows,
  large_ties,
};

/// All that is known of a tag: how to draw its cases, and how to recognise them.
struct TagRecord {
  /// What its cases need where the game, and the cost of the truth, leave a choice.
  /// `plain` is equal unless an option names the kernel, and never real where votes are counted.
  enum class Weights { any, whole, real, equal, given, plain };

  TagId id = {};
  std::string_view name = {};
  std::string_view fault = {};  ///< What its cases are drawn to expose.
  std::size_t repeats = 0;
  /// Each is N and K, and the number of queries and of dimensions if they are not 1.
  std::vector<Size> sizes = {};
  bool (*suits)(const Settings&) = [](const Settings&) { return true; };
  Size (*resize)(const Settings&, Size) = [](const Settings&, Size size) { return size; };
  Weights weights = Weights::any;
  Drawing drawing = {};
  /// Whether a case that was drawn for another tag has this one's feature.
  bool (*shows_in)(const Case&) = [](const Case&) { return false; };
  std::string_view circumstance = {};  ///< The feature, as it follows "It fails only".
  bool follows_k = false;              ///< Where K is fixed, N moves with it.
  bool from_table = false;             ///< Its cases are cut from a table, in place of all others.
  bool may_be_given_up = false;  ///< A valuator that runs out of time or memory does not fail.

  [[nodiscard]] bool fits(const Case& test) const { return test.tag == name || shows_in(test); }
};

/// The largest K of most cases, which is below the default of several valuators.
inline constexpr std::size_t largest_usual_k = 8;

/// The records from `many-rows` on: the sizes and the repetitions of real data.
std::vector<TagRecord> tags_of_real_data();

/// By TagId.
const std::vector<TagRecord>& tag_records();
const TagRecord& record_of(TagId tag);
std::string_view name_of(TagId tag);
/// Null if there is none, as a saved failure may have any tag.
const TagRecord* find_tag(std::string_view name);
std::string_view fault_of(std::string_view tag);

}  // namespace shapcert::audit
