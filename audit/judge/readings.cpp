#include "audit/judge/readings.hpp"

#include <tuple>

#include "audit/judge/compare.hpp"
#include "audit/judge/tied_orders.hpp"

namespace shapcert::audit {
namespace {

/// 1/d before it was rounded to a double, if every distance is rational.
std::optional<std::vector<Values>> unrounded_weights(const Case& test) {
  std::vector<Values> weights;
  for (const auto& query : test.queries) {
    weights.emplace_back();
    for (const Rational square : test.squared_distances(query)) {
      Rational weight = fraction(sqrt(square.get_den()), sqrt(square.get_num()));
      if (weight * weight * square != 1) return std::nullopt;
      weights.back().push_back(std::move(weight));
    }
  }
  return weights;
}

void keep_kinder(Judgement& best, Judgement other) {
  const auto badness = [](const Judgement& j) {
    return std::tuple(j.fault.has_value(), j.skipped, j.agreement ? j.agreement->max_error : 0);
  };
  if (badness(other) < badness(best)) best = std::move(other);
}

bool cannot_improve(const Settings& settings, const Judgement& judgement) {
  return judgement.is_right() && !settings.approximate;
}

/// A pass rests on a mean that fits, and a failure on a direction that rules out every mean.
Judgement in_any_order(const Settings& settings, const Case& test, const Reply& reply,
                       const TiedOrders& orders) {
  const auto against = [&](const TiedOrders::Mean& mean, bool rounded) {
    return compare(settings, test, reply, orders.truth_of(mean), rounded);
  };
  Judgement best = against(orders.even_mean(), false);
  if (cannot_improve(settings, best)) return best;
  const Values values = values_of(reply.values);
  const Values misses = largest_misses(settings, test, reply, orders.sizes());
  // A little inside the limits, so that rounding leaves the fit there.
  Values safe_misses;
  for (const auto& miss : misses) safe_misses.emplace_back(miss * Rational(1023, 1024));
  for (const Values& allowed : {Values(), safe_misses}) {
    const auto fit = orders.fit(values, allowed);
    Judgement in_order = against(fit.order, false);
    if (!misses.empty() && orders.rules_out(values, misses, fit.direction)) {
      in_order.message =
          "no order of the tied rows gives these values, nor does a mean of orders; in the nearest "
          "order found, " +
          in_order.message;
      return in_order;
    }
    keep_kinder(best, std::move(in_order));
    keep_kinder(best, against(fit.mean, true));
    if (!best.fault) return best;
  }
  return Judgement::skip(
      "no mean of the orders of its tied rows was found to fit, nor were all ruled out");
}

Judgement with_weights(const Settings& settings, const Case& test, const Reply& reply,
                       Ranking ranking) {
  const auto& conventions = settings.conventions;
  const Accuracy accuracy = accuracy_for(settings, test, reply);
  if (conventions.tied_rows) ranking.order = ranking_of(test).order;
  if (conventions.tied_rows == Conventions::TiedRows::share) {
    const TiedOrders orders(test, conventions, ranking, accuracy);
    return compare(settings, test, reply, orders.truth_of(orders.even_mean()));
  }
  Judgement best =
      compare(settings, test, reply, true_values(test, conventions, ranking, accuracy));
  const bool order_is_known = conventions.tied_rows || !reply.order.empty();
  if (order_is_known || cannot_improve(settings, best) || !TiedOrders::can_matter(test, ranking))
    return best;
  Judgement other = in_any_order(settings, test, reply, {test, conventions, ranking, accuracy});
  if (best.fault) return other;
  keep_kinder(best, std::move(other));
  return best;
}

}  // namespace

Ranking reported_ranking(const Case& test, const Reply& reply) {
  Ranking ranking = ranking_of(test);
  if (!reply.order.empty()) ranking.order = reply.order;
  if (!reply.weights.empty()) ranking.weights = reply.weights;
  return ranking;
}

Judgement best_reading(const Settings& settings, const Case& test, const Reply& reply) {
  Judgement best = with_weights(settings, test, reply, reported_ranking(test, reply));
  const bool may_be_unrounded =
      reply.weights.empty() && test.kernel == Kernel::inverse_distance && reply.values[0].exact;
  if (!may_be_unrounded || cannot_improve(settings, best)) return best;
  if (auto weights = unrounded_weights(test)) {
    keep_kinder(best, with_weights(settings, test, reply,
                                   {reported_ranking(test, reply).order, std::move(*weights)}));
  }
  return best;
}

}  // namespace shapcert::audit
