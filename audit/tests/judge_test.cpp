#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "audit/audit.hpp"
#include "audit/cases/cases.hpp"
#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/random.hpp"
#include "solve/solve.hpp"

namespace shapcert::audit {
namespace {

/// Rows at 1 and 3, with targets 0 and 4 and a query of 0. With weights 1 and 1/3 the utilities
/// are 0, 0, -16 and -1, so the values are 15/2 and -17/2.
const Case& two_rows() {
  static const Case test{.rules = {.k = 2},
                         .kernel = Kernel::inverse_distance,
                         .rows = {{{1}, 0}, {{3}, 4}},
                         .queries = {{{0}, 0}}};
  return test;
}

std::optional<Fault> fault_in(const std::string& fields, const Case& test = two_rows()) {
  const Settings settings(Options{{"game", "regression"}});
  return judge_answer(settings, test, 1, {.text = R"({"id": 1, )" + fields + "}"}).judgement.fault;
}

TEST(AuditJudge, StringsMayUseTheUnroundedWeights) {
  EXPECT_EQ(fault_in(R"("values": ["15/2", "-17/2"])"), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": ["7.5000000000001", "-17/2"])"), Fault::wrong_value);
  EXPECT_EQ(fault_in(R"("values": [7.5000000000001, -8.5])"), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": [7.5000001, -8.5000001])"), Fault::wrong_value);
}

TEST(AuditJudge, ACertificateNeverExcusesAWrongValue) {
  EXPECT_EQ(fault_in(R"("values": [0, 0], "errors": [1e300, 1e300])"), Fault::wrong_value);
  EXPECT_EQ(fault_in(R"("values": [7.5, -8.5], "errors": [0, 0])"), Fault::false_certificate);
  EXPECT_EQ(fault_in(R"("values": [7.5, -8.5], "errors": [1e-15, 1e-15])"), std::nullopt);
}

TEST(AuditJudge, ReportedWeightsMustSuitTheGame) {
  EXPECT_EQ(fault_in(R"("values": [6, -10], "weights": [[1, 1]])"), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": [6, -10], "weights": [[1, 0]])"), Fault::protocol);
}

TEST(AuditJudge, TheOrdersOfATieAndTheirMeansAreRightAndNothingElse) {
  const Case tied{.rows = {{{1}, 0}, {{-1}, 2}}, .queries = {{{0}, 0}}};
  EXPECT_EQ(fault_in(R"("values": [2, -2])", tied), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": [0, -4])", tied), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": [0.6, -3.4])", tied), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": ["1/3", "-11/3"])", tied), std::nullopt);
  EXPECT_EQ(fault_in(R"("values": [2.00001, -1.99999])", tied), Fault::wrong_value);
  EXPECT_EQ(fault_in(R"("values": [0.6, -3.400001])", tied), Fault::wrong_value);
  EXPECT_EQ(fault_in(R"("values": [2, -4])", tied), Fault::wrong_value);
  EXPECT_EQ(fault_in(R"("values": [0, -4], "order": [[0, 1]])", tied), Fault::wrong_value);
}

/// The judge adds up what each level's order moves; here whole orders are solved.
TEST(AuditJudge, AMeanOfOrdersOfManyTiesIsRightInEveryGame) {
  const std::vector<Options> games{{{"game", "regression"}},
                                   {{"game", "soft-label"}, {"loss", "hard"}},
                                   {{"game", "vote"}, {"kernel", "given"}},
                                   {{"game", "majority"}, {"value", "owen"}},
                                   {{"game", "match"}, {"value", "banzhaf"}}};
  Random random(1, "orders");
  for (Options options : games) {
    options["ties"] = "true";
    const Settings settings(options);
    const auto cases = draw_cases(settings, true);
    const Case& test = *std::ranges::find(cases, "large-ties", &Case::tag);
    std::vector<double> values(test.size());
    Truth truth;
    for (const double share : {0.2, 0.3, 0.5}) {
      Ranking ranking = ranking_of(test);
      const Order sorted = ranking.order[0];
      for (const auto& level : levels_in(test, test.queries[0], sorted)) {
        std::size_t rank = level.first;
        for (const auto from : random.sample(level.size, level.size))
          ranking.order[0][rank++] = sorted[level.first + from];
      }
      truth = true_values(test, {}, ranking, {});
      for (std::size_t row = 0; row < values.size(); ++row)
        values[row] += share * to_double(truth.values[row]);
    }
    const auto judged = [&] {
      return judge_answer(settings, test, 1, {.text = Json{{"id", 1}, {"values", values}}.dump()})
          .judgement;
    };
    EXPECT_TRUE(judged().is_right()) << options["game"];
    // From the mean to the last order, and a little beyond it.
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] += 1.0001 * (to_double(truth.values[row]) - values[row]);
    EXPECT_EQ(judged().fault, Fault::wrong_value) << options["game"];
  }
}

