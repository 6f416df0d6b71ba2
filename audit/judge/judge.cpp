#include "audit/judge/judge.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/cell_number.hpp"

namespace shapcert::audit {
namespace {

/// A value may be off by `relative` times its size, or by `floor`, which covers cancellation.
struct Tolerance {
  Rational relative;
  Rational floor;

  [[nodiscard]] Rational at(const Rational& value) const {
    return std::max<Rational>(relative * abs(value), floor);
  }
};

Values utilities_of(const Reply& reply) {
  Values utilities;
  for (const auto& figure : reply.utilities) utilities.push_back(figure.value);
  return utilities;
}

/// Rounded utilities leave the values that follow from them no exact truth.
bool has_exact_truth(const Reply& reply) {
  return std::ranges::all_of(reply.utilities, [](const Figure& utility) {
    return utility.exact || utility.value.get_den() == 1;
  });
}

/// An error that is meant to be exactly on a limit can come out a few roundings above it.
Rational last_digits(const Figure& got, const Rational& exact) {
  return got.exact ? Rational(0) : (abs(got.value) + abs(exact)) * signed_power(2, -48);
}

Tolerance tolerance_for(const Settings& settings, const Rational& scale) {
  if (settings.tolerance) return {*settings.tolerance, *settings.tolerance};
  if (settings.float32) return {signed_power(10, -4), 2 * scale * signed_power(10, -6)};
  return {signed_power(10, -9), scale * signed_power(10, -12)};
}

/// The truth's own error stays well below whatever the reply is held to.
Accuracy accuracy_for(const Settings& settings, const Case& test, const Reply& reply) {
  const Rational scale = utility_scale(test, settings.conventions);
  Rational width = std::min<Rational>(tolerance_for(settings, scale).floor,
                                      scale * signed_power(10, settings.float32 ? -8 : -10));
  for (const auto& error : reply.errors) width = std::min(width, error.value);
  const bool claims_exactness = !settings.approximate && reply.errors.empty() &&
                                std::ranges::any_of(reply.values, &Figure::exact);
  if (claims_exactness) width = 0;
  const Rational allowed = std::max<Rational>(width / 8, scale * signed_power(10, -30));
  return {allowed / abs(settings.conventions.factor(test)), width == 0};
}

std::string approximately(const Rational& x) { return fmt::format("{:.12g}", to_double(x)); }

bool breaks_certificate(const Figure& got, const Figure& error, const Rational& exact,
                        const Rational& doubt) {
  return abs(got.value - exact) > error.value + doubt &&
         abs(got.as_written - exact) > error.as_written + doubt;
}

/// `doubt` is how far the truth may be off, beyond its own errors.
void check_certificates(Judgement& result, const Reply& reply, const Rational& doubt) {
  const Truth& truth = *result.truth;
  for (std::size_t row = 0; row < reply.errors.size(); ++row) {
    const auto& error = reply.errors[row];
    if (!breaks_certificate(reply.values[row], error, truth.values[row], truth.errors[row] + doubt))
      continue;
    result.wrong_rows.push_back(row);
    if (result.fault) continue;
    result.fault = Fault::false_certificate;
    result.message = fmt::format("row {} is off by {:.3g}, and its certificate says at most {:.3g}",
                                 row, to_double(abs(reply.values[row].value - truth.values[row])),
                                 to_double(error.value));
  }
}

void check_values(Judgement& result, const Reply& reply, const Tolerance& tolerance) {
  const Truth& truth = *result.truth;
  const bool strings_are_exact = reply.errors.empty() && has_exact_truth(reply);
  for (std::size_t row = 0; row < reply.values.size(); ++row) {
    const Figure& got = reply.values[row];
    const bool exactly = got.exact && strings_are_exact;
    const Rational miss = abs(got.value - truth.values[row]);
    if (miss <= truth.errors[row] + (exactly ? 0 : tolerance.at(truth.values[row]))) continue;
    const bool on_the_limit = !exactly && tolerance.relative > 0 &&
                              miss <= truth.errors[row] + tolerance.at(truth.values[row]) +
                                          last_digits(got, truth.values[row]);
    if (on_the_limit) continue;
    result.wrong_rows.push_back(row);
    if (result.fault) continue;
    result.fault = Fault::wrong_value;
    result.message =
        fmt::format("row {} is {} and should be {}: off by {:.3g}", row, approximately(got.value),
                    approximately(truth.values[row]), to_double(miss));
  }
}

/// Beyond what rounding alone would have been allowed.
bool passes_max_error(const Truth& truth, const Reply& reply, const Rational& limit,
                      const Tolerance& rounding) {
  for (std::size_t row = 0; row < reply.values.size(); ++row) {
    const Figure& got = reply.values[row];
    const Rational& exact = truth.values[row];
    const Rational slack = got.exact ? Rational(0) : rounding.at(exact) + last_digits(got, exact);
    if (abs(got.value - exact) > limit + truth.errors[row] + slack) return true;
  }
  return false;
}

void check_thresholds(Judgement& result, const Settings& settings, const Reply& reply,
                      const Tolerance& rounding) {
  const Agreement& found = *result.agreement;
  const auto below = [](const auto& measured, const auto& least) {
    return measured && least && *measured < *least;
  };
  if (settings.max_error &&
      passes_max_error(*result.truth, reply, tables::shortest_decimal(*settings.max_error),
                       rounding)) {
    result.message = fmt::format("the largest error is {:.3g}, above --max-error {:g}",
                                 found.max_error, *settings.max_error);
  } else if (below(found.tau, settings.min_tau)) {
    result.message =
        fmt::format("Kendall's tau is {:.4g}, below --min-tau {:g}", *found.tau, *settings.min_tau);
  } else if (below(found.overlap, settings.min_overlap)) {
    result.message = fmt::format("the top-10% overlap is {:.4g}, below --min-overlap {:g}",
                                 *found.overlap, *settings.min_overlap);
  }
  if (!result.message.empty()) result.fault = Fault::wrong_value;
  result.skipped = !found.tau && !settings.max_error && (settings.min_tau || settings.min_overlap);
  if (result.skipped) result.message = "no ranking to judge: under ten rows, or equal values";
}

Agreement agreement_of(const Truth& truth, const Reply& reply, const Rational& floor) {
  const auto bounded = [](const Rational& x) { return std::clamp(to_double(x), -1e300, 1e300); };
  std::vector<double> exact;
  std::vector<double> got;
  for (const auto& value : truth.values) exact.push_back(bounded(value));
  for (const auto& figure : reply.values) got.push_back(bounded(figure.value));
  return measure_agreement(exact, got, to_double(2 * floor));
}

Truth truth_of(const Settings& settings, const Case& test, const Reply& reply,
               const Ranking& ranking) {
  if (!settings.own) {
    return true_values(test, settings.conventions, ranking, accuracy_for(settings, test, reply));
  }
  return own_values(test, settings.conventions, utilities_of(reply));
}

Judgement compare(const Settings& settings, const Case& test, const Reply& reply,
                  const Ranking& ranking) {
  Judgement result;
  result.truth = truth_of(settings, test, reply, ranking);
  const Tolerance tolerance = tolerance_for(settings, scale_of(settings, test, reply));
  if (settings.approximate) result.agreement = agreement_of(*result.truth, reply, tolerance.floor);
  check_certificates(result, reply,
                     has_exact_truth(reply)
                         ? Rational(0)
                         : scale_of(settings, test, reply) * signed_power(2, -48));
  if (result.fault) return result;
  settings.approximate ? check_thresholds(result, settings, reply, tolerance)
                       : check_values(result, reply, tolerance);
  return result;
}

/// Steps through the orders of rows at equal distances, like an odometer.
bool next_tied_order(const Case& test, std::vector<Order>& orders) {
  for (std::size_t q = 0; q < orders.size(); ++q) {
    const auto squares = test.squared_distances(test.queries[q]);
    for (auto first = orders[q].begin(); first != orders[q].end();) {
      const auto last = std::find_if(first, orders[q].end(),
                                     [&](auto row) { return squares[row] != squares[*first]; });
      if (std::next_permutation(first, last)) return true;
      first = last;
    }
  }
  return false;
}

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

/// The request's, with whatever the reply reports in its place.
Ranking reported_ranking(const Case& test, const Reply& reply) {
  Ranking ranking = ranking_of(test);
  if (!reply.order.empty()) ranking.order = reply.order;
  if (!reply.weights.empty()) ranking.weights = reply.weights;
  return ranking;
}

/// Every ranking that a right valuator could have used.
std::vector<Ranking> readings_of(const Case& test, const Reply& reply) {
  Ranking ranking = reported_ranking(test, reply);
  std::vector<std::vector<Values>> weightings{ranking.weights};
  if (reply.weights.empty() && test.kernel == Kernel::inverse_distance && reply.values[0].exact) {
    if (auto weights = unrounded_weights(test)) weightings.push_back(std::move(*weights));
  }
  std::vector<Ranking> readings;
  do {
    for (const auto& weights : weightings) readings.push_back({ranking.order, weights});
  } while (reply.order.empty() && next_tied_order(test, ranking.order));
  return readings;
}

Judgement best_reading(const Settings& settings, const Case& test, const Reply& reply) {
  const auto badness = [](const Judgement& j) {
    return std::pair(j.fault.has_value(), j.agreement ? j.agreement->max_error : 0);
  };
  std::optional<Judgement> best;
  for (const auto& ranking : readings_of(test, reply)) {
    Judgement result = compare(settings, test, reply, ranking);
    if (!best || badness(result) < badness(*best)) best = std::move(result);
    if (!best->fault && !settings.approximate) break;
  }
  return std::move(*best);
}

Judgement in_own_game(const Settings& settings, const Case& test, const Reply& reply) {
  Judgement result = compare(settings, test, reply, {});
  if (result.is_right() && own_range(test, settings.conventions, utilities_of(reply)) == 0) {
    return {{}, true, "its utilities are all equal, which tests nothing"};
  }
  return result;
}

std::optional<Judgement> not_finite_figure(const Reply& reply) {
  const auto value = std::ranges::find(reply.values, false, &Figure::finite);
  if (value != reply.values.end()) {
    const std::size_t row = value - reply.values.begin();
    return {{Fault::not_finite,
             false,
             fmt::format("row {} is {}", row, quote(value->text)),
             {},
             {row}}};
  }
  const auto utility = std::ranges::find(reply.utilities, false, &Figure::finite);
  if (utility == reply.utilities.end()) return std::nullopt;
  return {
      {Fault::not_finite, false,
       fmt::format("utility {} is {}", utility - reply.utilities.begin(), quote(utility->text))}};
}

std::optional<std::string> misplaced_row(const Case& test, const Reply& reply) {
  for (std::size_t q = 0; q < reply.order.size(); ++q) {
    const auto squares = test.squared_distances(test.queries[q]);
    const auto pair = std::adjacent_find(reply.order[q].begin(), reply.order[q].end(),
                                         [&](auto a, auto b) { return squares[a] > squares[b]; });
    if (pair == reply.order[q].end()) continue;
    return fmt::format("its order for query {} puts row {} before row {}, which is nearer", q,
                       pair[0], pair[1]);
  }
  return std::nullopt;
}

}  // namespace

std::string_view name_of(Fault fault) {
  switch (fault) {
    case Fault::wrong_value: return "wrong-value";
    case Fault::not_finite: return "not-finite";
    case Fault::crash: return "crash";
    case Fault::timeout: return "timeout";
    case Fault::protocol: return "protocol";
    case Fault::false_certificate: return "false-certificate";
    case Fault::biased: return "biased";
  }
  return {};
}

Judgement judge(const Settings& settings, const Case& test, const Reply& reply) {
  if (reply.kind == Reply::Kind::skip) return {{}, true, reply.message};
  if (reply.kind == Reply::Kind::malformed) return {Fault::protocol, false, reply.message};
  if (reply.kind == Reply::Kind::error) {
    return {Fault::crash, false, "it replied with an error: " + reply.message};
  }
  if (auto found = not_finite_figure(reply)) return std::move(*found);
  if (settings.own) return settings.unbiased ? Judgement() : in_own_game(settings, test, reply);
  if (const auto cause = misplaced_row(test, reply)) return {Fault::wrong_value, false, *cause};
  try {
    if (!settings.unbiased) return best_reading(settings, test, reply);
    if (!reply.weights.empty())
      validate_weights(test, settings.conventions, reported_ranking(test, reply));
    return {};
  } catch (const LimitError&) {
    return {{}, true, "no engine finds the true values quickly enough"};
  } catch (const InputError& error) {
    if (reply.weights.empty()) throw;
    return {Fault::protocol, false, fmt::format("its weights, by rank: {}", error.what())};
  }
}

std::optional<Truth> plain_truth(const Settings& settings, const Case& test) {
  if (settings.own) return std::nullopt;
  try {
    return true_values(test, settings.conventions, ranking_of(test),
                       accuracy_for(settings, test, {}));
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

Rational scale_of(const Settings& settings, const Case& test, const Reply& reply) {
  if (!settings.own) return utility_scale(test, settings.conventions);
  Values sizes = utilities_of(reply);
  sizes.push_back(settings.conventions.empty_utility.value_or(0));
  const Rational scale = largest_magnitude(sizes);
  return (scale == 0 ? 1 : scale) * abs(settings.conventions.factor(test));
}

Estimand estimand_of(const Settings& settings, const Case& test, const Reply& reply) {
  const Ranking ranking = reported_ranking(test, reply);
  Truth truth = truth_of(settings, test, reply, ranking);
  const Rational range = settings.own ? own_range(test, settings.conventions, utilities_of(reply))
                                      : utility_range(test, settings.conventions, ranking);
  const Rational rounding =
      tolerance_for(settings, scale_of(settings, test, reply)).at(largest_magnitude(truth.values));
  return {std::move(truth), to_double(range), to_double(rounding)};
}

std::string describe_tolerance(const Settings& settings) {
  if (settings.unbiased) {
    return "Each row's mean over the seeds is tested. The chance of a false alarm in a run is at "
           "most 1 in 1,000, if replies are independent and none is off by more than twice the "
           "range of the utilities.";
  }
  if (settings.approximate) {
    const bool any = settings.max_error || settings.min_tau || settings.min_overlap;
    return any ? "Values are held to the thresholds only."
               : "Values are measured, not judged: no threshold is set.";
  }
  const Tolerance rule = tolerance_for(settings, 1);
  return fmt::format(
      "A number may be off by {:g} of its value, or by {:g}{}; a string must be exact.",
      to_double(rule.relative), to_double(rule.floor),
      settings.tolerance ? "" : " of the utility's scale");
}

}  // namespace shapcert::audit
