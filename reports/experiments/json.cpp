#include <nlohmann/json.hpp>

#include "reports/experiments/experiments.hpp"

namespace shapcert::reports {
namespace {

struct EntryToJson {
  Json operator()(std::monostate /*nothing*/) const { return nullptr; }
  Json operator()(const auto& value) const { return value; }
};

Json findings_json(const experiments::Findings& findings) {
  const auto& summary = findings.summary;
  Json json{{"id", findings.id}, {"title", findings.title}, {"method", summary.method}};
  if (const auto& checks = summary.checks) {
    json["checks"] = checks->count;
    json["failures"] = checks->failures;
    json["undecided"] = checks->undecided;
  }
  json["comparisons"] = rows_json(to_rows(summary.comparisons));
  json["tables"] = Json::object();
  for (const auto& table : summary.tables) json["tables"][table.name] = rows_json(table.rows);
  json["records"] = rows_json(findings.records);
  return json;
}

}  // namespace

Json rows_json(const experiments::Rows& rows) {
  Json list = Json::array();
  for (const auto& row : rows) {
    Json& object = list.emplace_back();
    for (const auto& field : row) object[field.name] = std::visit(EntryToJson(), field.entry.value);
  }
  return list;
}

Json experiments_json(const experiments::Report& report, const Provenance& provenance) {
  Json json{{"format", 1}, {"seed", report.seed}, {"profile", report.profile}};
  add_provenance(json, provenance);
  for (const auto& findings : report.experiments)
    json["experiments"].push_back(findings_json(findings));
  return json;
}

}  // namespace shapcert::reports
