#include "reports/audit/audit.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace shapcert::reports {
namespace {

/// The exact values are 15/2 and -17/2.
audit::Report report_on(const std::string& fields) {
  const audit::Settings settings(audit::Options{{"game", "regression"}});
  const audit::Case test{.rules = {.k = 2},
                         .kernel = audit::Kernel::given,
                         .rows = {{{1}, 0}, {{3}, 4}},
                         .queries = {{{0}, 0, 0, {3, 1}}},
                         .tag = "two-points"};
  const auto trial = judge_answer(settings, test, 1, {.text = R"({"id": 1, )" + fields + "}"});
  return report_of(settings, result_of(settings, trial));
}

Provenance some_build() { return {"1.2.3", "abc", {{"GMP", "6"}}}; }

TEST(AuditReport, EveryFormShowsTheWrongRow) {
  auto report = report_on(R"("values": ["15/2", 0.25])");
  ASSERT_EQ(report.failures.size(), 1);
  report.failures[0].saved = "a b.json";
  report.command = {"./valuator"};
  const std::string text = audit_text(report);
  EXPECT_NE(text.find("   1  -17/2  0.25  <- wrong\n"), std::string::npos) << text;
  EXPECT_NE(text.find("shapcert replay 'a b.json' -- ./valuator\n"), std::string::npos) << text;
  EXPECT_NE(audit_html(report, some_build()).find("<tr class=\"bad\"><td>1</td>"),
            std::string::npos);
  const Json json = audit_json(report, some_build());
  EXPECT_EQ(json["verdict"], "fail");
  EXPECT_EQ(json["failures"][0]["got"].dump(), R"(["15/2",0.25])");
  EXPECT_EQ(json["failures"][0]["saved"], "a b.json");
}

TEST(AuditReport, CheckingNothingIsAnErrorInJunit) {
  pugi::xml_document document;
  const std::string xml = audit_junit(report_on(R"("skip": "too small")"), some_build());
  ASSERT_TRUE(document.load_string(xml.c_str()));
  const auto suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("errors").as_int(), 1);
  EXPECT_EQ(suite.attribute("skipped").as_int(), 1);
}

}  // namespace
}  // namespace shapcert::reports
