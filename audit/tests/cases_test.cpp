#include "audit/cases/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/cases/tags.hpp"
#include "audit/protocol/request.hpp"
#include "base/errors.hpp"
#include "base/names.hpp"

namespace shapcert::audit {
namespace {

std::vector<Case> cases_of(const std::string& game, int seed) {
  return draw_cases(Settings({{"game", game}, {"seed", std::to_string(seed)}}));
}

/// As a float32 library finds it, through |x|^2 - 2 x.q + |q|^2.
float single_squared_distance(const Point& row, const Point& query) {
  float norms = 0;
  float product = 0;
  for (std::size_t axis = 0; axis < row.x.size(); ++axis) {
    const auto x = static_cast<float>(row.x[axis]);
    const auto q = static_cast<float>(query.x[axis]);
    norms += x * x + q * q;
    product += x * q;
  }
  return norms - 2 * product;
}

TEST(AuditCases, RanksSurviveSinglePrecision) {
  for (int seed = 0; seed < 5; ++seed) {
    for (const auto& test : cases_of("vote", seed)) {
      if (has_large_offset(test)) continue;
      for (const auto& query : test.queries) {
        if (has_equal_rows(test)) continue;
        float nearer = has_zero_distance(test) ? -1 : 0;
        for (const auto row : test.order(query)) {
          const float square = single_squared_distance(test.rows[row], query);
          ASSERT_GT(square, nearer) << test.tag;
          nearer = square;
        }
      }
    }
  }
}

TEST(AuditCases, ALargeOffsetLosesNothingInSinglePrecision) {
  for (const auto& test : cases_of("match", 1)) {
    if (!has_large_offset(test)) continue;
    for (const auto& row : test.rows) {
      for (const double x : row.x) EXPECT_EQ(static_cast<float>(x), x);
    }
  }
}

TEST(AuditCases, ComeSmallestFirstAndReadBackFromTheirRequests) {
  for (const auto* game : {"regression", "threshold", "vote", "bin"}) {
    const auto cases = cases_of(game, 3);
    EXPECT_TRUE(std::ranges::is_sorted(cases, {}, &Case::size));
    EXPECT_EQ(cases.back().size(), 70'000);
    for (const auto& test : cases) {
      if (test.size() > 100) break;
      const std::string line = json_text(request_json(test, 1));
      EXPECT_EQ(json_text(request_json(read_request(JsonDocument(line).root()), 1)), line);
    }
  }
}

TEST(AuditCases, HaveTheFeatureThatTheirTagNames) {
  for (Case test : cases_of("soft-label", 4)) {
    const std::string tag = std::exchange(test.tag, "");
    const bool structural = tag.starts_with("n-") || tag.ends_with("-class") ||
                            tag == "shuffled-rows" || tag == "several-queries" ||
                            tag == "zero-distance" || tag.starts_with("large-") ||
                            tag == "duplicate-rows";
    EXPECT_TRUE(!structural || fits_tag(test, tag)) << tag;
    EXPECT_EQ(fits_tag(test, "n-below-k"), tag == "n-below-k");
  }
}

TEST(AuditCases, EveryGameHasCasesOfItsOwnKind) {
  for (const auto each : every<AuditGame>()) {
    const GameTraits game = traits_of(each);
    const auto cases = cases_of(std::string(game.name), 1);
    ASSERT_FALSE(cases.empty()) << game.name;
    for (const auto& test : cases) {
      EXPECT_EQ(test.rules.kind, game.kind);
      EXPECT_EQ(test.radius.has_value(), game.has_radius);
      EXPECT_TRUE(!test.has_k() || game.allows_k(test.rules.k));
    }
  }
  for (const auto kind : every<games::Kind>()) EXPECT_EQ(traits_of(plain_game_of(kind)).kind, kind);
}

TEST(AuditCases, EveryTagIsDrawnAndFoundByItsName) {
  auto cases = draw_cases(Settings({{"game", "vote"}, {"ties", "true"}}));
  const Settings on_a_table(
      {{"game", "match"},
       {"data", R"({"x_train": [[1]], "y_train": [0], "x_test": [[0]], "y_test": [1]})"}});
  for (const auto& more :
       {cases_of("regression", 1), cases_of("threshold", 1), draw_cases(on_a_table)}) {
    cases.insert(cases.end(), more.begin(), more.end());
  }
  for (const auto id : every<TagId>()) {
    EXPECT_EQ(record_of(id).id, id);
    EXPECT_EQ(find_tag(name_of(id)), &record_of(id));
    EXPECT_GT(std::ranges::count(cases, name_of(id), &Case::tag), 0) << name_of(id);
  }
  EXPECT_EQ(find_tag("no-such-tag"), nullptr);
}

TEST(AuditCases, WeightsRiseAndUnlikeRowsTieOnlyWhereTheTagSaysSo) {
  for (const auto* loss : {"hard", "brier"}) {
    const Settings settings(
        {{"game", "soft-label"}, {"loss", loss}, {"kernel", "given"}, {"ties", "true"}});
    for (const auto& test : draw_cases(settings)) {
      EXPECT_EQ(has_rising_weights(test), test.tag == "rising-weights") << test.tag;
      EXPECT_TRUE(!has_unlike_ties(test) || test.tag == "tied-distances" ||
                  test.tag == "large-ties");
    }
  }
}

TEST(AuditCases, EachOfManyFeaturesDecidesARank) {
  std::vector<bool> matters(800);
  for (const auto& test : cases_of("match", 1)) {
    if (test.tag != "many-features" || test.size() > 8) continue;
    for (std::size_t axis = 0; axis < matters.size(); ++axis) {
      Case without = test;
      for (auto& row : without.rows) row.x[axis] = test.queries[0].x[axis];
      if (without.order(test.queries[0]) != test.order(test.queries[0])) matters[axis] = true;
    }
  }
  EXPECT_EQ(std::ranges::count(matters, false), 0);
}

TEST(AuditCases, ARefusalLeavesItsOptionsToBeSpelled) {
  try {
    const Settings settings({{"game", "match"}, {"float32", "true"}, {"tolerance", "1"}});
    FAIL();
  } catch (const InputError& error) {
    EXPECT_STREQ(error.what(), "--float32 is only for a run without --tolerance");
    EXPECT_EQ(spell(error.text(), [](auto option, auto) { return std::string(option); }),
              "float32 is only for a run without tolerance");
  }
}

TEST(AuditCases, AVoteThatRoundingCouldDecideIsNotClearCut) {
  Case test{.rules = {.kind = games::Kind::vote, .k = 3},
            .kernel = Kernel::inverse_distance,
            .rows = {{{2}}, {{3}}, {{6}}},  // 1/2 = 1/3 + 1/6
            .queries = {{{0}}}};
  EXPECT_FALSE(is_clear_cut(test, Ties::none));
  test.rules.k = 2;
  EXPECT_TRUE(is_clear_cut(test, Ties::none));
}

}  // namespace
}  // namespace shapcert::audit
