#include "valuation/verify/recorded.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/options/option_fields.hpp"

namespace shapcert::valuation {
namespace {

using SettingTexts = std::map<std::string, std::string>;

constexpr std::string_view target_keyword = "target";

const Option* row_of_options(std::string_view keyword) {
  const auto found = std::ranges::find(options(), keyword, &Option::keyword);
  return found == options().end() ? nullptr : &*found;
}

bool is_in(Option::Group group, std::string_view keyword) {
  const Option* option = row_of_options(keyword);
  return option != nullptr && option->group == group;
}

bool reads_tables(std::string_view keyword) {
  return keyword == target_keyword || is_in(Option::Group::tables, keyword);
}

std::string flag_of(const std::string& keyword) {
  const Option* option = row_of_options(keyword);
  if (option == nullptr) return mention(keyword);
  return mention(fmt::format("{}{}", option->preset == "true" ? "no-" : "", option->name));
}

std::vector<std::string> strings_in(const JsonNode& list) {
  return list.each([](const JsonNode& item) { return item.text(); });
}

std::string quoted_list(const std::vector<std::string>& texts) {
  std::vector<std::string> parts(texts.size());
  std::ranges::transform(texts, parts.begin(), quote);
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

/// As its option reads it. Equal numbers have equal texts.
std::string option_text_of(const JsonNode& setting) {
  if (setting.is_string()) return setting.text();
  if (setting.is_number())
    return fmt::format("{}", setting.here([&] { return parse_real(setting.number_text()); }));
  if (!setting.is_object()) return setting.boolean() ? "true" : "false";
  const auto [correct, wrong, none] = games::read_payoffs(setting);
  return fmt::format("{},{},{}", correct.get_str(), wrong.get_str(), none.get_str());
}

SettingTexts setting_texts(const JsonNode& settings) {
  SettingTexts texts;
  for (const auto& key : settings.keys()) texts[key] = option_text_of(settings.at(key));
  return texts;
}

SettingTexts setting_texts(const Valuation& valuation) {
  const JsonDocument own(json_text(settings_json(settings_in_force(valuation))));
  return setting_texts(own.root());
}

std::string text_or_none(const SettingTexts& texts, const std::string& key) {
  if (const auto found = texts.find(key); found != texts.end()) return found->second;
  return std::string(key == "metric" ? name_of(tables::Metric{}) : "none");
}

/// Of a setting that is shown to six digits. One that needs them all may have had more.
Rational unrounded(const std::string& keyword, const std::string& shown) {
  Rational number = at_place("settings." + keyword, [&] { return parse_number(shown); });
  if (fmt::format("{:.5g}", to_double(number)) == fmt::format("{:.6g}", to_double(number)))
    return number;
  throw InputError(
      fmt::format("the result has {} to six digits only, as {}; give that option in full",
                  flag_of(keyword), quote(shown)));
}

InputError contradiction(const std::string& keyword, const std::string& recorded) {
  return InputError(fmt::format("{} contradicts the result, which has {}; leave the option out",
                                flag_of(keyword), recorded));
}

}  // namespace

GivenOptions options_to_record(GivenOptions given) {
  std::erase_if(given, [](const auto& entry) {
    const std::string& key = entry.first;
    return !reads_tables(key) && key != "default" && key != "smoothing" && key != "radius" &&
           key != "epsilon";
  });
  return given;
}

GivenOptions options_of_reading(GivenOptions given) {
  std::erase_if(given,
                [](const auto& entry) { return !is_in(Option::Group::tables, entry.first); });
  return given;
}

Recorded::Recorded(const JsonNode& result, GivenOptions given)
    : result_(result), given_(std::move(given)) {
  result.check_format("the result's");
  settings_ = setting_texts(result.at("settings"));
  for (const auto& [key, text] : settings_) {
    if (row_of_options(key) == nullptr || reads_tables(key))
      result.at("settings").fail(quote(key) + " is no setting of this release");
  }
  if (const auto recorded = result.find("options")) {
    for (const auto& key : recorded->keys()) options_[key] = strings_in(recorded->at(key));
    if (options_to_record(options_) != options_)
      recorded->fail("it has an option that this release does not record");
  } else {
    settings_.emplace("tied_rows", name_of(TiedRows::first));
  }
  check_given_options();
}

/// Those that would otherwise end in a less clear refusal, or in none. check_game has the rest.
void Recorded::check_given_options() const {
  const auto keys_of = [](std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), tables::name_key);
    std::ranges::sort(texts);
    return texts;
  };
  for (const auto& [key, texts] : given_) {
    const auto found = options_.find(key);
    const auto recorded = found == options_.end() ? std::vector<std::string>() : found->second;
    const bool is_number = !reads_tables(key) && key != "epsilon" && recorded.size() == 1;
    if ((is_number && parse_number(texts.back()) != parse_number(recorded[0])) ||
        (reads_tables(key) && has_options() && keys_of(texts) != keys_of(recorded)))
      throw contradiction(key, quoted_list(recorded));
    const bool names_game = key == "game" || key == "loss" || key == "kernel";
    if (names_game && settings_.contains(key) && as_keyword(texts.back()) != settings_.at(key))
      throw contradiction(key, quote(settings_.at(key)));
  }
}

