#include "valuation/results/printed.hpp"

#include "base/text.hpp"

namespace shapcert::valuation {
namespace {

using algorithms::PrintedValue;

PrintedValue printed_payout(const Payouts& payouts, const Integer& units, const Rational& error) {
  std::string digits = fmt::format("{:0>{}}", Integer(abs(units)).get_str(), payouts.places + 1);
  digits.insert(digits.size() - payouts.places, ".");
  if (!payouts.is_asked_for) digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return {(units < 0 ? "-" : "") + digits, algorithms::print_decimal(0, error).error};
}

}  // namespace

PrintedValue printed_row(const Result& result, std::size_t row) {
  const auto& paid = result.payouts;
  return paid ? printed_payout(*paid, paid->rows[row], result.row(row).error)
              : result.values.printed(row);
}

PrintedValue printed_provider(const Result& result, std::size_t group) {
  const auto& paid = result.payouts;
  return paid ? printed_payout(*paid, paid->providers[group], result.provider(group).error)
              : result.providers.printed(group);
}

PrintedValue printed_total(const Result& result) {
  const auto& paid = result.payouts;
  return paid ? printed_payout(*paid, paid->total, result.total().error)
              : PrintedValue{result.gain.value.get_str(), "0"};
}

}  // namespace shapcert::valuation
