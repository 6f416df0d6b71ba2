#include <nlohmann/json.hpp>

#include "games/errors.hpp"
#include "properties/checker/record.hpp"

namespace shapcert::checker {
namespace {

using games::JsonNode;

constexpr long largest_count = 1'000'000'000'000;

void check_texts(const JsonNode& object, std::initializer_list<std::string_view> keys) {
  for (const auto key : keys) static_cast<void>(object.at(key).text());
}

std::size_t check_choice(const JsonNode& node, const std::vector<std::string_view>& choices) {
  const std::string& text = node.text();
  return node.here([&] { return choose(text, choices); });
}

void check_claim_record(const JsonNode& claim) {
  check_texts(claim, {"id", "statement", "source"});
  check_choice(claim.at("evidence"), {"proved", "exhaustive", "sampled"});
  const bool passed =
      check_choice(claim.at("verdict"), {"holds", "erratum", "refuted", "undecided"}) < 2;
  const long cases = claim.at("cases").integer(0, largest_count);
  const long killed = claim.at("mutants").at("killed").integer(0, largest_count);
  static_cast<void>(claim.at("mutants").at("survived").integer(0, largest_count));
  if (passed && (cases == 0 || killed == 0)) claim.fail("passes without a case or a killed mutant");
}

std::size_t shard_field(const Json& report, const char* field) {
  return report.contains("shard") ? report.at("shard").at(field).get<std::size_t>() : 1;
}

/// The shards by their number, each once and all of one run.
std::vector<const Json*> ordered_shards(const std::vector<Json>& shards) {
  const std::size_t count = shard_field(shards.at(0), "count");
  std::vector<const Json*> ordered(count);
  for (const Json& shard : shards) {
    for (const char* key : {"seed", "profile", "version", "commit", "selection", "selected"}) {
      if (shard.at(key) == shards[0].at(key)) continue;
      throw InputError(fmt::format("the reports are of different runs: {} is {} and {}", key,
                                   json_text(shards[0].at(key)), json_text(shard.at(key))));
    }
    if (shard_field(shard, "count") != count) {
      throw InputError(fmt::format("the reports are of {} and of {} shards", count,
                                   shard_field(shard, "count")));
    }
    const std::size_t index = shard_field(shard, "index");
    if (std::exchange(ordered[index - 1], &shard) != nullptr) {
      throw InputError(fmt::format("shard {}/{} is given twice", index, count));
    }
  }
  for (std::size_t j = 0; j < count; ++j) {
    if (ordered[j] == nullptr)
      throw InputError(fmt::format("shard {}/{} is missing", j + 1, count));
  }
  return ordered;
}

}  // namespace

Json read_report(const std::string& text) {
  const games::JsonDocument document(text);
  const JsonNode root = document.root();
  root.check_format("report");
  const JsonNode claims = root.at("claims");
  check_texts(root, {"profile", "version", "commit"});
  static_cast<void>(root.at("seed").number());
  static_cast<void>(root.at("selection").keys());
  const long selected = root.at("selected").integer(0, largest_count);
  long index = 1;
  long count = 1;
  if (const auto shard = root.find("shard")) {
    count = shard->at("count").integer(1, 100'000);
    index = shard->at("index").integer(1, count);
  }
  const auto expected = static_cast<std::size_t>((selected - index + count) / count);
  if (claims.size() != expected) {
    claims.fail(fmt::format("{} entries, where the run had {}", claims.size(), expected));
  }
  for (std::size_t j = 0; j < claims.size(); ++j) check_claim_record(claims[j]);
  return Json::parse(text);
}

Json merge_reports(const std::vector<Json>& shards) {
  const auto ordered = ordered_shards(shards);
  Json whole = *ordered[0];
  whole.erase("shard");
  // Shards take the selected claims in turn.
  Json& claims = whole["claims"] = Json::array();
  for (std::size_t j = 0; j < whole.at("selected").get<std::size_t>(); ++j) {
    claims.push_back(ordered[j % ordered.size()]->at("claims").at(j / ordered.size()));
  }
  for (const Json* shard : ordered) {
    for (const auto& library : shard->at("libraries").items()) {
      auto& versions = whole["libraries"][library.key()].get_ref<std::string&>();
      const auto version = library.value().get<std::string>();
      if (versions.find(version) == std::string::npos) versions += " and " + version;
    }
  }
  set_overall_verdict(whole);
  return whole;
}

}  // namespace shapcert::checker
