#include "audit/judge/judge.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "audit/judge/compare.hpp"
#include "audit/judge/own_game.hpp"
#include "audit/judge/readings.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/cell_number.hpp"

namespace shapcert::audit {
namespace {

/// Below this share of the utilities' scale, dividing by a total magnifies rounding too much.
constexpr long least_normalized_total = 256;

/// With the factor that makes this case's values sum to 1. Empty if there is no single such factor.
std::optional<Settings> with_unit_total(Settings settings, const Case& test,
                                        const Ranking& ranking) {
  if (has_unlike_ties(test)) return std::nullopt;
  const Rational total = true_total(test, settings.conventions, ranking);
  if (least_normalized_total * abs(total) < utility_scale(test, {})) return std::nullopt;
  settings.conventions.normalize = false;
  settings.conventions.scale /= total;
  return settings;
}

std::string no_unit_total() {
  return as_flag("normalize") + ", where the total is near 0 or depends on a tie";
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

/// `test` has the valuator's distances.
Judgement in_known_game(const Settings& settings, const Case& test, const Reply& reply) {
  if (const auto cause = misplaced_row(test, reply)) return {Fault::wrong_value, false, *cause};
  try {
    if (settings.conventions.normalize) {
      const Ranking ranking = reported_ranking(test, reply);
      validate_weights(test, settings.conventions, ranking);
      const auto scaled = with_unit_total(settings, test, ranking);
      return scaled ? best_reading(*scaled, test, reply)
                    : Judgement::skip(no_unit_total(), Excuse::options);
    }
    if (!settings.unbiased) return best_reading(settings, test, reply);
    if (!reply.weights.empty())
      validate_weights(test, settings.conventions, reported_ranking(test, reply));
    return {};
  } catch (const LimitError&) {
    return Judgement::skip("no engine finds the true values quickly enough",
                           settings.may_give_up(test) ? Excuse::out_of_reach : Excuse::none);
  } catch (const InputError& error) {
    if (reply.weights.empty()) throw;
    return {Fault::protocol, false, fmt::format("its weights, by rank: {}", error.what())};
  }
}

/// The request's `epsilon` may be read as a double or as its decimal, and so may a bound.
void check_widths(Judgement& result, const Reply& reply, double epsilon) {
  const Rational widest = std::max<Rational>(epsilon, tables::shortest_decimal(epsilon));
  for (std::size_t row = 0; row < reply.errors.size(); ++row) {
    const Figure& error = reply.errors[row];
    if (std::min(error.value, error.as_written) > widest) result.wrong_rows.push_back(row);
  }
  if (result.wrong_rows.empty()) return;
  result.fault = Fault::wide_certificate;
  result.message =
      fmt::format("the bound on row {} is {}, above --max-error {:g}", result.wrong_rows[0],
                  approximately(reply.errors[result.wrong_rows[0]].value), epsilon);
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
    case Fault::wide_certificate: return "wide-certificate";
    case Fault::changed_input: return "changed-input";
  }
  return {};
}

Judgement judge(const Settings& settings, const Case& test, const Reply& reply) {
  if (reply.kind == Reply::Kind::skip) return Judgement::skip(reply.message);
  if (reply.kind == Reply::Kind::malformed) return {Fault::protocol, false, reply.message};
  if (reply.kind == Reply::Kind::error) {
    return {Fault::crash, false, "it replied with an error: " + reply.message};
  }
  if (auto found = not_finite_figure(reply)) return std::move(*found);
  if (settings.certified && reply.errors.empty()) {
    return {Fault::protocol, false, R"(with --certified, a reply with "values" also has "errors")"};
  }
  Judgement result = settings.own ? in_own_game(settings, test, reply)
                                  : in_known_game(settings, settings.as_measured(test), reply);
  if (result.is_right() && settings.certified && settings.max_error) {
    check_widths(result, reply, *settings.max_error);
  }
  if (result.is_right() && !reply.changed_arguments.empty()) {
    result.fault = Fault::changed_input;
    result.message =
        fmt::format("it changed its caller's {}", fmt::join(reply.changed_arguments, " and "));
  }
  return result;
}

std::optional<std::string> left_out_by(const Settings& settings, const Case& test) {
  if (auto option = settings.exclusion(test)) return option;
  if (!settings.conventions.normalize) return std::nullopt;
  const Case measured = settings.as_measured(test);
  if (!with_unit_total(settings, measured, ranking_of(measured))) return no_unit_total();
  return test.earlier ? left_out_by(settings, *test.earlier) : std::nullopt;
}

std::optional<Truth> plain_truth(const Settings& settings, const Case& test) {
  if (settings.own) return std::nullopt;
  const Case measured = settings.as_measured(test);
  const Ranking ranking = ranking_of(measured);
  const auto scaled =
      settings.conventions.normalize ? with_unit_total(settings, measured, ranking) : settings;
  if (!scaled) return std::nullopt;
  try {
    return true_values(measured, scaled->conventions, ranking, accuracy_for(*scaled, measured, {}));
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

Estimand estimand_of(const Settings& settings, const Case& test, const Reply& reply) {
  const Case measured = settings.as_measured(test);
  const auto& conventions = settings.conventions;
  const Ranking ranking = reported_ranking(measured, reply);
  const Values utilities = values_of(reply.utilities);
  Truth truth = settings.own ? own_values(test, conventions, utilities)
                             : true_values(measured, conventions, ranking,
                                           accuracy_for(settings, test, reply));
  const Rational range = settings.own ? own_range(test, conventions, utilities)
                                      : utility_range(measured, conventions, ranking);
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
  if (settings.certified) {
    return settings.max_error
               ? "Each value is held to its own bound, and each bound to --max-error."
               : "Each value is held to its own bound, however wide that is.";
  }
  if (settings.approximate) {
    const bool any = settings.max_error || settings.min_tau || settings.min_overlap;
    return any ? "Values are held to the thresholds only."
               : "Values are measured, not judged: no threshold is set.";
  }
  const Tolerance rule = tolerance_for(settings, 1);
  return fmt::format(
      "A number may be off by {:g} of its value, or by {:g}{}; a string must be exact{}.",
      to_double(rule.relative), to_double(rule.floor),
      settings.tolerance ? "" : " of the utility's scale",
      settings.ties && !settings.conventions.tied_rows
          ? ", unless it takes a mean of some orders of a tie"
          : "");
}

}  // namespace shapcert::audit
