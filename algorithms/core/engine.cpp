#include "algorithms/core/engine.hpp"

#include <algorithm>
#include <memory>

#include "base/errors.hpp"

namespace shapcert::algorithms {

void check_confidence(double confidence) {
  if (!(confidence > 0 && confidence < 1 - unit_roundoff))
    throw InputError(mention("confidence") + " must be above 0 and below 1, such as 0.99");
}

void validate(const games::Game& game, const Request& request) {
  games::validate(game);
  if (request.epsilon && *request.epsilon <= 0) {
    throw InputError(mention("epsilon") + " must be positive");
  }
  if (request.sampling) check_confidence(request.sampling->confidence);
  if (game.is_logarithmic() && !request.epsilon && !request.sampling) {
    throw InputError("the values of log loss are irrational; allow an error with " +
                     mention("epsilon"));
  }
  if (request.value.is_owen() && game.groups.empty()) {
    throw InputError("the Owen value needs \"groups\", one integer for each point");
  }
}

double double_target(const Request& request) {
  return std::min(to_double(before_printing(request.epsilon.value())), 0x1p900);
}

std::optional<Plan> plan_in_doubles(DoubleEngine engine, DoubleGame game) {
  const auto cost = engine.cost(game);
  if (!cost) return std::nullopt;
  const auto work = std::make_shared<const std::pair<DoubleEngine, DoubleGame>>(std::move(engine),
                                                                                std::move(game));
  return Plan{*cost, [work] {
                Solution solution = Solution::doubles(work->first.run(work->second).value());
                solution.engine = work->first.name;
                return solution;
              }};
}

}  // namespace shapcert::algorithms
