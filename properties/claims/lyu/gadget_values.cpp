#include <algorithm>
#include <map>
#include <numeric>

#include "gadgets/output_size.hpp"
#include "properties/claims/lyu/subset_counts.hpp"

namespace shapcert::claims {
namespace {

using gadgets::Gadget;

/// Small and tuned special weights, with 0 to 2 dummies.
std::vector<Gadget> gadgets_of(const SubsetSum& problem) {
  assume(!problem.is_degenerate());
  return {gadgets::make_gadget(problem, 0, 1), gadgets::make_gadget(problem, 2, 6),
          gadgets::tuned_gadget(problem, 1, gadgets::Window::full).gadget};
}

/// n(s, W) of (62), by s and W.
using WeightCounts = std::map<std::pair<std::size_t, Rational>, long>;

WeightCounts weight_counts(const Gadget& gadget) {
  const Values weights = gadget.game().weights;
  WeightCounts counts;
  for (Coalition s = 0; s < coalitions(gadget.points() - 1); ++s) {
    ++counts[{size_of(s), sum_over(s, weights)}];
  }
  return counts;
}

/// (75) over the sizes below `sizes`, which is (63) if those are all.
Rational sum_over_counts(const Gadget& gadget, const WeightCounts& counts, std::size_t sizes,
                         Mutant mutant) {
  const bool once = mutant.real("each weight counted once");
  Rational value;
  for (const auto& [key, count] : counts) {
    if (key.first >= sizes) break;
    const Rational share = gadget.special_weight / (gadget.special_weight + key.second);
    value -= oracles::coalition_weight({}, gadget.points(), key.first) * (once ? 1 : count) *
             share * share;
  }
  return value;
}

void check_gadget_value(const SubsetSum& problem, Mutant mutant) {
  for (const Gadget& gadget : gadgets_of(problem)) {
    require(gadget.k == gadget.game().size(), "K is {}, not N'", gadget.k);
    Game game = gadget.game();
    if (mutant("a default of 1/2")) game.default_target = Rational(1, 2);
    const Rational expected = oracles::subsets(game).back();
    require_equal(sum_over_counts(gadget, weight_counts(gadget), gadget.k, mutant), expected,
                  "equation (63)");
    require_equal(gadgets::special_value(gadget), expected, "the gadget's own sum");
  }
}

void check_truncated_value(const SubsetSum& problem, Mutant mutant) {
  const std::size_t excess = mutant.real("the sum runs to s = K") ? 1 : 0;
  for (Gadget gadget : gadgets_of(problem)) {
    const WeightCounts counts = weight_counts(gadget);
    for (gadget.k = 1; gadget.k < gadget.points(); ++gadget.k) {
      const Rational expected = special_value_by_oracle(gadget);
      require_equal(sum_over_counts(gadget, counts, gadget.k + excess, mutant), expected,
                    "equation (75)");
      require_equal(gadgets::special_value(gadget), expected, "the gadget's own sum");
    }
  }
}

void check_odd_target_shift(const SubsetSum& problem, Mutant mutant) {
  assume(!problem.is_degenerate());
  SubsetSum shifted = gadgets::with_odd_target(problem);
  if (mutant.real("the new item is 3")) shifted.items[0] = 3;
  require(shifted.has_odd_target() && !shifted.is_degenerate(), "the new target is {}",
          shifted.target);
  require(shifted.items.size() == problem.items.size() + 1, "not just one item is added");
  const Values items(problem.items.begin(), problem.items.end());
  const Values new_items(shifted.items.begin(), shifted.items.end());
  for (Coalition s = 0; s < coalitions(new_items.size()); ++s) {
    const bool expected = contains(s, 0) && sum_over(s >> 1U, items) == problem.target;
    require((sum_over(s, new_items) == shifted.target) == expected,
            "the subset {:#b} breaks the bijection", s);
  }
}

void check_inert_dummies(const SubsetSum& problem, Mutant mutant) {
  const std::size_t n = problem.items.size();
  for (Gadget gadget : gadgets_of(problem)) {
    require_equal(gadget.dummy_weight, problem.total() + problem.target + 1, "Q");
    if (mutant.real("a dummy weight of T")) gadget.dummy_weight = problem.target;
    const Values weights = gadget.game().weights;
    Values counts(n + 1);
    for (Coalition s = 0; s < coalitions(gadget.points() - 1); ++s) {
      if (sum_over(s, weights) != problem.target) continue;
      require(s < only(n), "the coalition {:#b} holds a dummy and weighs T", s);
      ++counts[size_of(s)];
    }
    require_equal(counts, solutions_by_size(problem), "n(s, T)");
  }
}

std::size_t sieved_primes(std::size_t n) {
  std::vector<bool> composite((std::size_t{1} << n) + 1);
  std::size_t count = 0;
  for (std::size_t p = 2; p < composite.size(); ++p) {
    if (composite[p]) continue;
    if (2 * p >= composite.size()) ++count;
    for (std::size_t multiple = p * p; multiple < composite.size(); multiple += p) {
      composite[multiple] = true;
    }
  }
  return count;
}

void check_squared_primes(const Size& size, Mutant mutant) {
  assume(size.n >= 3);
  const auto primes = gadgets::primes_of_length(size.n);
  require_equal(primes.size(), sieved_primes(size.n), "the count of primes");
  Gadget gadget = gadgets::powers_of_two_gadget(size.n);
  if (mutant.real("the largest item halved")) gadget.items.back() /= 2;
  const Integer denominator = gadgets::special_value(gadget).get_den();
  const auto valuations = gadgets::capped_valuations(denominator, primes);
  for (std::size_t j = 0; j < primes.size(); ++j) {
    require(valuations.at(j) == 2, "{} divides the denominator {} times", primes[j], valuations[j]);
  }
}

void check_valuation_tree(const Size& size, Mutant mutant) {
  assume(size.n <= 12);
  const auto primes = gadgets::primes_of_length(size.n);
  require_equal(primes.size(), sieved_primes(size.n), "the count of primes");
  Integer product = 1;
  for (std::size_t j = 0; j < primes.size(); ++j) product *= power(primes[j], j % 5);
  if (mutant("remainders taken modulo the squares")) {
    Integer squares = 1;
    for (const auto prime : primes) squares *= power(prime, 2);
    product %= squares;
  }
  const auto valuations = gadgets::capped_valuations(product, primes);
  const std::size_t cap = mutant("squares and cubes not told apart") ? 2 : 3;
  for (std::size_t j = 0; j < primes.size(); ++j) {
    require_equal(valuations.at(j), std::min(j % 5, cap), "a valuation");
  }
}

void check_prime_count(const Size& size, Mutant mutant) {
  const std::size_t n = size.n;
  assume(n >= 2);
  const Rational left = 1 - number("1.25506") / 2 * fraction(n, n - 1);
  require((left >= Rational(1, 3)) == (n >= (mutant.real("n0 = 17") ? 17 : 18)),
          "at n = {}, 1 - 0.62753 n/(n - 1) is {}", n, left);
  if (n < 18 || n > gadgets::most_output_size_items) return;
  require_at_most(fraction(power(2, n), 3 * n), sieved_primes(n), "2^n/(3n)");
}

void check_output_size(const Size& size, Mutant mutant) {
  const auto measured =
      gadgets::output_size(size.n - (size.n > 3 && mutant("n - 3 items") ? 3 : 0));
  require_at_most(power(2, size.n - 1), measured.denominator_bits, "2^n/2");
  require(size.n < 3 || measured.squared_primes == measured.primes, "a prime is not squared");
  Gadget gadget = gadgets::powers_of_two_gadget(size.n);
  if (size.n <= 10) {
    if (mutant.real("the items j for 2^(j-1)"))
      std::iota(gadget.items.begin(), gadget.items.end(), 1);
    require_equal(measured.denominator_bits, bit_length(special_value_by_oracle(gadget).get_den()),
                  "the denominator's length");
  }
  require_equal(1 + sum(gadget.game().weights), power(2, size.n) + 1, "D_w");
}

/// The target is a subset's sum, since A_T = 0 would say little.
SubsetSum draw_large_items() { return draw_solvable(20, 1'000'000'000); }

/// So many different sums that the gadget's first table overflows into its second.
void check_two_tables(const SubsetSum& problem, Mutant mutant) {
  assume(!problem.is_degenerate());
  auto call = gadgets::tuned_gadget(problem, 1, gadgets::Window::full);
  if (mutant("the last item left out")) call.gadget.items.pop_back();
  if (mutant.real("v = 2^t - T - 2")) call.gadget.special_weight -= 2;
  Values counts(problem.items.size() + 1);
  gadgets::for_each_solution(problem, [&](const std::vector<bool>& taken) {
    ++counts[std::count(taken.begin(), taken.end(), true)];
  });
  Rational hits;
  for (std::size_t s = 0; s < counts.size(); ++s) {
    hits += counts[s] * factorial(s) * factorial(counts.size() - s);
  }
  require_equal(gadgets::extract_hits(call), hits, "A_T");
}

}  // namespace

Claims lyu_gadget_values(Profile profile) {
  const Regimes problems{all_subset_sums(3, static_cast<long>(profile.pick(4, 7, 12))),
                         random_subset_sums(profile.cases(10), 4, 6, 50)};
  std::vector<Input> lengths;
  lengths.reserve(10);
  for (std::size_t n = 1; n <= 10; ++n) lengths.emplace_back(Size{n, 1});
  const std::size_t longest = profile.pick(18, 20, 22);
  return {
      {"lyu/lemma-14", "At K = N', the special point's value is the sum (63).", problems,
       check_gadget_value},
      {"lyu/lemma-15",
       "The shift to an odd target keeps the number of solutions, each one item larger.", problems,
       check_odd_target_shift},
      {"lyu/lemma-16", "No coalition with a dummy weighs T, so n(s, T) does not depend on m.",
       problems, check_inert_dummies},
      {"lyu/lemma-17",
       "For n >= 3, each prime in (2^(n-1), 2^n] divides the denominator exactly twice.",
       {all_counts(3, longest)},
       check_squared_primes},
      {"lyu/lemma-17/valuations",
       "The remainder tree reads known powers of primes rightly.",
       {spot_checks("the primes of 1 to 10 bits, to the powers 0 to 4 in turn", lengths)},
       check_valuation_tree},
      {"lyu/lemma-17/prime-count",
       "1 - 0.62753 n/(n - 1) >= 1/3 exactly from n = 18, and the range then has at least "
       "2^n/(3n) primes (counted up to n = 24).",
       {all_counts(2, profile.pick(gadgets::most_output_size_items, 1000, 1000))},
       check_prime_count},
      {"lyu/lemma-20", "With the special point farthest and K < N', its value is the sum (75).",
       problems, check_truncated_value},
      {"lyu/theorem-3a",
       "For n >= 18, Lemma 17's value has a denominator of at least 2^n/2 bits.",
       {all_counts(1, longest)},
       check_output_size},
      {"lyu/theorem-3c/large-items",
       "A_T is extracted rightly when nearly every subset has its own sum.",
       {sampled("8 items up to 1e9, with a solution", profile.cases(4),
                [] { return draw_solvable(8, 1'000'000'000); }),
        sampled("20 items up to 1e9, with a solution", profile.pick(1, 4, 40), draw_large_items)},
       check_two_tables},
  };
}

}  // namespace shapcert::claims
