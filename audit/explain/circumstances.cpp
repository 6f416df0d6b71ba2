#include "audit/explain/circumstances.hpp"

#include <fmt/format.h>

#include <functional>

#include "audit/cases/tags.hpp"

namespace shapcert::audit {
namespace {

struct Circumstance {
  std::string words;
  std::function<bool(const Case&)> holds;
};

/// Within a list, only the first that fits is worth saying.
std::vector<std::vector<Circumstance>> circumstances(const Case& shrunk, bool largest_fails) {
  const auto tagged = [](TagId id) {
    const TagRecord& tag = record_of(id);
    return Circumstance{std::string(tag.circumstance),
                        [&tag](const Case& test) { return tag.fits(test); }};
  };
  const std::size_t n = shrunk.size();
  const std::size_t q = shrunk.queries.size();
  return {
      {tagged(TagId::zero_distance),
       tagged(TagId::at_radius),
       tagged(TagId::large_offset),
       tagged(TagId::n_below_k),
       tagged(TagId::large_k),
       tagged(TagId::one_point),
       tagged(TagId::two_points),
       {"when N <= 2", [](const Case& test) { return test.size() <= 2; }},
       tagged(TagId::n_equals_k),
       tagged(TagId::n_just_above_k),
       {fmt::format("past some N (the least found is {})", n),
        [=](const Case& test) { return largest_fails && n > 4 && test.size() >= n; }},
       {fmt::format("when N = {}", n), [n](const Case& test) { return test.size() == n; }},
       tagged(TagId::one_class),
       tagged(TagId::absent_class),
       tagged(TagId::dimensions),
       {"with unequal weights", [](const Case& test) { return test.kernel != Kernel::uniform; }}},
      {{fmt::format("with several queries ({} or more, as if in batches)", q),
        [q](const Case& test) { return q > 3 && test.queries.size() >= q; }},
       tagged(TagId::several_queries)}};
}

}  // namespace

std::vector<std::string> confining_circumstances(const Trial& shrunk,
                                                 const std::vector<Trial>& trials) {
  std::vector<std::string> found;
  const bool largest_fails = trials.back().judgement.fault == shrunk.judgement.fault;
  for (const auto& alternatives : circumstances(shrunk.test, largest_fails)) {
    for (const auto& circumstance : alternatives) {
      bool confined = circumstance.holds(shrunk.test);
      std::size_t right_elsewhere = 0;
      for (const auto& trial : trials) {
        if (!confined || circumstance.holds(trial.test)) continue;
        confined = trial.judgement.fault != shrunk.judgement.fault;
        right_elsewhere += trial.reply.kind == Reply::Kind::values ? 1 : 0;
      }
      if (!confined || right_elsewhere < 5) continue;
      found.push_back(circumstance.words);
      break;
    }
  }
  return found;
}

}  // namespace shapcert::audit
