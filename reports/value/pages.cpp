#include "reports/value/pages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "reports/common/page.hpp"
#include "reports/common/provenance.hpp"
#include "reports/value/drawings.hpp"
#include "reports/value/grids.hpp"
#include "reports/value/json.hpp"

namespace shapcert::reports {
namespace {

/// In the summary, and in the page where scripts are off.
constexpr std::size_t most_providers = 20;

struct SettingText {
  std::string operator()(bool on) const { return on ? "yes" : "no"; }
  std::string operator()(std::size_t count) const { return std::to_string(count); }
  std::string operator()(double number) const { return json_text(number); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const games::Payoffs& payoffs) const {
    const auto text = [](const Rational& x) {
      const Json json = number_json(x);
      return json.is_string() ? json.get<std::string>() : json.dump();
    };
    return fmt::format("(correct {}, wrong {}, none {})", text(payoffs.correct),
                       text(payoffs.wrong), text(payoffs.none));
  }
};

std::string settings_text(const std::vector<valuation::SettingInForce>& settings) {
  std::vector<std::string> parts;
  for (const auto& setting : settings) {
    std::string name = setting.name;
    std::replace(name.begin(), name.end(), '_', '-');
    parts.push_back(name + " " + std::visit(SettingText(), setting.value));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string rounding_of(const ValueReport& report) {
  std::vector<std::string> parts;
  if (report.weight_bits) {
    parts.push_back(
        fmt::format("weights rounded to whole numbers up to 2^{}", *report.weight_bits));
  }
  if (report.target_step) {
    parts.push_back("training targets rounded to multiples of " + *report.target_step);
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

std::string targets_text(const ValueReport& report) {
  std::vector<std::string> names;
  for (const auto& name : report.targets) names.push_back(quote(name));
  if (names.size() == 1) return "target " + names[0];
  return fmt::format("targets {} (the loss is their mean, each in its own units)",
                     fmt::join(names, ", "));
}

std::string spread_text(const ValueReport& report) {
  const char* const scope =
      "the errors are about these queries only; other queries would give other values";
  if (!report.clear) return fmt::format("{}, and --spread estimates by how much", scope);
  return fmt::format(
      "{}. By an estimate, not a proof, {} rows lie over two standard errors below 0, {} as far "
      "above, and {} are in doubt",
      scope, report.clear->below, report.clear->above,
      report.train.rows - report.clear->below - report.clear->above);
}

std::string holdout_text(const HoldoutRun& holdout) {
  const auto& removal = holdout.removal;
  const std::size_t best = std::ranges::min_element(removal.lowest) - removal.lowest.begin();
  const std::string start =
      fmt::format("the mean {} on {} is {:.5g}", removal.measure, holdout.file, removal.lowest[0]);
  if (best == 0) return start + ", and no removal of the lowest rows that was tried makes it less";
  return fmt::format(
      "{}. Of the removals tried, that of the {} lowest rows does best: {:.5g}, a change of {}; as "
      "many random rows give {:.5g}",
      start, removal.removed[best], removal.lowest[best], change_text(removal, best),
      removal.random[best]);
}

struct ValueFact {
  std::string label;
  std::string text;
};

/// What the summary and the page both say.
std::vector<ValueFact> value_facts(const ValueReport& report) {
  std::vector<ValueFact> facts;
  const auto add = [&](const char* label, const std::string& text) {
    facts.push_back({label, text});
  };
  add("data", fmt::format("training rows {}, queries {}{}, features {}, {}", report.train.rows,
                          report.test.rows,
                          report.has_test_set ? "" : " (training rows, each for the others)",
                          report.features.size(), targets_text(report)));
  add("settings", settings_text(report.settings));
  add("engine", report.engines.empty() ? "none, since no row plays"
                                       : fmt::format("{}", fmt::join(report.engines, ", ")));
  if (rounding_of(report).empty()) add("covers", report.covers);
  if (const auto rounding = rounding_of(report); !rounding.empty()) {
    add("rounded", fmt::format("{}, with {}; the errors do not cover that rounding",
                               report.confidence ? "the values are those of the rounded game"
                                                 : "the rounded game is valued exactly",
                               rounding));
  }
  if (report.has_weight_floor) {
    add("weights", fmt::format("{} raised to the weight floor", report.raised_weights));
  }
  const auto& check = report.efficiency;
  add("efficiency",
      check ? fmt::format("holds: the values add up to the gain {} within {}, and {} is allowed",
                          check->gain, check->gap, check->allowed_gap)
            : "not checked, since these values need not add up to the gain");
  if (report.confidence) {
    add("confidence",
        fmt::format("sampling was allowed, so all errors hold together with probability {}",
                    *report.confidence));
  }
  const auto& proved = report.proved;
  add("ranking",
      fmt::format("{} the rank of {} of {} rows, and the sign of {}, of which {} are negative",
                  report.confidence ? "if they hold, the errors settle" : "the certificates prove",
                  proved.ranks, report.train.rows, proved.signs, proved.negative));
  add("spread", spread_text(report));
  if (report.holdout) add("holdout", holdout_text(*report.holdout));
  if (const auto& total = report.total) {
    add("payouts",
        fmt::format(
            "add up to exactly {}, {}", total->value,
            total->error == "0" ? "the gain" : "the gain rounded (error " + total->error + ")"));
  }
  for (const auto& note : report.notes) add("note", note);
  return facts;
}

std::string first_rows(const std::vector<ValueReport::ShownRow>& rows) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min<std::size_t>(3, rows.size()); ++i) {
    parts.push_back(fmt::format("row {} ({})", rows[i].row, rows[i].about));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string value_summary(const ValueReport& report) {
  std::string text;
  const auto line = [&](const std::string& label, const std::string& words) {
    text += fmt::format("{:<12}{}\n", label + ":", words);
  };
  for (const auto& fact : value_facts(report)) line(fact.label, fact.text);
  line("lowest", first_rows(report.lowest));
  line("highest", first_rows(report.highest));
  const auto& providers = report.providers;
  for (std::size_t g = 0; g < std::min(most_providers, providers.size()); ++g) {
    const auto& one = providers[g];
    line(
        "provider",
        fmt::format("{} {}{}{}{}", quote(one.name), one.total.value,
                    one.share ? fmt::format(" ({:.1f}%)", 100 * *one.share) : "",
                    report.confidence ? ", error " + one.total.error : "",
                    one.standard_error ? ", standard error " + in_short(*one.standard_error) : ""));
  }
  if (providers.size() > most_providers) {
    line("provider",
         fmt::format("and {} more; --totals FILE lists all", providers.size() - most_providers));
  }
  return printable(text);
}

std::string value_page(const ValueReport& report, const ValueRun& run) {
  Json facts = Json::array();
  for (const auto& fact : value_facts(report)) {
    facts.push_back({{"label", fact.label}, {"text", fact.text}});
  }
  const Json lists{
      {{"heading", "Least valuable rows"}, {"entries", shown_rows_json(report.lowest)}},
      {{"heading", "Most valuable rows"}, {"entries", shown_rows_json(report.highest)}}};
  const auto& providers = report.providers;
  const auto listed = static_cast<std::ptrdiff_t>(std::min(providers.size(), most_providers));
  return render_page(
      "Values of the rows of " + report.train.file, "value.html",
      {{"train_rows", report.train.rows},
       {"test_file", report.has_test_set ? report.test.file : "the other rows"},
       {"confidence", unless_empty(report.confidence ? fmt::format("{}", *report.confidence) : "")},
       {"proved_negative", report.proved.negative},
       {"rounding", unless_empty(rounding_of(report))},
       {"drawing", histogram_drawing(report.histogram)},
       {"queries", report.test.rows},
       {"clear", report.clear ? Json{{"below", report.clear->below}, {"above", report.clear->above}}
                              : Json()},
       {"holdout_file", report.holdout ? report.holdout->file : ""},
       {"random_orders", valuation::Holdout::random_orders},
       {"removal",
        report.holdout ? removal_drawing(report.holdout->removal, report.train.rows) : Json()},
       {"has_providers", !report.providers.empty()},
       {"has_shares", !providers.empty() && providers[0].share},
       {"providers", providers_json({providers.begin(), providers.begin() + listed})},
       {"has_more_providers", listed < std::ssize(providers)},
       {"shown_columns", report.shown_columns},
       {"lists", lists},
       {"facts", facts},
       {"features", report.features},
       {"provenance", provenance_line(report.provenance)}},
      {"grid.js", value_grids(report, run)});
}

}  // namespace shapcert::reports
