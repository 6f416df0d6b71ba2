#include "gadgets/family.hpp"

#include <algorithm>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::gadgets {
namespace {

using Cell = GadgetTerms::Cell;
using Cells = std::vector<Cell>;

constexpr std::size_t most_table_bytes = std::size_t{32} << 20U;

bool is_full(const Cells& cells) {
  return cells.size() * (112 + bit_length(cells.back().weight) / 8) > most_table_bytes;
}

void add_weight(Cells& cells, const Integer& weight) {
  stop_if_cancelled();
  Cells with = cells;
  for (Cell& cell : with) {
    cell.weight += weight;
    ++cell.size;
  }
  Cells merged;
  merged.reserve(2 * cells.size());
  const auto order = [](const Cell& a, const Cell& b) {
    return a.weight != b.weight ? a.weight < b.weight : a.size < b.size;
  };
  std::merge(std::move_iterator(cells.begin()), std::move_iterator(cells.end()),
             std::move_iterator(with.begin()), std::move_iterator(with.end()),
             std::back_inserter(merged), order);
  cells.clear();
  for (Cell& cell : merged) {
    if (!cells.empty() && !order(cells.back(), cell)) {
      cells.back().count += cell.count;
    } else {
      cells.push_back(std::move(cell));
    }
  }
}

/// Calls `visit` with the range of cells of each weight.
template <class Visit>
void for_each_weight(const Cells& cells, const Visit& visit) {
  for (auto begin = cells.begin(); begin != cells.end();) {
    const auto end = std::find_if(begin, cells.end(),
                                  [&](const Cell& cell) { return cell.weight != begin->weight; });
    visit(begin, end);
    begin = end;
  }
}

double distinct_weights(const Cells& cells) {
  double count = 0;
  for_each_weight(cells, [&](auto, auto) { ++count; });
  return count;
}

}  // namespace

games::Game Gadget::game() const {
  Values weights(items.begin(), items.end());
  weights.insert(weights.end(), dummies, dummy_weight);
  weights.emplace_back(special_weight);
  Values targets(points());
  targets.back() = 1;
  return games::regression(std::move(weights), std::move(targets), k);
}

Gadget make_gadget(const SubsetSum& problem, std::size_t dummies, Integer special_weight) {
  return {problem.items, dummies, problem.total() + problem.target + 1, std::move(special_weight),
          problem.items.size() + dummies + 1};
}

GadgetTerms::GadgetTerms(const Gadget& gadget)
    : points_(gadget.points()),
      k_(gadget.k),
      special_weight_(gadget.special_weight),
      first_{{0, 0, 1}} {
  const auto dummies = static_cast<long>(gadget.dummies);
  for (long d = 0; d <= dummies; ++d) {
    second_.push_back({d * gadget.dummy_weight, static_cast<std::size_t>(d), binomial(dummies, d)});
  }
  for (const auto& item : gadget.items) {
    Cells& part = is_full(first_) ? second_ : first_;
    if (is_full(part)) {
      throw LimitError(fmt::format(
          "the items' subset sums are past the limit of two tables of {} MiB; use fewer or smaller "
          "items",
          most_table_bytes >> 20U));
    }
    add_weight(part, item);
  }
}

double GadgetTerms::count() const { return distinct_weights(first_) * distinct_weights(second_); }

void GadgetTerms::for_each(const Visit& visit) const {
  // s! (N' - 1 - s)!, and 0 from s = K on, where the special point is outside the window.
  std::vector<Integer> by_size(points_);
  for (std::size_t s = 0; s < std::min(k_, points_); ++s) {
    by_size[s] = factorial(s) * factorial(points_ - 1 - s);
  }
  Integer coefficient;
  Integer weight;
  for_each_weight(second_, [&](auto outer, auto outer_end) {
    const Integer base = special_weight_ + outer->weight;
    std::vector<Integer> by_first_size(first_.back().size + 1);
    for (; outer != outer_end; ++outer) {
      for (std::size_t s = 0; s < by_first_size.size(); ++s) {
        add_product(by_first_size[s], outer->count, by_size[s + outer->size]);
      }
    }
    for_each_weight(first_, [&](auto inner, auto inner_end) {
      stop_if_cancelled();
      weight = base + inner->weight;
      for (coefficient = 0; inner != inner_end; ++inner) {
        add_product(coefficient, inner->count, by_first_size[inner->size]);
      }
      if (coefficient != 0) visit(coefficient, weight);
    });
  });
}

Rational special_value(const Gadget& gadget) {
  FractionSum total;
  GadgetTerms(gadget).for_each([&](const Integer& coefficient, const Integer& weight) {
    total.add(fraction(coefficient, weight * weight));
  });
  const Integer& v = gadget.special_weight;
  return total.total() * fraction(-v * v, factorial(gadget.points()));
}

}  // namespace shapcert::gadgets
