#include "valuation/scores/suggester.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/floating_point.hpp"
#include "base/pick.hpp"
#include "valuation/ties/equal_rows.hpp"

namespace shapcert::valuation {
namespace {

constexpr int suggested_bits = 52;

/// With no test set, a sample may hold one of two equal rows, which then has a say on the other.
template <class Sums, class Number>
void pool_equal_rows(const EqualRows& sets, std::vector<Sums>& by_row, Number Sums::*member) {
  if (by_row.empty()) return;
  for (const auto& rows : sets) {
    __uint128_t wholes = 0;
    __uint128_t rest = 0;
    for (const auto row : rows) {
      wholes += by_row[row].*member / rows.size();
      rest += by_row[row].*member % rows.size();
    }
    for (const auto row : rows)
      by_row[row].*member = static_cast<Number>(wholes + rest / rows.size());
  }
}

}  // namespace

Suggester::Suggester(const QueryGames& games) : games_(games) {
  if (!games.settings().suggest) return;
  const StandardFloatingPoint mode;
  // Not the game's K, which a radius can make that of all rows.
  const std::size_t k = games.settings().k.value_or(usual_k);
  by_rank_.resize(games.data().train.size());
  for (std::size_t r = 0; r < by_rank_.size(); ++r)
    by_rank_[r] = 1 / static_cast<double>(std::max(r + 1, k));
  const auto& classes = games.classes();
  // The largest say is 1/K, and the units are as fine as the sums over all queries allow.
  const int query_bits = static_cast<int>(std::bit_width(games.queries()));
  if (classes.count == 0) {
    per_unit_ = std::ldexp(1 / (by_rank_[0] * by_rank_[0]),
                           std::min(62, 126 - suggested_bits - query_bits));
    prepare_numbers();
    return;
  }
  per_unit_ = std::ldexp(1 / by_rank_[0], 62 - query_bits);
  class_sizes_.resize(classes.count);
  for (const auto row : games.test_rows()) ++class_sizes_[classes.test[row]];
}

void Suggester::prepare_numbers() {
  const Values targets = pick(games_.data().test.targets[0], games_.test_rows());
  least_ = std::ranges::min(targets);
  const Rational span = std::ranges::max(targets) - least_;
  step_ = span == 0 ? Rational(1) : signed_power(2, binary_exponent(span) + 1 - suggested_bits);
  for (const auto& target : targets)
    targets_.push_back(round_nearest((target - least_) / step_).get_ui());
}

Says Suggester::empty() const {
  if (by_rank_.empty()) return {};
  Says says{.means = std::vector<Says::Mean>(targets_.empty() ? 0 : by_rank_.size())};
  says.tallies.reserve(games_.classes().train.size());
  for (const auto label : games_.classes().train) says.tallies.push_back({.own_class = label});
  return says;
}

template <class Take>
void Suggester::for_each_say(const Players& players, const Take& take) const {
  const std::uint32_t* const rows = players.rows.data();
  const double* const by_rank = by_rank_.data();
  games::from_the_farthest(
      players.rows.size(), players.ties, [&](std::size_t r) { take(rows[r], by_rank[r]); },
      [&](games::Level level) {
        double mean = 0;
        for (std::size_t r = level.first; r < level.end(); ++r) mean += by_rank[r];
        mean /= static_cast<double>(level.size);
        for (std::size_t r = level.first; r < level.end(); ++r) take(rows[r], mean);
      });
}

void Suggester::add(std::size_t query, const Players& players, Says& says) const {
  if (by_rank_.empty()) return;
  const auto units = [per_unit = per_unit_](double x) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(x * per_unit));
  };
  if (!targets_.empty()) {
    const __uint128_t target = targets_[query];
    Says::Mean* const means = says.means.data();
    for_each_say(players, [=](std::uint32_t row, double say) {
      const std::uint64_t weight = units(say * say);
      means[row].weights += weight;
      means[row].weighted_targets += target * weight;
    });
    return;
  }
  const games::Label label = games_.classes().test[games_.test_rows()[query]];
  auto& sums =
      says.open.try_emplace(label, Says::OpenClass{class_sizes_[label], 0, {}}).first->second;
  sums.by_row.resize(by_rank_.size());
  std::uint64_t* const by_row = sums.by_row.data();
  for_each_say(players, [=](std::uint32_t row, double say) { by_row[row] += units(say); });
  ++sums.done;
  says.close_if_whole(label);
}

Suggestions Suggester::of_classes(const std::vector<Says::Tally>& tallies) const {
  Suggestions found;
  for (const auto& [all, own, rival, own_class, rival_class] : tallies) {
    // A row keeps its class in a tie, however the says were rounded.
    const bool is_outvoted = rival > own + (own >> 40U) + games_.queries();
    found.classes.push_back(all == 0      ? Suggestions::no_class
                            : is_outvoted ? rival_class
                                          : own_class);
    found.support.push_back(all == 0 ? NAN : static_cast<double>(own) / static_cast<double>(all));
  }
  return found;
}

Suggestions Suggester::of_numbers(const std::vector<Says::Mean>& means) const {
  const Wide step = to_wide(step_);
  const Wide least = to_wide(least_);
  const Values& targets = games_.data().train.targets[0];
  Suggestions found;
  for (std::size_t row = 0; row < means.size(); ++row) {
    const auto [weights, weighted_targets] = means[row];
    const Wide above = weights == 0 ? NAN
                                    : Wide::scaled(false, weighted_targets, 0) /
                                          Wide::scaled(false, weights, 0) * step;
    found.numbers.push_back(least + above);
    found.misses.push_back(to_wide(targets[row] - least_) - above);
  }
  return found;
}

Suggestions Suggester::finish(Says says) const {
  if (by_rank_.empty()) return {};
  const EqualRows equal = equal_rows(games_.row_keys().kinds, {});
  pool_equal_rows(equal, says.tallies, &Says::Tally::all);
  pool_equal_rows(equal, says.tallies, &Says::Tally::own);
  pool_equal_rows(equal, says.means, &Says::Mean::weights);
  pool_equal_rows(equal, says.means, &Says::Mean::weighted_targets);
  return targets_.empty() ? of_classes(says.tallies) : of_numbers(says.means);
}

}  // namespace shapcert::valuation
