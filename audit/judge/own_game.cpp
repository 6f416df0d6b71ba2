#include "audit/judge/own_game.hpp"

#include <algorithm>

#include "audit/cases/coalitions.hpp"
#include "audit/judge/compare.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// What any values that compare() would pass must obey.
class Axioms {
 public:
  Axioms(const Settings& settings, const Case& test, const Reply& reply)
      : settings_(settings),
        test_(test),
        reply_(reply),
        tolerance_(tolerance_for(settings, scale_of(settings, test, reply))),
        exact_(is_held_exactly(reply)) {}

  [[nodiscard]] Judgement judge() const {
    bool tested = settings_.value.is_efficient();
    if (auto fault = tested ? wrong_sum() : std::nullopt) return std::move(*fault);
    const auto pairs = coalitions_of(test_).equal_rows;
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      if (!is_interchangeable(pair)) continue;
      tested = true;
      if (auto fault = unequal_values(pairs[pair].first, pairs[pair].second))
        return std::move(*fault);
    }
    if (tested) return {};
    return Judgement::skip("past ten rows, this value is tested only on equal rows",
                           Excuse::options);
  }

 private:
  [[nodiscard]] const Rational& value(std::size_t row) const { return reply_.values[row].value; }

  [[nodiscard]] Rational slack(std::size_t row) const {
    if (exact_ && reply_.values[row].exact) return 0;
    // The tolerance is relative to the true value, which may be the larger one.
    return tolerance_.at(value(row) * (1 + 2 * tolerance_.relative));
  }

  [[nodiscard]] std::optional<Judgement> wrong_sum() const {
    const auto& conventions = settings_.conventions;
    const Rational empty = empty_utility_of(test_, conventions).value_or(reply_.utilities[0].value);
    const Rational gain = (reply_.utilities[1].value - empty) * conventions.factor(test_);
    const Rational total = sum(values_of(reply_.values));
    Rational allowed;
    for (std::size_t row = 0; row < test_.size(); ++row) allowed += slack(row);
    if (abs(total - gain) <= allowed) return std::nullopt;
    return {{Fault::wrong_value, false,
             fmt::format("the values sum to {:.12g}, and its U(all) - U(empty) makes that {:.12g}: "
                         "off by {:.3g}",
                         to_double(total), to_double(gain), to_double(abs(total - gain)))}};
  }

  [[nodiscard]] bool is_interchangeable(std::size_t pair) const {
    const Rational rounding = scale_of(settings_, test_, reply_) * signed_power(2, -48) /
                              abs(settings_.conventions.factor(test_));
    for (std::size_t swap = 0; swap < Coalitions::swaps; ++swap) {
      const std::size_t at = 2 + 2 * (pair * Coalitions::swaps + swap);
      if (abs(reply_.utilities[at].value - reply_.utilities[at + 1].value) > rounding) return false;
    }
    return true;
  }

  [[nodiscard]] std::optional<Judgement> unequal_values(std::size_t a, std::size_t b) const {
    if (abs(value(a) - value(b)) <= slack(a) + slack(b)) return std::nullopt;
    return {{.fault = Fault::wrong_value,
             .message = fmt::format("rows {} and {} are equal, and so are the utilities with "
                                    "either, but their values are {:.12g} and {:.12g}",
                                    a, b, to_double(value(a)), to_double(value(b))),
             .wrong_rows = {a, b}}};
  }

  const Settings& settings_;
  const Case& test_;
  const Reply& reply_;
  const Tolerance tolerance_;
  const bool exact_;
};

}  // namespace

Judgement in_own_game(const Settings& settings, const Case& test, const Reply& reply) {
  if (settings.unbiased) return {};
  const Values utilities = values_of(reply.utilities);
  Judgement result =
      names_coalitions(test)
          ? Axioms(settings, test, reply).judge()
          : compare(settings, test, reply, own_values(test, settings.conventions, utilities));
  if (result.is_right() && own_range(test, settings.conventions, utilities) == 0) {
    return Judgement::skip("its utilities are all equal, which tests nothing");
  }
  return result;
}

}  // namespace shapcert::audit
