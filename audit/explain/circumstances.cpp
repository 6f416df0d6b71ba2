#include "audit/explain/circumstances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "audit/cases/tags.hpp"

namespace shapcert::audit {
namespace {

constexpr std::size_t fewest_right_elsewhere = 5;

struct Circumstance {
  std::string words;
  std::function<bool(const Features&)> holds;
  /// What a case cannot keep once it lacks the circumstance.
  Hazards lost = {};
  std::size_t Extent::*lost_size = nullptr;

  [[nodiscard]] bool is_tested_by(const Features& passed, Features failed) const {
    if (lost_size != nullptr) failed.extent.*lost_size = 0;
    return !holds(passed) && includes(passed.hazards, failed.hazards & ~lost) &&
           passed.extent.reaches(failed.extent);
  }
};

Circumstance of_tag(TagId id, Hazards lost = {}, std::size_t Extent::*lost_size = nullptr) {
  return {std::string(record_of(id).circumstance),
          [id](const Features& each) { return each.tags[static_cast<std::size_t>(id)]; }, lost,
          lost_size};
}

Circumstance of_hazard(std::string words, Hazard hazard, Hazards also_lost = {}) {
  return {std::move(words),
          [hazard](const Features& each) { return includes(each.hazards, hazards({hazard})); },
          also_lost | hazards({hazard})};
}

/// Within a list, only the first that fits is worth saying.
std::vector<std::vector<Circumstance>> circumstances(const Features& shrunk, bool largest_fails) {
  using enum Hazard;
  const auto from_size = [&](std::string_view words, std::size_t Extent::*size, bool is_large,
                             Hazards lost) {
    const std::size_t least = shrunk.extent.*size;
    return Circumstance{
        fmt::format(fmt::runtime(words), least),
        [=](const Features& each) { return is_large && each.extent.*size >= least; }, lost, size};
  };
  const auto has = [&](Hazard hazard) { return includes(shrunk.hazards, hazards({hazard})); };
  const std::size_t n = shrunk.extent.rows;
  return {
      {of_hazard("after the same request with another K", after_other_k),
       of_hazard("after the same request with other labels or targets", after_other_labels)},
      {of_tag(TagId::tied_distances, hazards({unlike_ties})),
       of_tag(TagId::duplicate_rows, hazards({equal_distances, unlike_ties})),
       of_hazard("when rows are equally far", equal_distances, hazards({unlike_ties}))},
      {of_tag(TagId::zero_distance, hazards({zero_distance})),
       of_tag(TagId::at_radius, hazards({at_radius})),
       of_tag(TagId::large_offset, hazards({large_offset})),
       of_tag(TagId::rising_weights, hazards({rising_weights})),
       of_tag(TagId::zero_weights, hazards({zero_weight})),
       from_size("past some number of classes (the least found is {})", &Extent::classes,
                 has(many_classes), hazards({many_classes})),
       from_size("past some number of features (the least found is {})", &Extent::features,
                 has(many_features), hazards({many_features})),
       of_tag(TagId::n_below_k, hazards({n_below_k})),
       of_tag(TagId::large_k, hazards({large_k})),
       of_tag(TagId::one_point),
       of_tag(TagId::two_points),
       {"when N <= 2", [](const Features& each) { return each.extent.rows <= 2; }},
       of_tag(TagId::n_equals_k),
       of_tag(TagId::n_just_above_k),
       from_size("past some N (the least found is {})", &Extent::rows, largest_fails && n > 4,
                 hazards({many_rows})),
       {fmt::format("when N = {}", n), [n](const Features& each) { return each.extent.rows == n; }},
       of_tag(TagId::one_class),
       of_tag(TagId::absent_class),
       of_tag(TagId::dimensions, hazards({dimensions, many_features}), &Extent::features),
       of_hazard("with unequal weights", unequal_weights, hazards({rising_weights, zero_weight}))},
      {from_size("with several queries ({} or more, as if in batches)", &Extent::queries,
                 shrunk.extent.queries > 3, {}),
       of_tag(TagId::several_queries, hazards({several_queries}), &Extent::queries)}};
}

bool confines(const Circumstance& circumstance, const Trial& shrunk,
              const std::vector<Trial>& trials) {
  if (!circumstance.holds(shrunk.features)) return false;
  std::size_t right_elsewhere = 0;
  for (const auto& trial : trials) {
    if (circumstance.holds(trial.features)) continue;
    if (trial.judgement.fault == shrunk.judgement.fault) return false;
    right_elsewhere += trial.reply.kind == Reply::Kind::values ? 1 : 0;
  }
  return right_elsewhere >= fewest_right_elsewhere;
}

}  // namespace

std::vector<std::string> confining_circumstances(const Trial& shrunk,
                                                 const std::vector<Trial>& trials,
                                                 const std::vector<Features>& passed) {
  std::vector<std::string> found;
  const bool largest_fails = trials.back().judgement.fault == shrunk.judgement.fault;
  for (const auto& alternatives : circumstances(shrunk.features, largest_fails)) {
    const auto first = std::ranges::find_if(alternatives, [&](const Circumstance& circumstance) {
      return confines(circumstance, shrunk, trials) &&
             std::ranges::any_of(passed, [&](const Features& control) {
               return circumstance.is_tested_by(control, shrunk.features);
             });
    });
    if (first != alternatives.end()) found.push_back(first->words);
  }
  return found;
}

}  // namespace shapcert::audit
