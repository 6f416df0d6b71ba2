#include "reports/common/junit.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"

namespace shapcert::reports {
namespace {

using Outcome = TestCase::Outcome;

/// XML has no way to write U+FFFE and U+FFFF, although they are valid UTF-8.
std::string xml_characters(const std::string& text) {
  std::string result = printable(text);
  for (const char* banned : {"\uFFFE", "\uFFFF"}) {
    for (auto at = result.find(banned); at != std::string::npos; at = result.find(banned, at)) {
      result.replace(at, 3, "\uFFFD");
    }
  }
  return result;
}

void set_attribute(pugi::xml_node node, const char* name, const std::string& text) {
  node.append_attribute(name) = xml_characters(text).c_str();
}

void add_properties(pugi::xml_node list, const std::string& prefix, const Json& properties) {
  for (const auto& item : properties.items()) {
    const Json& value = item.value();
    if (value.is_object()) {
      add_properties(list, prefix + item.key() + ".", value);
      continue;
    }
    const auto property = list.append_child("property");
    set_attribute(property, "name", prefix + item.key());
    set_attribute(property, "value",
                  value.is_string() ? value.get<std::string>() : json_text(value));
  }
}

void add_test_case(pugi::xml_node suite, const TestCase& test) {
  auto node = suite.append_child("testcase");
  set_attribute(node, "classname", test.group);
  set_attribute(node, "name", test.name);
  set_attribute(node, "time", fmt::format("{:.3f}", test.seconds));
  const char* tag = test.outcome == Outcome::passed    ? "system-out"
                    : test.outcome == Outcome::failure ? "failure"
                    : test.outcome == Outcome::error   ? "error"
                                                       : "skipped";
  const auto outcome = node.append_child(tag);
  if (test.outcome != Outcome::passed) set_attribute(outcome, "message", test.message);
  outcome.text() = xml_characters(test.details).c_str();
}

}  // namespace

std::string junit_xml(const std::string& suite, const Json& properties,
                      const std::vector<TestCase>& cases) {
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(cases, outcome, &TestCase::outcome);
  };
  pugi::xml_document document;
  auto node = document.append_child("testsuites").append_child("testsuite");
  set_attribute(node, "name", suite);
  node.append_attribute("tests") = cases.size();
  node.append_attribute("failures") = count(Outcome::failure);
  node.append_attribute("errors") = count(Outcome::error);
  node.append_attribute("skipped") = count(Outcome::skipped);
  add_properties(node.append_child("properties"), "", properties);
  for (const auto& test : cases) add_test_case(node, test);
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace shapcert::reports