TEST(AuditJudge, AnEnclosedTruthSeesAFaultInTheFarthestRow) {
  const Settings settings(Options{{"game", "regression"}});
  const auto cases = draw_cases(settings);
  const Case& test = *std::ranges::find(cases, 100, &Case::size);
  ASSERT_EQ(test.kernel, Kernel::inverse_distance);
  const Order order = test.order(test.queries[0]);
  const auto weights = test.weights(test.queries[0]);
  games::Game game{test.rules, {weights.begin(), weights.end()}, {}, test.queries[0].y};
  for (const auto& row : test.rows) game.targets.emplace_back(row.y);
  const auto solution =
      reference::solve(games::select_points(game, order), {.epsilon = Rational(1e-16)});
  std::vector<double> values(test.size());
  for (std::size_t r = 0; r < order.size(); ++r) values[order[r]] = to_double(solution.value(r));
  EXPECT_EQ(fault_in(R"("values": )" + Json(values).dump(), test), std::nullopt);
  values[order.back()] *= 1 + 1e-6;
  EXPECT_EQ(fault_in(R"("values": )" + Json(values).dump(), test), Fault::wrong_value);
}

TEST(AuditAgreement, CountsPairsAndTheTopTenth) {
  const std::vector<double> exact{9, 8, 7, 6, 5, 4, 3, 2, 0, 0};
  const Agreement swapped = measure_agreement(exact, {8, 9, 7, 6, 5, 4, 3, 2, -1, 1}, 0);
  EXPECT_EQ(swapped.max_error, 1);
  EXPECT_DOUBLE_EQ(swapped.rms_error, std::sqrt(0.4));
  EXPECT_EQ(swapped.tau, 42.0 / 44);
  EXPECT_EQ(swapped.overlap, 0);
  const Agreement flat = measure_agreement(exact, std::vector<double>(10), 0);
  EXPECT_EQ(flat.tau, 0);
  EXPECT_EQ(flat.overlap, 0);
  EXPECT_EQ(measure_agreement(exact, exact, 0).overlap, 1);
  EXPECT_EQ(measure_agreement(std::vector<double>(10), exact, 0).tau, std::nullopt);
}

TEST(AuditInProcess, AFunctionIsAuditedAndCanBeCancelled) {
  const Settings settings({{"game", "match"}, {"max-points", "10"}});
  FunctionValuator zeros([](const std::string& line) {
    const Json request = Json::parse(line);
    const std::vector<double> values(request["y_train"].size());
    return Json{{"id", request["id"]}, {"values", values}}.dump();
  });
  const Result result = run_audit(settings, zeros);
  ASSERT_EQ(result.failures.size(), 1);
  EXPECT_EQ(result.failures[0].shrunk.judgement.truth->values, Values{1});
  const std::atomic<bool> cancelled = true;
  const CancellationScope scope(&cancelled);
  EXPECT_THROW(run_audit(settings, zeros), Cancelled);
  EXPECT_THROW(Settings({{"game", "match"}, {"colour", "red"}}), InputError);
}

}  // namespace
}  // namespace shapcert::audit
