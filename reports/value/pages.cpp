#include "reports/value/pages.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.hpp"
#include "reports/common/page.hpp"
#include "reports/common/provenance.hpp"
#include "reports/value/drawings.hpp"
#include "reports/value/grids.hpp"
#include "reports/value/json.hpp"
#include "reports/value/labels.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::reports {
namespace {

/// In the summary, and in the page where scripts are off.
constexpr std::size_t most_providers = 20;
constexpr std::size_t most_suspects = 20;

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

double negative_share(const valuation::ClassValues& values) {
  return 100 * static_cast<double>(values.negative) / static_cast<double>(values.rows);
}

/// The classes with the largest share of negative rows.
std::vector<valuation::ClassValues> most_negative(const ValueReport& report, std::size_t most) {
  auto classes = report.result.by_class;
  std::ranges::stable_sort(classes, std::greater(), negative_share);
  classes.resize(std::min(most, classes.size()));
  return classes;
}

std::string classes_text(const ValueReport& report) {
  constexpr std::size_t most = 10;
  std::vector<std::string> parts;
  for (const auto& values : most_negative(report, most)) {
    parts.push_back(fmt::format("{:.0f}% of {} in {}", negative_share(values), values.rows,
                                quote(class_name(report, values.label))));
  }
  const std::size_t rest = report.result.by_class.size() - parts.size();
  return fmt::format("the negative rows are {}{}", fmt::join(parts, ", "),
                     rest == 0 ? "" : fmt::format(", and no larger share in {} more", rest));
}

/// A class that is mostly negative is seldom mostly mislabelled.
std::string class_warning(const ValueReport& report) {
  const auto worst = most_negative(report, 1);
  if (worst.empty() || negative_share(worst[0]) <= 50) return "";
  return fmt::format(
      "most rows of class {} are negative. That happens to right labels too where classes differ "
      "in size, so do not drop rows for their sign{}",
      quote(class_name(report, worst[0].label)),
      std::ranges::count(report.result.settings, "balance", &valuation::SettingInForce::name) > 0
          ? ""
          : "; --balance spares a rare class");
}

std::vector<std::string> warnings_of(const ValueReport& report) {
  std::vector<std::string> warnings;
  if (report.result.is_worse_than_no_data()) {
    warnings.push_back(fmt::format(
        "the whole training set does worse than no data, by {}: this model predicts these queries "
        "badly, so a low value says little about a row",
        approximately(-report.result.gain.value)));
  }
  if (auto text = class_warning(report); !text.empty()) warnings.push_back(std::move(text));
  return warnings;
}

std::string shared_text(const ValueReport& report) {
  const auto& counts = report.result.shared_rows;
  const std::size_t all = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  if (all == 0) return "no provider has a row that another has too";
  return fmt::format(
      "{} rows have the same features and target as a row of another provider; copies earn too, so "
      "see what is lost without each provider",
      all);
}

std::string suspects_text(const ValueReport& report) {
  const auto rows = suspect_rows(report);
  std::vector<std::string> parts;
  for (const auto row : std::span(rows).first(std::min<std::size_t>(3, rows.size()))) {
    const std::string suggested = suggested_text(report, row, short_digits);
    parts.push_back(fmt::format("row {} (suggested {}, {} {})", report.row_number(row),
                                report.classes.count > 0 ? quote(suggested) : suggested,
                                score_name(report), score_text(report, row, short_digits)));
  }
  const char* const scope = "by a score that guarantees nothing";
  if (report.classes.count == 0)
    return rows.empty()
               ? "none, since no row plays"
               : fmt::format("{}, the largest misses are in {}", scope, fmt::join(parts, ", "));
  return fmt::format("{}, another class is suggested for {} of {} rows{}{}", scope, rows.size(),
                     report.result.values.size(), rows.empty() ? "" : ", most of all for ",
                     fmt::join(parts, ", "));
}

Json classes_table(const ValueReport& report) {
  constexpr std::size_t most = 1000;
  std::vector<std::size_t> suspects(report.classes.count);
  for (const auto row : suspects.empty() ? suspects : suspect_rows(report))
    ++suspects[report.classes.train[row]];
  Json list = Json::array();
  for (const auto& values : most_negative(report, most)) {
    list.push_back({{"class", class_name(report, values.label)},
                    {"rows", values.rows},
                    {"negative", values.negative},
                    {"share", fmt::format("{:.0f}%", negative_share(values))},
                    {"mean", in_short(values.mean)},
                    {"doubted", suspects[values.label]}});
  }
  if (list.empty()) return nullptr;
  return {{"entries", list}, {"is_cut", list.size() < report.result.by_class.size()}};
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
  if (!result.by_class.empty()) add("classes", classes_text(report));
  add("spread", spread_text(report));
  if (result.removal) add("holdout", holdout_text(*result.removal, report.holdout_file));
  if (result.pays) {
    const auto [value, error] = printed_total(result);
    add("payouts",
        fmt::format("add up to exactly {}, {}", value,
                    error == "0" ? "the gain" : "the gain rounded (error " + error + ")"));
  }
  if (!result.shared_rows.empty()) add("shared", shared_text(report));
  if (!result.suggestions.empty()) add("suspects", suspects_text(report));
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
  for (const auto& warning : warnings_of(report)) line("warning", warning);
  const Json extremes = extremes_json(report);
  for (const char* end : {"lowest", "highest"}) line(end, first_rows(extremes[end]));
  const auto& result = report.result;
  const std::size_t providers = result.providers.size();
  const auto shares = report.provider_shares();
  const auto& spread = result.standard_errors.providers;
  for (std::size_t g = 0; g < std::min(most_providers, providers); ++g) {
    const auto [value, error] = printed_provider(result, g);
    line("provider",
         fmt::format("{} {}{}{}{}{}{}", quote(report.data.group_names[g]), value,
                     shares.empty() ? "" : fmt::format(" ({:.1f}%)", 100 * shares[g]),
                     result.confidence ? ", error " + error : "",
                     spread.empty() ? "" : ", standard error " + in_short(spread[g]),
                     result.without.size() == 0
                         ? ""
                         : ", lost without it " + approximately(result.without.value(g)),
                     result.shared_rows.empty() || result.shared_rows[g] == 0
                         ? ""
                         : fmt::format(", shared rows {}", result.shared_rows[g])));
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
       {"warnings", warnings_of(report)},
       {"classes", classes_table(report)},
       {"suspects", result.suggestions.empty()
                        ? Json()
                        : Json{{"entries", suspects_json(report, most_suspects)},
                               {"count", suspect_rows(report).size()}}},
       {"has_without", result.without.size() > 0},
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
