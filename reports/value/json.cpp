#include "reports/value/json.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "reports/value/labels.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::reports {
namespace {

constexpr std::size_t shown_columns = 6;

void add_suggestions(Json& json, const ValueReport& report) {
  Json suggested = Json::array();
  Json scores = Json::array();
  for (std::size_t i = 0; i < report.result.values.size(); ++i) {
    const std::string score = score_text(report, i, full_digits);
    suggested.push_back(score.empty() ? Json() : Json(suggested_text(report, i, full_digits)));
    scores.push_back(score.empty() ? Json() : Json(score));
  }
  json["suggested"] = std::move(suggested);
  json[score_name(report)] = std::move(scores);
}

Json by_class_json(const ValueReport& report) {
  Json list = Json::array();
  for (const auto& [label, rows, negative, mean] : report.result.by_class) {
    const auto rounded = static_cast<double>(mean);
    const bool fits = mean == 0 || std::isnormal(rounded);
    list.push_back({{"class", class_name(report, label)},
                    {"rows", rows},
                    {"negative", negative},
                    {"mean", fits ? Json(rounded) : Json(in_full(mean))}});
  }
  return list;
}

void add_values(Json& json, const ValueReport& report) {
  const auto& result = report.result;
  for (std::size_t query = 0; query < result.by_query.size(); ++query)
    json["query_rows"].push_back(report.data.test.file_rows[result.query_rows[query]] + 1);
  Json rows = Json::array();
  Json values = Json::array();
  Json errors = Json::array();
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    auto [value, error] = printed_row(result, i);
    rows.push_back(report.row_number(i));
    values.push_back(std::move(value));
    errors.push_back(std::move(error));
  }
  json["rows"] = std::move(rows);
  json["values"] = std::move(values);
  json["errors"] = std::move(errors);
  for (const auto error : result.standard_errors.rows)
    json["standard_errors"].push_back(in_full(error));
  if (!result.suggestions.empty()) add_suggestions(json, report);
}

Json shown_row_json(const ValueReport& report, std::size_t i,
                    const std::vector<TableColumn>& columns) {
  const auto& result = report.result;
  Json json{{"row", report.row_number(i)},
            {"about", approximately(result.row(i).value)},
            {"error", printed_row(result, i).error},
            {"cells", Json::array()}};
  for (const auto& column : columns) json["cells"].push_back(report.cell(i, column));
  if (const auto& spread = result.standard_errors.rows; !spread.empty())
    json["standard_error"] = in_short(spread[i]);
  return json;
}

}  // namespace

Json extremes_json(const ValueReport& report) {
  constexpr std::size_t extreme_rows = 10;
  const auto columns = report.columns_to_show(shown_columns);
  const auto& rising = report.order.rising;
  Json json;
  for (const auto& column : columns) json["shown_columns"].push_back(name_of(column));
  for (std::size_t i = 0; i < std::min(extreme_rows, (rising.size() + 1) / 2); ++i) {
    json["lowest"].push_back(shown_row_json(report, rising[i], columns));
    json["highest"].push_back(shown_row_json(report, rising[rising.size() - 1 - i], columns));
  }
  return json;
}

Json suspects_json(const ValueReport& report, std::size_t most) {
  const auto columns = report.columns_to_show(shown_columns);
  const auto rows = suspect_rows(report);
  Json list = Json::array();
  for (const auto i : std::span(rows).first(std::min(most, rows.size()))) {
    Json& entry = list.emplace_back(shown_row_json(report, i, columns));
    entry["suggested"] = suggested_text(report, i, short_digits);
    entry["score"] = score_text(report, i, short_digits);
  }
  return list;
}

Json providers_json(const ValueReport& report, std::size_t most) {
  const auto sizes = report.data.group_sizes();
  const auto shares = report.provider_shares();
  const auto& spread = report.result.standard_errors.providers;
  Json list = Json::array();
  for (std::size_t g = 0; g < std::min(most, report.result.providers.size()); ++g) {
    const auto [value, error] = printed_provider(report.result, g);
    list.push_back({{"provider", report.data.group_names[g]},
                    {"rows", sizes[g]},
                    {"value", value},
                    {"error", error},
                    {"share", shares.empty() ? Json() : Json(shares[g])}});
    Json& entry = list.back();
    if (!spread.empty()) entry["standard_error"] = in_full(spread[g]);
    for (const char* name : {"without", "without_error", "shared_rows"}) entry[name] = nullptr;
    if (report.result.without.size() > 0) {
      const auto without = printed_without(report.result, g);
      entry["without"] = without.value;
      entry["without_error"] = without.error;
    }
    if (!report.result.shared_rows.empty()) entry["shared_rows"] = report.result.shared_rows[g];
  }
  return list;
}

Json removal_json(const valuation::Removal& removal) {
  return {{"measure", removal.measure},
          {"queries", removal.queries},
          {"removed", removal.removed},
          {"lowest", removal.lowest},
          {"highest", removal.highest},
          {"random", removal.random},
          {"lowest_standard_errors", removal.lowest_standard_errors}};
}

Json value_json(const ValueReport& report) {
  const auto& result = report.result;
  Json json{{"format", 1}};
  add_provenance(json, report.provenance);
  json["train"] = {{"file", report.train_file}, {"rows", result.values.size()}};
  json["test"] = {{"file", report.test_file}, {"rows", result.query_rows.size()}};
  json["inputs"] = report.inputs;
  json["test_set"] = report.data.has_test_set;
  json["target"] = report.target_names().front();
  json["targets"] = report.target_names();
  json["features"] = feature_names_of(report.data);
  json["class_names"] = report.data.class_names;
  json["settings"] = valuation::settings_json(result.settings);
  json["options"] = report.options;
  json["covers"] = result.covers;
  json["notes"] = result.notes;
  json["engines"] = result.engines;
  json["raised_weights"] = result.raised_weights.value_or(0);
  json["fallbacks"] = {{"recomputed", result.fallbacks.recomputed},
                       {"exact", result.fallbacks.exact}};
  json["efficiency"] = nullptr;
  if (result.is_efficient) {
    json["efficiency"] = {{"gain", approximately(result.gain.value)},
                          {"gap", approximately(result.gap)},
                          {"allowed_gap", approximately(result.allowed_gap)}};
  }
  json["proved"] = nullptr;
  if (result.confidence) json["confidence"] = *result.confidence;
  json[result.confidence ? "likely" : "proved"] = {{"ranks", report.order.certified_ranks},
                                                   {"signs", report.order.certified_signs},
                                                   {"negative", report.order.certified_negative}};
  if (const auto clear = clear_rows(report))
    json["beyond_two_standard_errors"] = {{"below", clear->below}, {"above", clear->above}};
  json.update(extremes_json(report));
  const Histogram histogram = histogram_of(report);
  json["histogram"] = {{"from", in_digits(histogram.from, 6)},
                       {"to", in_digits(histogram.to, 6)},
                       {"counts", histogram.counts},
                       {"below", histogram.below},
                       {"above", histogram.above}};
  json["by_class"] = by_class_json(report);
  json["providers"] = providers_json(report);
  json["total"] = nullptr;
  if (result.pays) {
    const auto [value, error] = printed_total(result);
    json["total"] = {{"value", value}, {"error", error}};
  }
  if (result.removal) {
    json["removal"] = removal_json(*result.removal);
    json["removal"]["file"] = report.holdout_file;
  }
  add_values(json, report);
  return json;
}

}  // namespace shapcert::reports
