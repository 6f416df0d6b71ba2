#include "reports/value/pages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "reports/common/page.hpp"
#include "reports/common/provenance.hpp"
#include "reports/value/drawings.hpp"
#include "reports/value/grids.hpp"
#include "reports/value/json.hpp"
#include "valuation/results/printed.hpp"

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

std::string targets_text(const ValueReport& report) {
  std::vector<std::string> names;
  for (const auto& name : report.target_names()) names.push_back(quote(name));
  if (names.size() == 1) return "target " + names[0];
  return fmt::format("targets {} (the loss is their mean, each in its own units)",
                     fmt::join(names, ", "));
}

std::string spread_text(const ValueReport& report) {
  const char* const scope =
      "the errors are about these queries only; other queries would give other values";
  const auto clear = clear_rows(report);
  if (!clear) return fmt::format("{}, and --spread estimates by how much", scope);
  return fmt::format(
      "{}. By an estimate, not a certificate, {} rows lie over two standard errors below 0, {} as "
      "far "
      "above, and {} are in doubt",
      scope, clear->below, clear->above, report.result.values.size() - clear->below - clear->above);
}

std::string holdout_text(const valuation::Removal& removal, const std::string& file) {
  const std::size_t best = std::ranges::min_element(removal.lowest) - removal.lowest.begin();
  const std::string start =
      fmt::format("the mean {} on {} is {:.5g}", removal.measure, file, removal.lowest[0]);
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
  const auto& result = report.result;
  std::vector<ValueFact> facts;
  const auto add = [&](const char* label, const std::string& text) {
    facts.push_back({label, text});
  };
  add("data", fmt::format("training rows {}, queries {}{}, features {}, {}",
                          report.result.values.size(), result.query_rows.size(),
                          report.data.has_test_set ? "" : " (training rows, each for the others)",
                          feature_names_of(report.data).size(), targets_text(report)));
  add("settings", settings_text(result.settings));
  add("engine", result.engines.empty() ? "none, since no row plays"
                                       : fmt::format("{}", fmt::join(result.engines, ", ")));
  add("covers", result.covers);
  if (result.raised_weights)
    add("weights", fmt::format("{} raised to the weight floor", *result.raised_weights));
  add("efficiency",
      result.is_efficient
          ? fmt::format("holds: the values add up to the gain {} within {}, and {} is allowed",
                        approximately(result.gain.value), approximately(result.gap),
                        approximately(result.allowed_gap))
          : "not checked, since these values need not add up to the gain");
  if (result.confidence) {
    add("confidence",
        fmt::format("sampling was allowed, so all errors hold together with probability {}",
                    *result.confidence));
  }
  const auto& order = report.order;
  add("ranking",
      fmt::format("{} the rank of {} of {} rows, and the sign of {}, of which {} are negative",
                  result.confidence ? "if they hold, the errors settle" : "the certificates settle",
                  order.certified_ranks, report.result.values.size(), order.certified_signs,
                  order.certified_negative));
  add("spread", spread_text(report));
  if (result.removal) add("holdout", holdout_text(*result.removal, report.holdout_file));
  if (result.pays) {
    const auto [value, error] = printed_total(result);
    add("payouts",
        fmt::format("add up to exactly {}, {}", value,
                    error == "0" ? "the gain" : "the gain rounded (error " + error + ")"));
  }
  for (const auto& note : result.notes) add("note", note);
  return facts;
}

std::string first_rows(const Json& rows) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min<std::size_t>(3, rows.size()); ++i) {
    parts.push_back(fmt::format("row {} ({})", rows[i]["row"].get<std::size_t>(),
                                rows[i]["about"].get<std::string>()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string settings_text(const std::vector<valuation::SettingInForce>& settings) {
  std::vector<std::string> parts;
  for (const auto& setting : settings) {
    std::string name = setting.name;
    std::replace(name.begin(), name.end(), '_', '-');
    parts.push_back(name + " " + std::visit(SettingText(), setting.value));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string summary_line(const std::string& label, const std::string& words) {
  return fmt::format("{:<12}{}\n", label + ":", words);
}

std::string value_summary(const ValueReport& report) {
  std::string text;
  const auto line = [&](const std::string& label, const std::string& words) {
    text += summary_line(label, words);
  };
  for (const auto& fact : value_facts(report)) line(fact.label, fact.text);
  const Json extremes = extremes_json(report);
  for (const char* end : {"lowest", "highest"}) line(end, first_rows(extremes[end]));
  const auto& result = report.result;
  const std::size_t providers = result.providers.size();
  const auto shares = report.provider_shares();
  const auto& spread = result.standard_errors.providers;
  for (std::size_t g = 0; g < std::min(most_providers, providers); ++g) {
    const auto [value, error] = printed_provider(result, g);
    line("provider", fmt::format("{} {}{}{}{}", quote(report.data.group_names[g]), value,
                                 shares.empty() ? "" : fmt::format(" ({:.1f}%)", 100 * shares[g]),
                                 result.confidence ? ", error " + error : "",
                                 spread.empty() ? "" : ", standard error " + in_short(spread[g])));
  }
  if (providers > most_providers)
    line("provider",
         fmt::format("and {} more; --totals FILE lists all", providers - most_providers));
  return printable(text);
}

std::string value_page(const ValueReport& report) {
  Json facts = Json::array();
  for (const auto& fact : value_facts(report)) {
    facts.push_back({{"label", fact.label}, {"text", fact.text}});
  }
  const auto& result = report.result;
  const Json extremes = extremes_json(report);
  const Json lists{{{"heading", "Least valuable rows"}, {"entries", extremes["lowest"]}},
                   {{"heading", "Most valuable rows"}, {"entries", extremes["highest"]}}};
  const auto clear = clear_rows(report);
  return render_page(
      "Values of the rows of " + report.train_file, "value.html",
      {{"train_rows", result.values.size()},
       {"test_file", report.data.has_test_set ? report.test_file : "the other rows"},
       {"confidence", unless_empty(result.confidence ? fmt::format("{}", *result.confidence) : "")},
       {"certified_negative", report.order.certified_negative},
       {"rounding", unless_empty(result.rounding)},
       {"drawing", histogram_drawing(histogram_of(report))},
       {"queries", result.query_rows.size()},
       {"clear", clear ? Json{{"below", clear->below}, {"above", clear->above}} : Json()},
       {"holdout_file", report.holdout_file},
       {"random_orders", valuation::Removal::random_orders},
       {"removal",
        result.removal ? removal_drawing(*result.removal, result.values.size()) : Json()},
       {"has_providers", result.providers.size() > 0},
       {"has_shares", !report.provider_shares().empty()},
       {"providers", providers_json(report, most_providers)},
       {"has_more_providers", result.providers.size() > most_providers},
       {"shown_columns", extremes["shown_columns"]},
       {"lists", lists},
       {"facts", facts},
       {"features", feature_names_of(report.data)},
       {"provenance", provenance_line(report.provenance)}},
      {"grid.js", value_grids(report)});
}

}  // namespace shapcert::reports
