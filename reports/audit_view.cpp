#include "reports/audit_view.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "games/text.hpp"

namespace shapcert::reports {
namespace {

/// What fits in a bug report.
constexpr std::size_t longest_shown_request = 1500;
constexpr std::size_t most_shown_rows = 10;
constexpr std::size_t longest_shown_fraction = 32;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// Each word after a space, quoted for a shell.
std::string shell_words(const Json& words) {
  std::string line;
  for (const auto& word : words) line += " " + shell_word(word.get<std::string>());
  return line;
}

std::string command_suffix(const Json& report) {
  return report.contains("command") ? " --" + shell_words(report["command"]) : "";
}

/// A short fraction as it is, and anything long to fifteen digits.
std::string value_cell(const Json& values, std::size_t row) {
  if (values.is_null()) return "";
  if (!values[row].is_string()) return values[row].dump();
  const auto& text = values[row].get_ref<const std::string&>();
  if (text.size() <= longest_shown_fraction) return text;
  try {
    return fmt::format("~{:.15g}", to_double(parse_number(text)));
  } catch (const std::runtime_error&) {
    return quote(text);
  }
}

Json value_rows(const Json& failure) {
  const auto wrong = failure.at("wrong_rows").get<std::vector<std::size_t>>();
  const std::size_t size = failure.at("request").at("y_train").size();
  Json rows = Json::array();
  for (std::size_t row = 0; row < size && rows.size() < most_shown_rows; ++row) {
    const bool is_wrong = std::ranges::binary_search(wrong, row);
    if (size > most_shown_rows && !is_wrong) continue;
    rows.push_back({{"row", row},
                    {"expected", value_cell(failure.at("expected"), row)},
                    {"got", value_cell(failure.at("got"), row)},
                    {"wrong", is_wrong}});
  }
  return rows;
}

/// A long list as its first entries and its length.
Json abridged(const Json& list) {
  constexpr std::size_t kept = 3;
  if (!list.is_array()) return list;
  Json start = Json::array();
  for (std::size_t i = 0; i < std::min(kept, list.size()); ++i) start.push_back(abridged(list[i]));
  if (list.size() > kept) start.push_back(fmt::format("... {} in all", list.size()));
  return start;
}

std::string shown_request(Json request) {
  if (auto whole = json_text(request); whole.size() <= longest_shown_request) return whole;
  for (const auto& field : request.items()) {
    field.value() = abridged(field.value());
  }
  return json_text(request);
}

Json failure_view(const Json& failure, const Json& report) {
  const Json& request = failure.at("request");
  const std::size_t size = request.at("y_train").size();
  const std::size_t wrong = failure.at("wrong_rows").size();
  Json view{{"kind", failure.at("kind")},
            {"title", fmt::format("{} in {}, shown on {} and {}", failure.value("kind", ""),
                                  counted(failure.at("cases"), "case", "cases"),
                                  counted(size, "row", "rows"),
                                  counted(request.at("y_test").size(), "query", "queries"))},
            {"message", failure.at("message")},
            {"diagnosis", failure.value("diagnosis", Json())},
            {"request", shown_request(request)},
            {"own_weights", nullptr},
            {"rows", value_rows(failure)},
            {"more", nullptr},
            {"stderr", failure.value("stderr", Json())},
            {"replay", nullptr}};
  view["has_rows"] = !view["rows"].empty();
  if (failure.contains("own_weights") && size <= most_shown_rows) {
    const auto weights = json_text(failure["own_weights"]);
    if (weights.size() <= longest_shown_request) view["own_weights"] = weights;
  }
  if (wrong > most_shown_rows) view["more"] = fmt::format("{} rows are wrong in all.", wrong);
  if (failure.contains("saved")) {
    view["replay"] = "shapcert replay " + shell_word(failure["saved"]) + command_suffix(report);
  }
  return view;
}

std::string summary_of(const Json& report) {
  std::size_t failed = 0;
  for (const auto& failure : report.at("failures"))
    failed += failure.at("cases").get<std::size_t>();
  const std::size_t checked = report.at("checked");
  const std::string counts = fmt::format("{}: {} passed, {} failed, {} skipped.",
                                         counted(report.at("cases"), "case", "cases"),
                                         checked - failed, failed, report.at("skipped").dump());
  if (checked == 0) return counts + " Nothing was checked: skip fewer cases.";
  return fmt::format("{} The largest one checked has {}.", counts,
                     counted(report.at("largest_checked"), "row", "rows"));
}

Json notes_of(const Json& report) {
  Json notes = Json::array({report.at("tolerance")});
  if (const std::size_t count = report.at("own_weights"); count > 0) {
    notes.push_back(fmt::format("The valuator's own weights were taken on trust in {}.",
                                counted(count, "case", "cases")));
  }
  if (report.at("verdict") == "pass") notes.push_back("A pass covers these cases; it is no proof.");
  return notes;
}

Json measure_rows(const Json& report) {
  Json rows = Json::array();
  for (Json size : report.value("approximation", Json::array())) {
    for (const char* measure : {"max_error", "rms_error", "kendall_tau", "top_overlap"}) {
      Json& cell = size.at(measure);
      cell = cell.is_null() ? "-" : fmt::format("{:.3g}", cell.get<double>());
    }
    rows.push_back(std::move(size));
  }
  return rows;
}

}  // namespace

Json audit_view(const Json& report) {
  const std::string verdict = report.at("verdict");
  constexpr std::size_t most_shown_skips = 8;
  Json view{{"verdict", verdict},
            {"tone", verdict == "pass"   ? "good"
                     : verdict == "fail" ? "bad"
                                         : "warn"},
            {"summary", summary_of(report)},
            {"invocation",
             "shapcert audit" + shell_words(report.at("arguments")) + command_suffix(report)},
            {"seed", report.at("seed")},
            {"notes", notes_of(report)},
            {"tags", report.at("tags")},
            {"skips", Json::array()},
            {"measures", measure_rows(report)},
            {"failures", Json::array()}};
  std::size_t unlisted = report.at("skipped");
  for (const auto& skip : report.at("skips")) {
    if (view["skips"].size() == most_shown_skips) break;
    view["skips"].push_back(skip);
    unlisted -= skip.at("cases").get<std::size_t>();
  }
  if (unlisted > 0) view["skips"].push_back({{"reason", "other reasons"}, {"cases", unlisted}});
  for (const auto& failure : report.at("failures")) {
    view["failures"].push_back(failure_view(failure, report));
  }
  for (auto& tag : view["tags"]) tag["any_failed"] = tag.at("failed") != 0;
  view["has_skips"] = !view["skips"].empty();
  view["has_measures"] = !view["measures"].empty();
  return view;
}

}  // namespace shapcert::reports
