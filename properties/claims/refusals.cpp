#include "gadgets/formula.hpp"
#include "gadgets/output_size.hpp"
#include "gadgets/reductions.hpp"
#include "games/errors.hpp"
#include "properties/claims/support.hpp"
#include "properties/reference/solve.hpp"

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
  past("a state of too many classes", [&] { algorithms::solve(many_classes); });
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
    algorithms::solve(games::unweighted(Kind::bin, {1}, 1), {games::parse_value_kind("owen")});
  });
  require_refusal<std::domain_error>("a singular matrix", [] { inverse({Values(2), Values(2)}); });
}

}  // namespace

Claims refusals(Profile profile) {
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
      {"engine/limits/hypotheses",
       "Input outside a theorem's hypotheses is refused, never answered.", one_of_each,
       check_hypotheses},
  };
}

}  // namespace shapcert::claims
