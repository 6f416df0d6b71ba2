#include "audit/protocol/reply.hpp"

#include <gtest/gtest.h>

namespace shapcert::audit {
namespace {

Reply reply_of_two(const std::string& fields) {
  return parse_reply(R"({"id": 7, )" + fields + "}\r", 7, 2, 1);
}

TEST(AuditReply, ANumberIsADoubleAndAStringIsExact) {
  const Reply reply = reply_of_two(R"("values": [0.1, "0.1"], "seconds": 3, "skip": null)");
  ASSERT_EQ(reply.kind, Reply::Kind::values);
  EXPECT_EQ(reply.values[0].value, Rational(0.1));
  EXPECT_EQ(reply.values[0].as_written, fraction(1, 10));
  EXPECT_EQ(reply.values[1].value, fraction(1, 10));
  EXPECT_TRUE(reply.values[1].exact && !reply.values[0].exact);
}

TEST(AuditReply, EverySpellingOfNotFiniteIsAValue) {
  for (const std::string word : {"NaN", "-nan", "Infinity", "-Inf", "null", "\"inf\"", "1e999"}) {
    const Reply reply = reply_of_two(R"("values": [1, )" + word + "]");
    ASSERT_EQ(reply.kind, Reply::Kind::values) << word;
    EXPECT_FALSE(reply.values[1].finite) << word;
  }
  EXPECT_EQ(reply_of_two(R"("error": "a \"NaN\" came")").message, R"(a "NaN" came)");
}

TEST(AuditReply, AMalformedLineNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> lines{
      {R"("values": [1])", "1 entries for 2 rows"},
      {R"("values": [1, "one"])", "values[1]"},
      {R"("values": [1, "1/0"])", "divides by zero"},
      {R"("values": [1, "1e-99999"])", "far past the range"},
      {R"("values": [1, 1e999999999999])", "past the limit"},
      {R"("values": [1, 2], "skip": "")", "exactly one"},
      {R"("values": [1, 2], "errors": [0, -1])", "errors[1]"},
      {R"("values": [1, 2], "weights": [1, 1])", "2 entries for 1 queries"},
      {R"("values": [1, 2], "order": [[1, 1]])", "listed twice"},
      {R"("values": )" + std::string(200'000, '['), "nested"},
  };
  for (const auto& line : lines) {
    const Reply reply = reply_of_two(line.first);
    EXPECT_EQ(reply.kind, Reply::Kind::malformed) << line.second;
    EXPECT_NE(reply.message.find(line.second), std::string::npos) << reply.message;
  }
  EXPECT_EQ(parse_reply(R"({"id": 6, "skip": ""})", 7, 2, 1).kind, Reply::Kind::malformed);
}

}  // namespace
}  // namespace shapcert::audit
