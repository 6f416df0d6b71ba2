#include "reports/value/json.hpp"

#include <nlohmann/json.hpp>
#include "valuation/options/describe.hpp"

namespace shapcert::reports {
namespace {

void add_values(Json& json, const ValueRun& run) {
  Json rows = Json::array();
  Json values = Json::array();
  Json errors = Json::array();
  for (std::size_t i = 0; i < run.statement.rows.size(); ++i) {
    rows.push_back(run.data.train.file_rows[i] + 1);
    values.push_back(run.statement.rows[i].value);
    errors.push_back(run.statement.rows[i].error);
  }
  json["rows"] = std::move(rows);
  json["values"] = std::move(values);
  json["errors"] = std::move(errors);
  for (const auto error : run.result.standard_errors.rows)
    json["standard_errors"].push_back(in_full(error));
}

void add_queries(Json& json, const ValueRun& run) {
  const auto& games = run.valuation.games();
  if (!games.settings().per_query) return;
  for (const auto row : games.test_rows())
    json["query_rows"].push_back(run.data.test.file_rows[row] + 1);
}

}  // namespace

Json shown_rows_json(const std::vector<ValueReport::ShownRow>& rows) {
  Json list = Json::array();
  for (const auto& row : rows) {
    list.push_back(
        {{"row", row.row}, {"about", row.about}, {"error", row.error}, {"cells", row.cells}});
    if (row.standard_error) list.back()["standard_error"] = in_short(*row.standard_error);
  }
  return list;
}

Json providers_json(const std::vector<ValueReport::Provider>& providers) {
  Json list = Json::array();
  for (const auto& provider : providers) {
    list.push_back({{"provider", provider.name},
                    {"rows", provider.rows},
                    {"value", provider.total.value},
                    {"error", provider.total.error},
                    {"share", provider.share ? Json(*provider.share) : Json()}});
    if (provider.standard_error) list.back()["standard_error"] = in_full(*provider.standard_error);
  }
  return list;
}

Json value_json(const ValueReport& report, const ValueRun& run) {
  Json json{{"format", 1}};
  add_provenance(json, report.provenance);
  json["train"] = {{"file", report.train.file}, {"rows", report.train.rows}};
  json["test"] = {{"file", report.test.file}, {"rows", report.test.rows}};
  json["target"] = report.target;
  json["features"] = report.features;
  json["class_names"] = report.class_names;
  json["settings"] = valuation::settings_json(report.settings);
  json["engines"] = report.engines;
  json["raised_weights"] = report.raised_weights;
  json["efficiency"] = nullptr;
  if (const auto& check = report.efficiency) {
    json["efficiency"] = {
        {"gain", check->gain}, {"gap", check->gap}, {"allowed_gap", check->allowed_gap}};
  }
  json["proved"] = nullptr;
  if (report.confidence) json["confidence"] = *report.confidence;
  json[report.confidence ? "likely" : "proved"] = {{"ranks", report.proved.ranks},
                                                   {"signs", report.proved.signs},
                                                   {"negative", report.proved.negative}};
  json["shown_columns"] = report.shown_columns;
  json["lowest"] = shown_rows_json(report.lowest);
  json["highest"] = shown_rows_json(report.highest);
  const auto& histogram = report.histogram;
  json["histogram"] = {{"from", histogram.from},
                       {"to", histogram.to},
                       {"counts", histogram.counts},
                       {"below", histogram.below},
                       {"above", histogram.above}};
  json["providers"] = providers_json(report.providers);
  json["total"] = nullptr;
  if (report.total)
    json["total"] = {{"value", report.total->value}, {"error", report.total->error}};
  json["notes"] = report.notes;
  json["test_set"] = report.has_test_set;
  json["covers"] = report.covers;
  json["fallbacks"] = {{"recomputed", report.fallbacks.recomputed},
                       {"exact", report.fallbacks.exact}};
  json["targets"] = report.targets;
  if (report.clear)
    json["beyond_two_standard_errors"] = {{"below", report.clear->below},
                                          {"above", report.clear->above}};
  if (report.holdout) {
    json["removal"] = valuation::removal_json(report.holdout->removal);
    json["removal"]["file"] = report.holdout->file;
  }
  add_queries(json, run);
  add_values(json, run);
  return json;
}

}  // namespace shapcert::reports
