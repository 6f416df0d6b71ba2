#include "gadgets/reductions.hpp"

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::gadgets {
namespace {

void check_counts(const Dummies& dummies, const SubsetSum& problem, Window window) {
  validate_dummies(dummies);
  const std::size_t n = problem.items.size();
  if (dummies.size() != n + 1 && (problem.has_odd_target() || dummies.size() != n + 2)) {
    throw InputError(
        fmt::format("dummies: {} items need {} counts, not {}", n, n + 1, dummies.size()));
  }
  if (window == Window::truncated && std::count(dummies.begin(), dummies.end(), 0) > 0) {
    throw InputError("dummies: a truncated gadget needs at least one dummy, so that K < N");
  }
}

}  // namespace

TunedGadget tuned_gadget(const SubsetSum& problem, std::size_t dummies, Window window) {
  Gadget gadget = make_gadget(problem, dummies, 0);
  const std::size_t n = problem.items.size();
  const std::size_t weight_bits = bit_length(problem.total() + dummies * gadget.dummy_weight);
  const std::size_t count_bits = bit_length(factorial(gadget.points() - 1) - 1) + n + 1;
  const std::size_t t = count_bits + 2 * weight_bits + 4;
  gadget.special_weight = power(2, t) - problem.target;
  if (window == Window::truncated) gadget.k = n + 1;
  return {std::move(gadget), weight_bits, count_bits, t};
}

TunedGadget decision_instance(const SubsetSum& problem, Window window) {
  validate(problem);
  const std::size_t dummies = window == Window::truncated ? 1 : 0;
  if (!problem.is_degenerate()) {
    return tuned_gadget(problem.has_odd_target() ? problem : with_odd_target(problem), dummies,
                        window);
  }
  TunedGadget fixed = tuned_gadget({{2, 4}, 3}, dummies, window);
  if (problem.target == 0) fixed.t = 0;  // 2^0 divides every denominator.
  return fixed;
}

Decision decide(const SubsetSum& problem, Window window, const DigOracle& oracle) {
  const TunedGadget instance = decision_instance(problem, window);
  return {instance.t, oracle(instance.gadget, 1).denominator_valuation()};
}

Integer extract_hits(const TunedGadget& call, const DigOracle& oracle) {
  const std::size_t digits = call.digits();
  const Dig value = oracle(call.gadget, digits);
  const Integer orders = factorial(call.gadget.points());
  const Integer square = call.gadget.special_weight * call.gadget.special_weight;
  const long beta = 2 * static_cast<long>(call.t) + two_adic_valuation(orders) + value.valuation -
                    two_adic_valuation(square);
  if (beta < 0) throw std::domain_error("X is not a 2-adic integer");
  const Integer unit = low_bits_of_ratio(-odd_part(orders) * value.unit, odd_part(square), digits);
  return low_bits(unit << beta, digits);
}

std::vector<TunedGadget> counting_calls(const SubsetSum& problem, Window window,
                                        const Dummies& dummies) {
  validate(problem);
  Dummies counts = dummies;
  if (counts.empty()) {
    counts.resize(problem.items.size() + (problem.has_odd_target() ? 1 : 2));
    std::iota(counts.begin(), counts.end(), window == Window::truncated ? 1 : 0);
  }
  check_counts(counts, problem, window);
  std::vector<TunedGadget> calls;
  if (problem.is_degenerate()) return calls;
  const bool shifted = counts.size() == problem.items.size() + 2;
  const SubsetSum asked = shifted ? with_odd_target(problem) : problem;
  for (const auto m : counts) calls.push_back(tuned_gadget(asked, m, window));
  return calls;
}

Values count_by_size(const SubsetSum& problem, const std::vector<TunedGadget>& calls,
                     const DigOracle& oracle) {
  const std::size_t sizes = problem.items.size() + 1;
  if (calls.empty()) {
    Values counts(sizes);
    counts[0] = problem.target == 0 ? 1 : 0;
    return counts;
  }
  Dummies dummies;
  Values hits;
  for (const auto& call : calls) {
    dummies.push_back(call.gadget.dummies);
    hits.emplace_back(extract_hits(call, oracle));
  }
  Values counts = solve_linear(coefficient_matrix(dummies), hits);
  // Lemma 15 made every solution one item larger.
  if (counts.size() > sizes) counts.erase(counts.begin());
  return counts;
}

algorithms::Cost calls_cost(const std::vector<TunedGadget>& calls) {
  if (calls.empty()) return {};
  // The terms grow in proportion to m + 1, so the tables of one call price all.
  const auto& largest = *std::max_element(calls.begin(), calls.end(), [](auto& a, auto& b) {
    return a.gadget.dummies < b.gadget.dummies;
  });
  algorithms::Cost cost = dig_cost(largest.gadget, largest.digits());
  double layers = 0;
  for (const auto& call : calls) layers += static_cast<double>(call.gadget.dummies + 1);
  cost.steps *= layers / static_cast<double>(largest.gadget.dummies + 1);
  return cost;
}

}  // namespace shapcert::gadgets
