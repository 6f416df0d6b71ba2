#include "valuation/ties/equal_rows.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "games/levels.hpp"

namespace shapcert::valuation {
namespace {

/// By provider, a number that only providers with the same rows share.
std::vector<std::size_t> provider_kinds(std::span<const std::uint32_t> kinds,
                                        std::span<const long> groups) {
  std::vector<std::vector<std::uint32_t>> held(*std::max_element(groups.begin(), groups.end()) + 1);
  for (std::size_t row = 0; row < kinds.size(); ++row) held[groups[row]].push_back(kinds[row]);
  std::map<std::vector<std::uint32_t>, std::size_t> known;
  std::vector<std::size_t> numbers;
  for (auto& rows : held) {
    std::sort(rows.begin(), rows.end());
    numbers.push_back(known.try_emplace(std::move(rows), known.size()).first->second);
  }
  return numbers;
}

void give_narrow_mean(const std::vector<std::uint32_t>& rows, std::vector<Totals::Narrow>& totals) {
  Totals::Narrow sum;
  for (const auto row : rows) {
    sum.value += totals[row].value;
    sum.error += totals[row].error;
  }
  const auto count = static_cast<__int128_t>(rows.size());
  // Each of the two truncations loses less than a unit.
  for (const auto row : rows) totals[row] = {sum.value / count, sum.error / count + 2};
}

}  // namespace

EqualRows equal_rows(std::span<const std::uint32_t> kinds, std::span<const long> groups) {
  if (kinds.empty()) return {};
  const auto providers =
      groups.empty() ? std::vector<std::size_t>() : provider_kinds(kinds, groups);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> rows;
  rows.reserve(kinds.size());
  for (std::uint32_t row = 0; row < kinds.size(); ++row)
    rows.emplace_back(
        std::uint64_t{kinds[row]} << 32U | (groups.empty() ? 0 : providers[groups[row]]), row);
  std::sort(rows.begin(), rows.end());
  EqualRows sets;
  const auto is_like_last = [&](std::size_t at) { return rows[at].first == rows[at - 1].first; };
  for (const games::Level run : games::tied_levels(rows.size(), is_like_last)) {
    auto& set = sets.emplace_back();
    for (std::size_t at = run.first; at < run.end(); ++at) set.push_back(rows[at].second);
  }
  return sets;
}

EqualRows of_equal_weight(EqualRows sets, const Values& query_weights) {
  if (query_weights.empty()) return sets;
  EqualRows parted;
  for (const auto& rows : sets) {
    std::map<Rational, std::vector<std::uint32_t>> by_weight;
    for (const auto row : rows) by_weight[query_weights[row]].push_back(row);
    for (auto& entry : by_weight) {
      if (entry.second.size() > 1) parted.push_back(std::move(entry.second));
    }
  }
  return parted;
}

void give_means(const EqualRows& sets, Totals& totals) {
  if (totals.arithmetic.width == Arithmetic::Width::narrow) {
    for (const auto& rows : sets) give_narrow_mean(rows, totals.narrow);
  }
  give_means(sets, totals.values);
  give_means(sets, totals.errors);
  for (auto& entry : totals.spread.by_query) give_means(sets, entry.second);
}

}  // namespace shapcert::valuation
