#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algorithms/core/solution.hpp"
#include "data/neighbours/ranking.hpp"
#include "valuation/options/setting_in_force.hpp"
#include "valuation/results/by_class.hpp"
#include "valuation/results/removal.hpp"
#include "valuation/results/suggestions.hpp"
#include "valuation/sums/spread.hpp"

namespace shapcert::valuation {

/// A number that is within its error of the truth.
struct Amount {
  Rational value;
  Rational error;
};

/// Whole numbers of 10^-places. Rows add up to their provider's payout, and all to the total.
struct Payouts {
  std::size_t places;
  bool is_asked_for;  ///< Otherwise there are as many places as epsilon needs.
  std::vector<Integer> rows = {};
  std::vector<Integer> providers = {};
  Integer total = 0;
};

/// All that a valuation found, as numbers. results/printed.hpp makes text of them.
struct Result {
  algorithms::Solution values;          ///< By training row, as computed.
  algorithms::Solution providers;       ///< Their sums, by group number.
  Amount gain;                          ///< U(all) - U(empty), aggregated as the values are.
  bool is_efficient;                    ///< Whether the true values add up to the gain.
  Rational gap;                         ///< How far the computed ones' sum is from it.
  Rational allowed_gap;                 ///< How far their errors allow it to be.
  bool pays;                            ///< Whether the values are payouts, which add up exactly.
  std::optional<Payouts> payouts = {};  ///< Unless they are exact, and do so as they are.
  Rational scale;                       ///< No value of one query is larger.

  std::vector<std::size_t> query_rows;                       ///< The test row of each query.
  StandardErrors standard_errors = {};                       ///< With Settings::spread.
  std::map<std::size_t, std::vector<double>> by_query = {};  ///< With Settings::per_query.
  std::optional<Removal> removal = {};
  std::vector<ClassValues> by_class = {};
  Suggestions suggestions = {};  ///< With Settings::suggest.
  /// By group number: U(all) - U(all but that provider's rows), aggregated as the values are. Empty
  /// if a note says that it is left out.
  algorithms::Solution without = {};
  /// By group number, its rows that another provider has too. Empty where rows have no features.
  std::vector<std::size_t> shared_rows = {};

  std::vector<SettingInForce> settings;
  /// If sampling was allowed. All errors then hold together with this probability.
  std::optional<double> confidence;
  std::string covers;    ///< In a sentence, the game that the errors are about.
  std::string rounding;  ///< What was rounded to make that game, if anything.
  std::vector<std::string> notes;
  std::vector<std::string> engines;
  std::optional<std::size_t> raised_weights;  ///< If weights have a floor.
  tables::Fallbacks fallbacks;

  /// What is written out: the payout if there is one, and otherwise the value.
  [[nodiscard]] Amount row(std::size_t row) const { return written(values, &Payouts::rows, row); }
  [[nodiscard]] Amount provider(std::size_t group) const {
    return written(providers, &Payouts::providers, group);
  }
  /// Whether all the training rows together surely predict worse than none.
  [[nodiscard]] bool is_worse_than_no_data() const { return gain.value < -gain.error; }
  /// What payouts add up to: the gain, or if that has no short decimal, the gain rounded.
  [[nodiscard]] Amount total() const {
    return payouts ? paid(payouts->total, payouts->places, gain) : gain;
  }

 private:
  static Amount paid(const Integer& units, std::size_t places, const Amount& computed) {
    const Rational value = fraction(units, power(10, places));
    return {value, computed.error + abs(value - computed.value)};
  }
  [[nodiscard]] Amount written(const algorithms::Solution& computed,
                               std::vector<Integer> Payouts::*units, std::size_t at) const {
    Amount amount{computed.value(at), computed.error(at)};
    return payouts ? paid((*payouts.*units)[at], payouts->places, amount) : amount;
  }
};

}  // namespace shapcert::valuation
