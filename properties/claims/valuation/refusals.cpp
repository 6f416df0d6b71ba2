#include <numeric>

#include "base/errors.hpp"
#include "gadgets/formula.hpp"
#include "gadgets/output_size.hpp"
#include "gadgets/reductions.hpp"
#include "properties/claims/support/support.hpp"
#include "properties/claims/valuation/table_model.hpp"
#include "solve/solve.hpp"

namespace shapcert::claims {
namespace {

void check_refusals(const GameCase& game, Mutant mutant) {
  // An empty bin takes no work at all.
  assume(game.labels != std::vector<games::Label>(game.size(), games::outside_bin));
  const double steps = mutant("no limit on steps") ? 1e300 : 1;
  for (const auto engine : reference::engine_names()) {
    try {
      reference::plan(game, {game.value, game.epsilon, {steps, 1e300}}, engine);
    } catch (const InputError&) {
      continue;  // It does not serve this game.
    } catch (const LimitError& refusal) {
      require(std::string_view(refusal.what()).find("limit") != std::string_view::npos,
              "the refusal names no limit: {}", std::string(refusal.what()));
      continue;
    }
    require(false, "{} accepts work past its budget", engine);
  }
}

template <class Error>
void require_refusal(const char* what, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error&) {
    return;
  }
  require(false, "{} is accepted", what);
}

void check_input_limits(const Nothing&, Mutant mutant) {
  using namespace gadgets;
  const std::size_t excess = mutant("the limit itself") ? 0 : 1;
  const auto past = require_refusal<LimitError>;
  const auto zero = [](Coalition) { return Rational(0); };
  past("a formula of too many variables", [&] { validate(Formula{most_variables + excess}); });
  past("too many items", [] { validate(SubsetSum{std::vector<Integer>(most_items + 1, 1), 1}); });
  past("too long an item", [] { validate(SubsetSum{{power(2, most_item_bits)}, 1}); });
  past("too many dummies", [] { validate_dummies({most_dummies + 1}); });
  past("too many dummy counts", [] { validate_dummies(Dummies(most_items + 3)); });
  past("too long a value", [] { output_size(most_output_size_items + 1); });
  past("too many subset sums", [] { special_value(powers_of_two_gadget(60)); });
  past("too many points", [&] { oracles::by_subsets(oracles::subsets_limit + 1, zero); });
  Game many_classes = games::soft_label(Values(4000, 1), {}, 3, 4000, 0, Loss::hard);
  for (games::Label c = 0; c < 4000; ++c) many_classes.labels.push_back(c);
  past("a state of too many classes", [&] { reference::solve(many_classes, {}, "sweep"); });
}

void check_input_at_limits(const Nothing&, Mutant mutant) {
  using namespace gadgets;
  const std::size_t excess = mutant("one item more") ? 1 : 0;
  Dummies dummies(most_items + 2);
  std::iota(dummies.begin(), dummies.end(), most_dummies + 1 - dummies.size());
  try {
    validate(SubsetSum{std::vector<Integer>(most_items + excess, power(2, most_item_bits) - 1), 0});
    validate(Formula{most_variables, std::vector<Clause>(most_clauses, {1, -2, 3, 4})});
    validate_dummies(dummies);
  } catch (const LimitError& refusal) {
    require(false, "input at its limit is refused: {}", std::string(refusal.what()));
  }
}

void check_hypotheses(const Nothing&, Mutant mutant) {
  using namespace gadgets;
  const auto bad = require_refusal<InputError>;
  const SubsetSum problem{{1, 2}, 3};
  const int item = mutant("a well-formed problem") ? 1 : 0;
  bad("an item of 0", [&] { decide({{1, item}, 1}, Window::full); });
  bad("a repeated dummy count", [&] { counting_calls(problem, Window::full, {0, 1, 1}); });
  bad("too few dummy counts", [&] { counting_calls(problem, Window::full, {0, 1}); });
  bad("truncating with no dummy", [&] { counting_calls(problem, Window::truncated, {0, 1, 2}); });
  bad("a clause of five literals", [] { validate(Formula{5, {{1, 2, 3, 4, 5}}}); });
  bad("an unknown variable", [] { validate(Formula{1, {{2}}}); });
  bad("an Owen value without groups", [] {
    reference::solve(games::unweighted(Kind::bin, {1}, 1), {games::parse_value_kind("owen")});
  });
  require_refusal<std::domain_error>("a singular matrix", [] { inverse({Values(2), Values(2)}); });
}

void check_table_settings(const Nothing&, Mutant mutant) {
  const auto bad = [](const char* what, const std::function<void(TableModel&)>& edit) {
    TableModel model(GameCase{games::regression({1, 1, 1}, {1, 2, 4}, 2)});
    edit(model);
    require_refusal<InputError>(what, [&] { static_cast<void>(model.make_valuation()); });
  };
  const int epsilon = mutant("a well-formed request") ? 1 : 0;
  bad("an epsilon of 0", [&](TableModel& m) { m.settings.epsilon = epsilon; });
  bad("a negative radius", [](TableModel& m) { m.settings.radius = -1; });
  bad("no bits", [](TableModel& m) { m.settings.weight_bits = 0; });
  bad("more bits than a double's", [](TableModel& m) { m.settings.target_bits = 53; });
  bad("exact values of real weights", [](TableModel& m) { m.settings.exact = true; });
  bad("another game's setting", [](TableModel& m) { m.settings.tie = games::Tie{}; });
  bad("classes for regression", [](TableModel& m) { m.settings = {.game = Kind::match}; });
  bad("bins for regression", [](TableModel& m) { m.data.train.bins = {0, 0, 0}; });
  bad("a table of no queries", [](TableModel& m) { m.data.test = {}; });
  bad("a majority of three labels", [](TableModel& m) {
    m.settings = {.game = Kind::majority};
    m.data.train.labels = {0, 1, 2};
    m.data.class_names = {"a", "b", "c"};
  });
  bad("an Owen value without providers",
      [](TableModel& m) { m.settings.value = games::parse_value_kind("owen"); });
}

void check_table_batches(const Nothing&, Mutant mutant) {
  const auto bad = require_refusal<InputError>;
  TableModel model(GameCase{games::regression({1, 1, 1}, {1, 2, 4}, 2)});
  const auto valuation = model.make_valuation();
  const auto run = [&](std::size_t first, std::size_t last) { return valuation.run(first, last); };
  const std::size_t last = mutant("every query") ? 2 : 1;
  bad("an empty batch", [&] { run(1, 1); });
  bad("a batch past the queries", [&] { run(1, 3); });
  bad("a missing query", [&] { static_cast<void>(valuation.finish(run(0, last))); });
  model.settings.epsilon = number("1e-30");
  bad("a batch of other settings", [&] { run(0, 1).merge(model.make_valuation().run(1, 2)); });
  model.settings.loss = Loss::absolute;
  model.settings.max_steps = 1;
  require_refusal<LimitError>("a table past its budget",
                              [&] { static_cast<void>(model.make_valuation().run(0, 2)); });
}

}  // namespace

Claims valuation_refusals(Profile profile) {
  const Regimes one_of_each{spot_checks("one input for each", {Nothing{}})};
  return {
      {"engine/limits", "Every engine refuses work past its budget before it starts.",
       varied(game_regimes(profile.cases(15), 30),
              [](GameCase& game) {
                if (draw_chance(2)) game.epsilon = Rational(1, 1000);
              }),
       check_refusals},
      {"engine/limits/input", "The oracles and the gadgets refuse input past their limits.",
       one_of_each, check_input_limits},
      {"engine/limits/reached", "The gadgets accept input that just reaches their limits.",
       one_of_each, check_input_at_limits},
      {"engine/limits/hypotheses",
       "Input outside a theorem's hypotheses is refused, never answered.", one_of_each,
       check_hypotheses},
      {"valuation/refusals/settings", "Settings that cannot value a table are refused.",
       one_of_each, check_table_settings},
      {"valuation/refusals/batches",
       "Batches that do not make up a table's queries, or pass its budget, give no result.",
       one_of_each, check_table_batches},
  };
}

}  // namespace shapcert::claims
