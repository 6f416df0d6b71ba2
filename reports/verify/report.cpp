#include "reports/verify/report.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "reports/common/exact_text.hpp"
#include "reports/value/pages.hpp"
#include "valuation/options/describe.hpp"

namespace shapcert::reports {
namespace {

using valuation::Finding;

constexpr std::size_t worst_rows = 10;

/// Epsilon is of one valuation, and no part of the game.
std::vector<valuation::SettingInForce> settings_judged(const VerifyReport& report) {
  std::vector<valuation::SettingInForce> settings;
  for (auto& setting : valuation::settings_in_force(report.game)) {
    if (setting.name != "epsilon") settings.push_back(std::move(setting));
  }
  return settings;
}

std::size_t file_row_of(const VerifyReport& report, std::size_t row) {
  return report.game.games().data().train.file_rows[row] + 1;
}

std::vector<std::string> reasons_of(const valuation::Judgement& judgement) {
  std::vector<std::string> reasons;
  const std::size_t right = judgement.sampled_and_right.value_or(0);
  if (judgement.sampled_and_right) {
    reasons.push_back(
        "these values were sampled, and such a result is never confirmed" +
        (right == 0 ? ""
                    : fmt::format(", although {} of its {} intervals hold our certified values",
                                  right, judgement.rows.size())));
  }
  if (judgement.fault) {
    reasons.push_back("our own values are at fault, so they decide nothing: " + *judgement.fault);
  } else if (judgement.refusal) {
    reasons.push_back(fmt::format(
        "{}. For value, that refusal reads: {}",
        judgement.valuations == 0
            ? "our own valuation was refused, and a sampled or rounded one would decide nothing"
            : "a tighter valuation was refused; raise --max-steps or --tolerance",
        spell(*judgement.refusal)));
  } else if (judgement.count(Finding::undecided) > right) {
    reasons.emplace_back(
        "our narrowest intervals still hold an end of these rows' claims, and the game has no "
        "exact values; --tolerance X widens the claims");
  }
  return reasons;
}

std::vector<std::string> notes_of(const VerifyReport& report) {
  std::vector<std::string> notes;
  if (report.result != nullptr && !report.result->has_digests())
    notes.emplace_back("the result records no SHA-256 of its files");
  if (report.result != nullptr && !report.result->has_options()) {
    notes.emplace_back(
        "this result is of release 0.1, which rounded --default and --smoothing to six digits, and "
        "recorded no option for reading the tables; give any such option again");
  }
  const auto& games = report.game.games();
  for (const auto* more : {&games.data().notes, &games.neighbours().notes})
    notes.insert(notes.end(), more->begin(), more->end());
  return notes;
}

Json worst_json(const VerifyReport& report, std::size_t most) {
  Json list = Json::array();
  for (const std::size_t i : report.judgement.worst(most)) {
    const auto& [claim, ours, finding] = report.judgement.rows[i];
    const auto printed = algorithms::print_decimal(ours.value().value, ours.value().error);
    list.push_back({{"row", file_row_of(report, i)},
                    {"verdict", name_of(finding)},
                    {"claimed", exact_text(claim.value)},
                    {"allowed", exact_text(claim.error)},
                    {"value", printed.value},
                    {"error", printed.error}});
  }
  return list;
}

std::string row_text(const VerifyReport& report, std::size_t i) {
  const auto& [claim, ours, finding] = report.judgement.rows[i];
  return fmt::format("row {}, {}: the claim {} is off by {} ± {}, and {} is allowed",
                     file_row_of(report, i), name_of(finding), approximately(claim.value),
                     approximately(abs(claim.value - ours.value().value)),
                     approximately(ours.value().error), approximately(claim.error));
}

std::string data_text(const VerifyReport& report) {
  const auto& games = report.game.games();
  const auto& data = games.data();
  std::string text =
      fmt::format("training rows {}, queries {}{}, features {}", data.train.size(), games.queries(),
                  data.has_test_set ? "" : " (training rows, each for the others)",
                  feature_names_of(data).size());
  for (const auto& name : report.targets) text += ", target " + quote(name);
  for (const auto& [name, texts] : report.reading) {
    for (const auto& given : texts) text += fmt::format(", {} {}", name, quote(given));
  }
  return text;
}

}  // namespace

std::string verify_summary(const VerifyReport& report) {
  const auto& judgement = report.judgement;
  std::string text;
  const auto line = [&](const char* label, const std::string& words) {
    text += summary_line(label, words);
  };
  line("data", data_text(report));
  line("judged", settings_text(settings_judged(report)));
  if (report.result != nullptr)
    line("source", "these are the result's own settings; check that they are the game you expect");
  line("covers", valuation::coverage_of(report.game.games()));
  line("tolerance", approximately(judgement.tolerance));
  if (judgement.valuations > 0) {
    line("against",
         fmt::format("certified values from {} valuation{}{}{}", judgement.valuations,
                     judgement.valuations == 1 ? "" : "s", judgement.engines.empty() ? "" : ", by ",
                     fmt::join(judgement.engines, ", ")));
  }
  for (const auto& note : notes_of(report)) line("note", note);
  const Finding verdict = judgement.verdict();
  for (const std::size_t i : judgement.worst(verdict == Finding::confirmed ? 1 : worst_rows)) {
    if (verdict == Finding::confirmed || judgement.rows[i].finding != Finding::confirmed)
      line("worst", row_text(report, i));
  }
  for (const auto& reason : reasons_of(judgement)) line("reason", reason);
  std::vector<std::string> counts;
  for (const Finding finding : {Finding::confirmed, Finding::refuted, Finding::undecided}) {
    if (const std::size_t count = judgement.count(finding); count > 0)
      counts.push_back(fmt::format("{} {}", count, name_of(finding)));
  }
  line("rows", fmt::format("{}", fmt::join(counts, ", ")));
  line("verdict", std::string(name_of(verdict)));
  return printable(text);
}

Json verify_json(const VerifyReport& report) {
  const auto& judgement = report.judgement;
  Json json{{"format", 1}};
  add_provenance(json, report.provenance);
  json["verdict"] = name_of(judgement.verdict());
  json["confirmed"] = judgement.count(Finding::confirmed);
  json["refuted"] = Json::array();
  json["undecided"] = Json::array();
  for (std::size_t i = 0; i < judgement.rows.size(); ++i) {
    if (const Finding finding = judgement.rows[i].finding; finding != Finding::confirmed)
      json[std::string(name_of(finding))].push_back(file_row_of(report, i));
  }
  json["worst"] = worst_json(report, worst_rows);
  json["reasons"] = reasons_of(judgement);
  json["tolerance"] = exact_text(judgement.tolerance);
  json["inputs"] = report.inputs;
  json["targets"] = report.targets;
  json["features"] = feature_names_of(report.game.games().data());
  json["reading"] = report.reading;
  json["settings"] = valuation::settings_json(settings_judged(report));
  json["covers"] = valuation::coverage_of(report.game.games());
  json["engines"] = judgement.engines;
  json["valuations"] = judgement.valuations;
  json["notes"] = notes_of(report);
  return json;
}

}  // namespace shapcert::reports
