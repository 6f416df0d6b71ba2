#include "valuation/checkpoint/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include <utility>
#include "base/text.hpp"
#include "valuation/checkpoint/totals_record.hpp"
#include "valuation/options/describe.hpp"

namespace shapcert::valuation {
namespace {

constexpr std::string_view value_checkpoint = "shapcert value checkpoint";

/// Those of a report, and every digit of what it rounds.
Json exact_settings(const Valuation& valuation) {
  const auto& games = valuation.games();
  const Settings& settings = games.settings();
  Json all = settings_json(settings_in_force(valuation));
  const auto sharpen = [&](const char* name, const std::optional<Rational>& number) {
    if (number && all.contains(name)) all[name] = number->get_str();
  };
  sharpen("default", settings.default_target);
  sharpen("epsilon", valuation.strategy().epsilon);
  sharpen("radius", settings.radius);
  sharpen("smoothing", games.rules().smoothing);
  if (settings.default_target) all["default_is_given"] = true;
  all["engine"] = settings.engine;
  all["sampled"] = valuation.strategy().samples;
  all["spread"] = settings.spread;
  all["per_query"] = settings.per_query;
  if (settings.suggest) all["suggest"] = true;
  return all;
}

std::string setting_text(const Json& settings, const std::string& name) {
  if (!settings.contains(name)) return "none";
  const Json& setting = settings[name];
  return printable(setting.is_string() ? setting.get<std::string>() : json_text(setting));
}

/// Release 0.1 knew only `first`, and fitted its kernel to rows that it chose by position.
void check_ties_of_first_release(Json& saved, const Json& own) {
  if (!saved.is_object() || saved.contains("tied_rows") || !own.contains("tied_rows")) return;
  saved["tied_rows"] = name_of(TiedRows::first);
  std::string options = mention("tied-rows", "first");
  bool differs = saved["tied_rows"] != own["tied_rows"];
  for (const char* name : {"bandwidth", "offset"}) {
    if (!saved.contains(name)) continue;
    options += " and " + mention(name, setting_text(saved, name));
    differs = differs || setting_text(saved, name) != setting_text(own, name);
  }
  if (differs)
    throw OlderTiesError(
        "it was begun by shapcert 0.1, in which the earlier of two tied rows is nearer; to go on, "
        "give " +
        options);
}

void check_same_settings(Json saved, const Json& own) {
  check_ties_of_first_release(saved, own);
  for (const Json* side : {&own, &std::as_const(saved)}) {
    for (const auto& item : side->items()) {
      const std::string was = setting_text(saved, item.key());
      const std::string is = setting_text(own, item.key());
      if (was == is) continue;
      throw InputError(fmt::format("it was made with other settings: {} was {}, and is now {}",
                                   printable(item.key()), was, is));
    }
  }
}

void check_header(const Json& saved, const Json& own) {
  const auto field = [&](const char* name) { return saved.value(name, Json()); };
  if (!saved.is_object() || field("kind") != value_checkpoint) {
    throw InputError("it is no checkpoint of a valuation");
  }
  if (field("format") != own["format"]) {
    throw InputError(fmt::format("it has format {}, and this shapcert reads format 1",
                                 printable(json_text(field("format")))));
  }
  if (field("data") != own["data"]) throw InputError("it was made from other data");
  check_same_settings(field("settings"), own["settings"]);
}

constexpr const char* out_of_reach = "share_is_out_of_reach";

std::string_view header_line(std::string_view file) {
  constexpr std::size_t longest_header = 1U << 24U;
  return file.substr(0, std::min(file.find('\n'), longest_header));
}

Json saved_header(std::string_view file) {
  const auto is_shallow = [](int depth, auto /*event*/, auto& /*parsed*/) { return depth < 8; };
  return Json::parse(header_line(file), is_shallow, false);
}

}  // namespace

bool says_share_is_out_of_reach(std::string_view file) {
  return saved_header(file).contains(out_of_reach);
}

std::string batch_out_of_reach() { return Json{{out_of_reach, true}}.dump(); }

Checkpoint::Checkpoint(const Valuation& valuation)
    : valuation_(&valuation), data_(valuation.games()) {}

Json Checkpoint::header(QueryRange queries) const {
  return {{"format", 1},
          {"kind", value_checkpoint},
          {"data", data_.of(queries)},
          {"settings", exact_settings(*valuation_)}};
}

std::string Checkpoint::write(const Partial& partial, QueryRange queries) const {
  Json record = Json::array({Json::binary(partial.done)});
  record.push_back(totals_record(partial.totals));
  std::string body;
  Json::to_cbor(record, body);
  Json line = header(queries);
  line["queries_done"] = partial.totals.queries;
  if (valuation_->games().settings().share_is_out_of_reach) line[out_of_reach] = true;
  line["checksum"] = fingerprint_of(body);
  return std::move(body.insert(0, line.dump() + "\n"));
}

Partial Checkpoint::read(std::string_view file, QueryRange queries) const {
  Partial partial = valuation_->start();
  const Json saved = saved_header(file);
  check_header(saved, header(queries));
  const std::string_view body = file.substr(std::min(header_line(file).size() + 1, file.size()));
  if (saved.value("checksum", Json()) != fingerprint_of(body)) throw InputError("it is damaged");
  const Json record = Json::from_cbor(body);
  partial.totals.merge(read_totals(record.at(1)));
  const auto& done = record.at(0).get_binary();
  if (done.size() != partial.done.size()) throw InputError("it is damaged");
  partial.done.assign(done.begin(), done.end());
  return partial;
}

}  // namespace shapcert::valuation
