#include "valuation/results/statement.hpp"

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"
#include "base/floating_point.hpp"
#include "base/pick.hpp"
#include "base/text.hpp"

namespace shapcert::valuation {
namespace {

using algorithms::PrintedValue;
using Members = std::vector<std::vector<std::size_t>>;

/// The rows of each provider. Without providers, all rows are in one group.
Members members_of(const tables::Dataset& data) {
  const auto& groups = data.train.groups;
  Members members(groups.empty() ? 1 : data.group_names.size());
  for (std::size_t row = 0; row < data.train.size(); ++row) {
    members[groups.empty() ? 0 : groups[row]].push_back(row);
  }
  return members;
}

/// Each share rounded down or up, so that they add up to `total`, which is their sum so rounded.
std::vector<Integer> largest_remainders(Values shares, Integer total) {
  std::vector<Integer> wholes;
  for (auto& share : shares) {
    wholes.push_back(round_down(share));
    share -= wholes.back();
    total -= wholes.back();
  }
  std::vector<std::size_t> order(shares.size());
  std::iota(order.begin(), order.end(), 0);
  const auto raised = order.begin() + total.get_si();
  std::nth_element(order.begin(), raised, order.end(), [&](auto a, auto b) {
    const int sign = cmp(shares[a], shares[b]);
    return sign != 0 ? sign > 0 : a < b;
  });
  std::for_each(order.begin(), raised, [&](auto i) { ++wholes[i]; });
  return wholes;
}

/// Enough places for a hundredth of epsilon, and for the whole gain if it is a decimal.
std::size_t places_for(const Rational& epsilon, const Result& result) {
  const auto places =
      static_cast<std::size_t>(std::max(0L, (8 - binary_exponent(epsilon)) * 30103 / 100000 + 1));
  const Integer& below = result.gain.get_den();
  for (std::size_t more = places; result.gain_error == 0 && more <= bit_length(below); ++more) {
    if (power(10, more) % below == 0) return more;
  }
  return places;
}

/// Whole numbers of 10^-places as text.
class Decimals {
 public:
  Decimals(std::size_t places, bool padded)
      : places_(places), padded_(padded), per_one_(power(10, places)) {}

  [[nodiscard]] const Integer& per_one() const { return per_one_; }

  /// `units`, in place of a value that was within `error` of the truth.
  [[nodiscard]] PrintedValue print(const Integer& units, const Rational& value,
                                   const Rational& error) const {
    std::string digits = fmt::format("{:0>{}}", Integer(abs(units)).get_str(), places_ + 1);
    digits.insert(digits.size() - places_, ".");
    if (!padded_) digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    const Rational bound = error + abs(fraction(units, per_one_) - value);
    return {(units < 0 ? "-" : "") + digits, algorithms::print_decimal(0, bound).error};
  }

 private:
  std::size_t places_;
  bool padded_;
  Integer per_one_;
};

Statement apportion(const Result& result, const Members& members, const Decimals& decimals) {
  const Values values = result.values.values();
  const Values errors = result.values.errors();
  const Integer total = round_nearest(result.gain * decimals.per_one());
  // The values miss the gain by no more than their errors, so each takes its part of the miss.
  // Their sum then rounds to `total`.
  const Rational all_errors = sum(errors);
  const Rational slope = all_errors == 0 ? Rational(0) : (result.gain - sum(values)) / all_errors;
  Values shares;
  shares.reserve(values.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    shares.emplace_back((values[row] + slope * errors[row]) * decimals.per_one());
  }
  Values group_shares;
  for (const auto& rows : members) group_shares.push_back(sum(pick(shares, rows)));
  const auto group_units = largest_remainders(group_shares, total);

  Statement statement{std::vector<PrintedValue>(values.size()),
                      {},
                      decimals.print(total, result.gain, result.gain_error)};
  for (std::size_t g = 0; g < members.size(); ++g) {
    const auto& rows = members[g];
    const auto units = largest_remainders(pick(shares, rows), group_units[g]);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      statement.rows[rows[i]] = decimals.print(units[i], values[rows[i]], errors[rows[i]]);
    }
    statement.providers.push_back(
        decimals.print(group_units[g], sum(pick(values, rows)), sum(pick(errors, rows))));
  }
  return statement;
}

Statement as_computed(const Result& result, const Members& members) {
  const auto& solution = result.values;
  Statement statement;
  statement.rows.reserve(solution.size());
  for (std::size_t row = 0; row < solution.size(); ++row) {
    statement.rows.push_back(solution.printed(row));
  }
  for (const auto& rows : members) {
    FractionSum value;
    FractionSum error;
    for (const auto row : rows) {
      value.add(solution.value(row));
      error.add(solution.error(row));
    }
    statement.providers.push_back(algorithms::print_decimal(value.total(), error.total()));
  }
  return statement;
}

}  // namespace

void check_decimals(const Valuation& valuation, std::optional<std::size_t> decimals) {
  if (!decimals) return;
  if (!valuation.pays()) {
    throw InputError(fmt::format(
        "{} rounds payouts: Shapley or Owen values, with {} or of the majority or bin game",
        mention("decimals"), mention("group")));
  }
  const auto& epsilon = valuation.games().settings().epsilon;
  if (epsilon && *epsilon * power(10, *decimals) < 100) {
    throw InputError(fmt::format("rounding to so few {} could pass {}; leave out one of them",
                                 mention("decimals"), mention("epsilon")));
  }
}

Statement write_up(const Valuation& valuation, const Result& result,
                   std::optional<std::size_t> decimals) {
  const StandardFloatingPoint mode;
  const Settings& settings = valuation.games().settings();
  if (!decimals) decimals = settings.decimals;
  check_decimals(valuation, decimals);
  // Apportioning rests on it, and a caller may have made this result.
  if (valuation.pays()) reference::check_efficiency(settings.value, result.gap, result.allowed_gap);
  const auto& data = valuation.games().data();
  const bool has_providers = !data.train.groups.empty();
  if (!valuation.pays() || (valuation.epsilon() == 0 && !decimals)) {
    Statement statement = as_computed(result, has_providers ? members_of(data) : Members());
    if (valuation.pays()) statement.total = {result.gain.get_str(), "0"};
    return statement;
  }
  const std::size_t places = decimals ? *decimals : places_for(valuation.epsilon(), result);
  Statement statement = apportion(result, members_of(data), Decimals(places, decimals.has_value()));
  if (!has_providers) statement.providers.clear();
  return statement;
}

}  // namespace shapcert::valuation
