#include "audit/records.hpp"

#include <array>
#include <filesystem>
#include <limits>
#include <nlohmann/json.hpp>

#include "audit/cases/coalitions.hpp"
#include "audit/protocol/request.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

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
  if (const auto& earlier = finding.test.earlier) {
    json["earlier_request"] = request_json(*earlier, std::max(0L, finding.id - 1));
  }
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

Case read_case(const JsonNode& request, const Settings& settings, const std::string& tag) {
  Case test = read_request(request);
  if (test.rules.kind != settings.rules.kind || test.rules.loss != settings.rules.loss) {
    request.fail("its game and loss are not those of the options");
  }
  test.lists_coalitions = test.lists_coalitions && settings.coalitions;
  const bool is_enumerated = (settings.own && !names_coalitions(test)) || settings.unbiased;
  if (is_enumerated && test.size() > most_enumerated_rows) {
    request.fail("has too many rows for these options");
  }
  if (settings.moves_rows_of(test) && !is_clear_cut(settings.as_measured(test), Ties::equal_rows)) {
    request.fail("under these options, rounding could change a rank or a vote");
  }
  test.tag = tag;
  settings.conventions.impose(test);
  return test;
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
  const Extent& largest = report.largest_checked;
  Json json{{"format", 1},
            {"verdict", name_of(report.verdict)},
            {"seed", report.seed},
            {"options", report.options},
            {"arguments", report.arguments()},
            {"tolerance", report.tolerance},
            {"cases", report.cases},
            {"checked", report.checked()},
            {"skipped", report.skipped},
            {"largest_checked", largest.rows},
            {"largest",
             {{"rows", largest.rows},
              {"queries", largest.queries},
              {"classes", largest.classes},
              {"features", largest.features}}},
            {"own_weights", report.own_weights},
            {"skips", Json::array()},
            {"tags", Json::array()},
            {"failures", Json::array()},
            {"failed_cases", report.failed_cases}};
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
  if (const auto& worst = report.certificates) {
    json["certificates"] = {{"worst_ratio", worst->worst_ratio},
                            {"widest_bound", worst->widest_bound}};
  }
  for (const auto& [tag, reason] : report.out_of_reach) {
    json["out_of_reach"].push_back({{"tag", tag}, {"reason", reason}});
  }
  if (report.baseline) {
    json["baseline"] = {{"known", report.baseline->known}, {"mended", report.baseline->mended}};
  }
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

void save_failures(const std::string& folder, const Settings& settings, const Result& result,
                   Report& report) {
  for (std::size_t i = 0; i < result.failures.size(); ++i) {
    const Failure& failure = result.failures[i];
    if (failure.at_start && failure.shrunk.answer.unstarted) continue;
    const std::string text = json_text(saved_json(settings, failure)) + '\n';
    // The name depends on the contents, so that no audit overwrites another's finding.
    const auto name = fmt::format("audit-{}-{}-{:08x}.json", settings.options.at("game"),
                                  name_of(*failure.shrunk.judgement.fault),
                                  std::hash<std::string>()(text) & 0xFFFFFFFFU);
    const std::string path = std::filesystem::path(folder) / name;
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(folder, reported_by_the_write);
    write_whole(path, std::array<std::string_view, 1>{text});
    report.failures[i].saved = path;
  }
}

SavedFailure read_saved(const JsonNode& file) {
  file.check_format("saved audit failure");
  Options options;
  for (const auto& name : file.at("options").keys()) {
    options[name] = file.at("options").at(name).text();
  }
  const Settings settings(options);
  const auto failure = file.at("failure");
  const std::string& tag = failure.at("tag").text();
  const auto request = failure.at("request");
  SavedFailure saved{settings, read_case(request, settings, tag),
                     request.at("id").integer(0, std::numeric_limits<long>::max()), std::nullopt};
  if (const auto earlier = failure.find("earlier_request")) {
    saved.test.earlier = std::make_shared<const Case>(read_case(*earlier, settings, tag));
  }
  if (const auto reply = file.find("reply")) saved.reply = reply->text();
  return saved;
}

}  // namespace shapcert::audit
