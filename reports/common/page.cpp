#include "reports/common/page.hpp"

#include <kainjow/mustache.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/text.hpp"

namespace shapcert::reports {
namespace {

namespace mustache = kainjow::mustache;

const std::string& template_text(const std::string& name) {
  static const std::map<std::string, std::string> templates{
#include "templates.inc"
  };
  return templates.at(name);
}

mustache::data template_data(const Json& json) {
  if (json.is_null()) return {false};
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_string()) return {printable(json.get_ref<const std::string&>())};
  if (json.is_number()) return {json.dump()};
  if (json.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const auto& item : json) list.push_back(template_data(item));
    return list;
  }
  mustache::data object;
  for (const auto& item : json.items()) object.set(item.key(), template_data(item.value()));
  return object;
}

std::string fill(const std::string& name, const mustache::data& data) {
  mustache::mustache page(template_text(name));
  std::string text = page.render(data);
  if (!page.is_valid()) throw std::logic_error(name + ": " + page.error_message());
  return text;
}

/// The same JSON, with nothing that could end the element that holds it.
std::string without_tags(const std::string& json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char& c : json) safe += c == '<' ? "\\u003c" : std::string_view(&c, 1);
  return safe;
}

}  // namespace

const char* tone_of(checker::Verdict verdict) {
  switch (verdict) {
    case checker::Verdict::holds: return "good";
    case checker::Verdict::refuted: return "bad";
    case checker::Verdict::erratum:
    case checker::Verdict::undecided: break;
  }
  return "warn";
}

Json unless_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string render_page(const std::string& title, const std::string& body, const Json& data,
                        const PageScript& script) {
  mustache::data frame;
  frame.set("title", printable(title));
  frame.set("body", fill(body, template_data(data)));
  if (!script.file.empty()) {
    frame.set("script", template_text(script.file));
    frame.set("script_data", without_tags(script.json));
  }
  return fill("frame.html", frame);
}

}  // namespace shapcert::reports
