#include "audit/records.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "audit/protocol/request.hpp"

namespace shapcert::audit {
namespace {

Json failure_json(const Finding& finding) {
  Json json{{"kind", name_of(finding.kind)},
            {"cases", finding.cases},
            {"tag", finding.test.tag},
            {"message", finding.message},
            {"request", request_json(finding.test, finding.id)},
            {"expected", finding.expected.empty() ? Json() : Json(finding.expected)},
            {"got", figures_json(finding.got)},
            {"wrong_rows", finding.wrong_rows}};
  if (!finding.expected_errors.empty()) json["expected_errors"] = finding.expected_errors;
  if (!finding.own_weights.empty()) json["own_weights"] = own_weights_json(finding);
  if (!finding.utilities.empty()) json["utilities"] = figures_json(finding.utilities);
  if (!finding.cause.empty()) json["cause"] = finding.cause;
  if (finding.at_start) json["at_start"] = true;
  if (finding.diagnosis) json["diagnosis"] = *finding.diagnosis;
  if (!finding.flags.empty()) json["flags"] = finding.flags;
  if (finding.log) json["stderr"] = *finding.log;
  if (finding.saved) json["saved"] = *finding.saved;
  return json;
}

}  // namespace

Json figures_json(const std::vector<Finding::Got>& figures) {
  Json list;
  for (const auto& figure : figures) {
    std::visit([&](const auto& held) { list.push_back(held); }, figure);
  }
  return list;
}

Json own_weights_json(const Finding& finding) {
  Json list = Json::array();
  for (const auto& weights : finding.own_weights) list.push_back(numbers_json(weights));
  return list;
}

Json approximation_json(const std::vector<WorstAgreement>& sizes) {
  Json list = Json::array();
  for (const auto& [rows, cases, worst] : sizes) {
    list.push_back({{"rows", rows},
                    {"cases", cases},
                    {"max_error", worst.max_error},
                    {"rms_error", worst.rms_error},
                    {"kendall_tau", worst.tau ? Json(*worst.tau) : Json()},
                    {"top_overlap", worst.overlap ? Json(*worst.overlap) : Json()}});
  }
  return list;
}

Json report_json(const Report& report) {
  Json json{{"format", 1},
            {"verdict", name_of(report.verdict)},
            {"seed", report.seed},
            {"options", report.options},
            {"arguments", report.arguments()},
            {"tolerance", report.tolerance},
            {"cases", report.cases},
            {"checked", report.checked()},
            {"skipped", report.skipped},
            {"largest_checked", report.largest_checked},
            {"own_weights", report.own_weights},
            {"skips", Json::array()},
            {"tags", Json::array()},
            {"failures", Json::array()}};
  for (const auto& skip : report.skips) {
    json["skips"].push_back({{"reason", skip.reason}, {"cases", skip.cases}});
  }
  for (const auto& tally : report.tags) {
    json["tags"].push_back({{"tag", tally.tag},
                            {"fault", tally.fault},
                            {"passed", tally.passed},
                            {"failed", tally.failed},
                            {"skipped", tally.skipped}});
  }
  for (const auto& finding : report.failures) json["failures"].push_back(failure_json(finding));
  if (report.approximation) json["approximation"] = approximation_json(*report.approximation);
  if (!report.notes.empty()) json["notes"] = report.notes;
  if (!report.command.empty()) json["command"] = report.command;
  return json;
}

Json report_json(const Settings& settings, const Result& result) {
  return report_json(report_of(settings, result));
}

Json saved_json(const Settings& settings, const Failure& failure) {
  Json json{{"format", 1},
            {"kind", "audit"},
            {"options", settings.options},
            {"failure", failure_json(finding_of(failure))}};
  const Answer& answer = failure.shrunk.answer;
  // No single reply of a randomised valuator shows its bias.
  if (answer.kind == Answer::Kind::line && failure.shrunk.judgement.fault != Fault::biased) {
    json["reply"] = answer.text;
  }
  return json;
}

SavedFailure read_saved(const JsonNode& file) {
  file.check_format("saved audit failure");
  Options options;
  for (const auto& name : file.at("options").keys()) {
    options[name] = file.at("options").at(name).text();
  }
  const auto request = file.at("failure").at("request");
  SavedFailure saved{Settings(options), read_request(request),
                     request.at("id").integer(0, std::numeric_limits<long>::max()), std::nullopt};
  const auto& rules = saved.settings.rules;
  if (saved.test.rules.kind != rules.kind || saved.test.rules.loss != rules.loss) {
    request.fail("its game and loss are not those of the options");
  }
  if ((saved.settings.own || saved.settings.unbiased) && saved.test.size() > most_enumerated_rows) {
    request.fail("has too many rows for these options");
  }
  saved.test.tag = file.at("failure").at("tag").text();
  saved.settings.conventions.impose(saved.test);
  if (const auto reply = file.find("reply")) saved.reply = reply->text();
  return saved;
}

}  // namespace shapcert::audit
