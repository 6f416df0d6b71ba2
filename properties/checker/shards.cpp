#include "properties/checker/shards.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/errors.hpp"

namespace shapcert::checker {
namespace {

/// What the shards of one run have in common, by name and as a message shows it.
std::vector<std::pair<std::string_view, Json>> marks_of_run(const Report& report) {
  Json selection = Json::object();
  for (const auto& [option, text] : report.selection.given()) selection[option] = text;
  const Recheck recheck = report.recheck.value_or(Recheck());
  return {{"seed", report.seed},
          {"profile", report.profile},
          {"version", report.provenance.version},
          {"commit", report.provenance.commit},
          {"selection", selection},
          {"selected", report.selected},
          {"the record of proofs", name_of(recheck.record)},
          {"the digest of the statements", recheck.statements},
          {"the list of theorems about real numbers", recheck.real_theorems},
          {"the list of axioms", recheck.axioms}};
}

void check_same_run(const Report& first, const Report& other) {
  const auto wanted = marks_of_run(first);
  const auto found = marks_of_run(other);
  const auto differing = std::ranges::mismatch(wanted, found);
  if (differing.in1 == wanted.end()) return;
  throw InputError(fmt::format("the reports are of different runs: {} is {} and {}",
                               differing.in1->first, json_text(differing.in1->second),
                               json_text(differing.in2->second)));
}

/// The shards by their number, each once and all of one run.
std::vector<const Report*> ordered_shards(const std::vector<Report>& reports) {
  const std::size_t count = reports.at(0).shard.value_or(Shard()).count;
  std::vector<const Report*> ordered(count);
  for (const Report& report : reports) {
    check_same_run(reports[0], report);
    const Shard shard = report.shard.value_or(Shard());
    if (shard.count != count) {
      throw InputError(fmt::format("the reports are of {} and of {} shards", count, shard.count));
    }
    if (std::exchange(ordered[shard.index - 1], &report) != nullptr) {
      throw InputError(fmt::format("shard {}/{} is given twice", shard.index, count));
    }
  }
  for (std::size_t j = 0; j < count; ++j) {
    if (ordered[j] == nullptr)
      throw InputError(fmt::format("shard {}/{} is missing", j + 1, count));
  }
  return ordered;
}

/// Shards may run on machines with other libraries.
void add_libraries(Provenance& whole, const Provenance& part) {
  for (const auto& library : part.libraries) {
    const auto known = std::ranges::find(whole.libraries, library.name, &Provenance::Library::name);
    if (known == whole.libraries.end()) {
      whole.libraries.push_back(library);
    } else if (known->version.find(library.version) == std::string::npos) {
      known->version += " and " + library.version;
    }
  }
}

}  // namespace

Claims claims_of_shard(Claims selected, const Shard& shard) {
  Claims claims;
  for (std::size_t j = shard.index - 1; j < selected.size(); j += shard.count) {
    claims.push_back(std::move(selected[j]));
  }
  return claims;
}

Report merge_reports(const std::vector<Report>& shards) {
  const auto ordered = ordered_shards(shards);
  Report whole = *ordered[0];
  whole.shard.reset();
  whole.claims.clear();
  for (std::size_t j = 0; j < whole.selected; ++j) {
    whole.claims.push_back(ordered[j % ordered.size()]->claims.at(j / ordered.size()));
  }
  for (const Report* shard : ordered) add_libraries(whole.provenance, shard->provenance);
  return whole;
}

}  // namespace shapcert::checker
