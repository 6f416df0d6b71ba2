#include "audit/judge/compare.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/cell_number.hpp"

namespace shapcert::audit {
namespace {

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

std::string twelve_digits(const Rational& x) { return fmt::format("{:.12g}", to_double(x)); }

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

void check_values(Judgement& result, const Reply& reply, const Tolerance& tolerance,
                  bool strings_are_exact) {
  const Truth& truth = *result.truth;
  for (std::size_t row = 0; row < reply.values.size(); ++row) {
    const Figure& got = reply.values[row];
    const bool exactly = got.exact && strings_are_exact;
    const Rational miss = abs(got.value - truth.values[row]);
    if (!exactly && miss <= tolerance.floor) continue;
    if (miss <= truth.errors[row] + (exactly ? 0 : tolerance.at(truth.values[row]))) continue;
    const bool on_the_limit = !exactly && tolerance.relative > 0 &&
                              miss <= truth.errors[row] + tolerance.at(truth.values[row]) +
                                          last_digits(got, truth.values[row]);
    if (on_the_limit) continue;
    result.wrong_rows.push_back(row);
    if (result.fault) continue;
    result.fault = Fault::wrong_value;
    result.message =
        fmt::format("row {} is {} and should be {}: off by {:.3g}", row, twelve_digits(got.value),
                    twelve_digits(truth.values[row]), to_double(miss));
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
  if (!result.skipped) return;
  result.message = "no ranking to judge: under ten rows, or equal values";
  result.excuse = Excuse::options;
}

Agreement agreement_of(const Truth& truth, const Reply& reply, const Rational& floor) {
  const auto bounded = [](const Rational& x) { return std::clamp(to_double(x), -1e300, 1e300); };
  std::vector<double> exact;
  std::vector<double> got;
  for (const auto& value : truth.values) exact.push_back(bounded(value));
  for (const auto& figure : reply.values) got.push_back(bounded(figure.value));
  return measure_agreement(exact, got, to_double(2 * floor));
}

Tightness tightness_of(const Truth& truth, const Reply& reply, const Rational& scale) {
  Tightness found{.is_vacuous = true};
  const auto finite = [](const Rational& x) { return std::min(to_double(x), 1e300); };
  for (std::size_t row = 0; row < reply.errors.size(); ++row) {
    const Rational& bound = reply.errors[row].value;
    found.widest_bound = std::max(found.widest_bound, finite(bound));
    found.is_vacuous = found.is_vacuous && bound >= scale;
    if (bound == 0) continue;
    const auto miss = [&](const Rational& got) -> Rational { return abs(got - truth.values[row]); };
    const Rational least =
        std::min(miss(reply.values[row].value), miss(reply.values[row].as_written));
    found.worst_ratio = std::max(found.worst_ratio, finite((least - truth.errors[row]) / bound));
  }
  return found;
}

}  // namespace

Rational Tolerance::at(const Rational& value) const {
  return std::max<Rational>(relative * abs(value), floor);
}

Tolerance tolerance_for(const Settings& settings, const Rational& scale) {
  if (settings.tolerance) return {*settings.tolerance, *settings.tolerance};
  if (settings.float32) return {signed_power(10, -4), 2 * scale * signed_power(10, -6)};
  return {signed_power(10, -9), scale * signed_power(10, -12)};
}

Rational scale_of(const Settings& settings, const Case& test, const Reply& reply) {
  if (!settings.own) return utility_scale(test, settings.conventions);
  Values sizes = values_of(reply.utilities);
  sizes.push_back(settings.conventions.empty_utility.value_or(0));
  const Rational scale = largest_magnitude(sizes);
  return (scale == 0 ? 1 : scale) * abs(settings.conventions.factor(test));
}

Accuracy accuracy_for(const Settings& settings, const Case& test, const Reply& reply) {
  const Rational scale = utility_scale(test, settings.conventions);
  Rational width = std::min<Rational>(tolerance_for(settings, scale).floor,
                                      scale * signed_power(10, settings.float32 ? -8 : -10));
  for (const auto& error : reply.errors) width = std::min(width, error.value);
  if (settings.certified) width /= 128;  // For the ratio of error to bound.
  const bool claims_exactness = !settings.approximate && reply.errors.empty() &&
                                std::ranges::any_of(reply.values, &Figure::exact);
  if (claims_exactness) width = 0;
  const Rational allowed = std::max<Rational>(width / 8, scale * signed_power(10, -30));
  return {allowed / abs(settings.conventions.factor(test)), width == 0};
}

Values values_of(const std::vector<Figure>& figures) {
  Values values;
  values.reserve(figures.size());
  for (const auto& figure : figures) values.push_back(figure.value);
  return values;
}

bool is_held_exactly(const Reply& reply) { return reply.errors.empty() && has_exact_truth(reply); }

Judgement compare(const Settings& settings, const Case& test, const Reply& reply, Truth truth,
                  bool rounded) {
  Judgement result{.truth = std::move(truth)};
  const Rational scale = scale_of(settings, test, reply);
  const Tolerance tolerance = tolerance_for(settings, scale);
  if (settings.approximate) result.agreement = agreement_of(*result.truth, reply, tolerance.floor);
  if (settings.certified) result.tightness = tightness_of(*result.truth, reply, scale);
  check_certificates(result, reply,
                     has_exact_truth(reply) ? Rational(0) : scale * signed_power(2, -48));
  if (result.fault || settings.certified) return result;
  settings.approximate ? check_thresholds(result, settings, reply, tolerance)
                       : check_values(result, reply, tolerance, !rounded && is_held_exactly(reply));
  return result;
}

Values largest_misses(const Settings& settings, const Case& test, const Reply& reply,
                      const Values& sizes) {
  const bool has_limit = !settings.certified && (!settings.approximate || settings.max_error);
  if (!has_limit && reply.errors.empty()) return {};
  const Tolerance tolerance = tolerance_for(settings, scale_of(settings, test, reply));
  const Rational allowed = tables::shortest_decimal(settings.max_error.value_or(0));
  Values misses;
  for (std::size_t row = 0; row < sizes.size(); ++row) {
    const Figure& got = reply.values[row];
    misses.emplace_back(allowed + tolerance.at(sizes[row]) + last_digits(got, sizes[row]));
    if (reply.errors.empty()) continue;
    const Figure& error = reply.errors[row];
    const Rational bound =
        std::max(error.value, error.as_written) + abs(got.value - got.as_written);
    if (!has_limit || bound < misses.back()) misses.back() = bound;
  }
  return misses;
}

}  // namespace shapcert::audit