void Recorded::apply(Choices& choices, bool are_arrays) const {
  const auto read = [&](const std::string& key, const std::string& text) {
    if (key == target_keyword) return choices.encoding.targets.push_back(text);
    option_named(key).read(choices, text);
  };
  const bool sets_precision = given_.contains("epsilon") || given_.contains("exact");
  for (const auto& [key, texts] : options_) {
    if (given_.contains(key) || (key == "epsilon" && sets_precision)) continue;
    for (const auto& text : texts) read(key, text);
  }
  for (const auto& [key, text] : settings_) {
    const bool is_open = !given_.contains(key) && !options_.contains(key) && key != "default";
    if (is_open && row_of_options(key)->field.read && !is_in(Option::Group::results, key))
      read(key, key == "smoothing" ? unrounded(key, text).get_str() : text);
  }
  if (!sets_precision && text_or_none(settings_, "epsilon") == "0") choices.settings.exact = true;
  if (has_options()) return;
  choices.encoding.binary = true;
  if (!are_arrays && choices.encoding.targets.empty())
    choices.encoding.targets = strings_in(result_.at("targets"));
}

void Recorded::check_test_set(bool is_given) const {
  if (result_.at("test_set").boolean() == is_given) return;
  throw InputError(is_given ? "the result had no test set; leave out TEST"
                            : "the result had a test set; give it as TEST");
}

void Recorded::check_file(const std::string& role, const std::string& digest) const {
  if (!has_digests()) return;
  const auto recorded = result_.at("inputs").find(role);
  if (recorded && as_keyword(recorded->text()) == digest) return;
  throw InputError(fmt::format(
      "the result was made from another {} file: its SHA-256 was {}, and this one's is {}; give "
      "the same file, or the values as CSV",
      quote(role), recorded ? printable(recorded->text()) : "not recorded", digest));
}

std::vector<std::string> Recorded::features() const { return strings_in(result_.at("features")); }

void Recorded::check_columns(std::vector<std::string> targets,
                             std::vector<std::string> features) const {
  const auto compare = [&](const char* key, std::vector<std::string>& own) {
    auto recorded = strings_in(result_.at(key));
    std::ranges::sort(recorded);
    std::ranges::sort(own);
    std::vector<std::string> odd;
    std::ranges::set_symmetric_difference(recorded, own, std::back_inserter(odd));
    if (odd.empty()) return;
    throw InputError(fmt::format("column {} is among the {} of {}", quote(odd[0]), key,
                                 std::ranges::binary_search(own, odd[0])
                                     ? "the tables, but not of the result"
                                     : "the result, but not of the tables as they are read"));
  };
  compare("targets", targets);
  compare("features", features);
}

std::optional<Rational> Recorded::other_default(const Valuation& valuation) const {
  const SettingTexts own = setting_texts(valuation);
  if (valuation.games().settings().default_target || !settings_.contains("default") ||
      !own.contains("default"))
    return std::nullopt;
  // Six digits of the mean stand for the mean. A given default is shown once for each target.
  const std::string& shown = settings_.at("default");
  if (shown == own.at("default")) return std::nullopt;
  return unrounded("default", shown.substr(0, shown.find(' ')));
}

void Recorded::check_game(const Valuation& valuation) const {
  const SettingTexts own = setting_texts(valuation);
  for (const Option& option : options()) {
    const std::string key = option.keyword();
    // These are also shown where they change nothing.
    const bool is_idle =
        (key == "seed" || key == "tied_rows") && !(own.contains(key) && settings_.contains(key));
    const std::string recorded = text_or_none(settings_, key);
    if (option.group == Option::Group::results || is_idle || text_or_none(own, key) == recorded)
      continue;
    if (given_.contains(key)) throw contradiction(key, quote(recorded));
    throw InputError(
        fmt::format("the result's setting {} is {}, but its options and these tables give {}", key,
                    quote(recorded), quote(text_or_none(own, key))));
  }
}

}  // namespace shapcert::valuation
