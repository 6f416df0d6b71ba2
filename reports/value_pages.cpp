#include "reports/value_pages.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "games/text.hpp"
#include "reports/page.hpp"
#include "reports/provenance.hpp"

namespace shapcert::reports {
namespace {

/// A value of the report as bare text. An object is listed as "key value, key value".
std::string bare(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_boolean()) return json.get<bool>() ? "yes" : "no";
  if (!json.is_structured()) return json.dump();
  std::vector<std::string> parts;
  for (const auto& item : json.items()) {
    std::string key = json.is_object() ? item.key() + " " : "";
    std::replace(key.begin(), key.end(), '_', '-');
    parts.push_back(
        key + (item.value().is_object() ? "(" + bare(item.value()) + ")" : bare(item.value())));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string rounding_of(const Json& settings) {
  std::vector<std::string> parts;
  if (settings.contains("weight_bits")) {
    parts.push_back(
        fmt::format("weights rounded to whole numbers up to 2^{}", bare(settings["weight_bits"])));
  }
  if (settings.contains("target_bits")) {
    parts.push_back("training targets rounded to multiples of " + bare(settings["target_step"]));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

/// What the summary and the page both say, as labelled sentences.
Json value_facts(const Json& report) {
  Json facts = Json::array();
  const auto add = [&](const char* label, const std::string& text) {
    facts.push_back({{"label", label}, {"text", text}});
  };
  const std::string rows = bare(report["train"]["rows"]);
  add("data", fmt::format("training rows {}, queries {}, features {}, target {}", rows,
                          bare(report["test"]["rows"]), report["features"].size(),
                          quote(bare(report["target"]))));
  add("settings", bare(report["settings"]));
  add("engine", report["engines"].empty() ? "none, since no row plays" : bare(report["engines"]));
  if (const auto rounding = rounding_of(report["settings"]); !rounding.empty()) {
    add("rounded", "the rounded game is valued exactly, with " + rounding +
                       "; the errors do not cover that rounding");
  }
  if (report["settings"].contains("weight_floor")) {
    add("weights", bare(report["raised_weights"]) + " raised to the weight floor");
  }
  const Json& check = report["efficiency"];
  add("efficiency",
      check.is_null()
          ? "not checked, since these values need not add up to the gain"
          : fmt::format("holds: the values add up to the gain {} within {}, and {} is allowed",
                        bare(check["gain"]), bare(check["gap"]), bare(check["allowed_gap"])));
  const Json& proved = report["proved"];
  add("ranking",
      fmt::format("the certificates prove the rank of {} of {} rows, and the sign of {}, "
                  "of which {} are negative",
                  bare(proved["ranks"]), rows, bare(proved["signs"]), bare(proved["negative"])));
  if (const Json& total = report["total"]; !total.is_null()) {
    add("payouts", fmt::format("add up to exactly {}, {}", bare(total["value"]),
                               total["error"] == "0"
                                   ? "the gain"
                                   : "the gain rounded (error " + bare(total["error"]) + ")"));
  }
  for (const auto& note : report["notes"]) add("note", bare(note));
  return facts;
}

std::string first_rows(const Json& rows) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min<std::size_t>(3, rows.size()); ++i) {
    parts.push_back(fmt::format("row {} ({})", bare(rows[i]["row"]), bare(rows[i]["about"])));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// 1, 2 or 5 times a power of ten, which cuts `length` into at most `most` parts.
long double tick_step(long double length, int most) {
  const long double decade = std::pow(10.0L, std::floor(std::log10(length / most)));
  for (const int factor : {1, 2, 5}) {
    if (length <= factor * decade * most) return factor * decade;
  }
  return 10 * decade;
}

/// Bars and ticks, in the coordinates of the drawing in value.html.
Json histogram_drawing(const Json& histogram) {
  constexpr double left = 60;
  constexpr double width = 860;
  constexpr double base = 220;
  constexpr double height = 205;
  const auto counts = histogram["counts"].get<std::vector<double>>();
  const double tallest = std::max(1.0, *std::max_element(counts.begin(), counts.end()));
  const long double from = std::strtold(bare(histogram["from"]).c_str(), nullptr);
  const long double length = std::strtold(bare(histogram["to"]).c_str(), nullptr) - from;
  const auto bins = static_cast<double>(counts.size());
  Json drawing = histogram;
  drawing["clipped"] = histogram["below"] != 0 || histogram["above"] != 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const double share = static_cast<double>(i) / bins;
    const double bar = counts[i] == 0 ? 0 : std::max(1.5, counts[i] / tallest * height);
    drawing["bars"].push_back({{"x", left + share * width},
                               {"y", base - bar},
                               {"width", width / bins - 1},
                               {"height", bar},
                               {"count", histogram["counts"][i]},
                               {"negative", from + (share + 0.5 / bins) * length < 0}});
  }
  const auto count_step =
      static_cast<std::size_t>(std::max(1.0L, std::round(tick_step(tallest, 5))));
  for (std::size_t count = 0; static_cast<double>(count) <= tallest; count += count_step) {
    drawing["levels"].push_back(
        {{"y", base - static_cast<double>(count) / tallest * height}, {"text", count}});
  }
  if (!std::isnormal(length)) return drawing;
  const long double step = tick_step(length, 8);
  for (auto i = std::lround(std::ceil(from / step)); i * step <= from + length; ++i) {
    drawing["ticks"].push_back(
        {{"x", static_cast<double>(left + (i * step - from) / length * width)},
         {"text", fmt::format("{:.6g}", i * step)}});
  }
  return drawing;
}

}  // namespace

std::string value_summary(const Json& report) {
  constexpr std::size_t most_providers = 20;
  std::string text;
  const auto line = [&](const std::string& label, const std::string& words) {
    text += fmt::format("{:<12}{}\n", label + ":", words);
  };
  for (const auto& fact : value_facts(report)) line(bare(fact["label"]), bare(fact["text"]));
  line("lowest", first_rows(report["lowest"]));
  line("highest", first_rows(report["highest"]));
  const Json& providers = report["providers"];
  for (std::size_t g = 0; g < std::min(most_providers, providers.size()); ++g) {
    line("provider", quote(bare(providers[g]["provider"])) + " " + bare(providers[g]["value"]));
  }
  if (providers.size() > most_providers) {
    line("provider",
         fmt::format("and {} more; --totals FILE lists all", providers.size() - most_providers));
  }
  return printable(text);
}

std::string value_page(const Json& report) {
  Json data = report;
  data["facts"] = value_facts(report);
  data["drawing"] = histogram_drawing(report["histogram"]);
  data["lists"] = {{{"heading", "Least valuable rows"}, {"entries", report["lowest"]}},
                   {{"heading", "Most valuable rows"}, {"entries", report["highest"]}}};
  const std::string rounding = rounding_of(report["settings"]);
  data["rounding"] = rounding.empty() ? Json() : Json(rounding);
  data["has_providers"] = !report["providers"].empty();
  data["provenance"] = provenance_line(report);
  return render_page("Values of the rows of " + bare(report["train"]["file"]), "value.html", data);
}

}  // namespace shapcert::reports
