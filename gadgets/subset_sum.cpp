#include "gadgets/subset_sum.hpp"

#include <algorithm>
#include <numeric>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::gadgets {
namespace {

/// Depth-first search that gives up a branch once the target is passed or out of reach.
class SubsetSearch {
 public:
  /// With `merge_equal`, one visit stands for every choice among equal items.
  SubsetSearch(const SubsetSum& problem, bool merge_equal) : taken_(problem.items.size()) {
    const auto& items = problem.items;
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return items[a] > items[b]; });
    Integer left = problem.total();
    for (const auto position : order) {
      if (!merge_equal || runs_.empty() || runs_.back().item != items[position]) {
        runs_.push_back({items[position], left});
      }
      runs_.back().positions.push_back(position);
      left -= items[position];
    }
    missing_ = problem.target;
  }

  template <class Visit>
  void run(const Visit& visit, std::size_t depth = 0) {
    if (missing_ == 0) return visit(*this);
    if (depth == runs_.size() || missing_ > runs_[depth].reach) return;
    stop_if_cancelled();
    const Run& here = runs_[depth];
    run(visit, depth + 1);
    std::size_t count = 0;
    while (count < here.positions.size() && missing_ >= here.item) {
      missing_ -= here.item;
      taken_[here.positions[count++]] = true;
      run(visit, depth + 1);
    }
    while (count > 0) {
      missing_ += here.item;
      taken_[here.positions[--count]] = false;
    }
  }

  [[nodiscard]] const std::vector<bool>& taken() const { return taken_; }

  [[nodiscard]] Integer multiplicity() const {
    Integer ways = 1;
    for (const Run& equal : runs_) {
      const auto& positions = equal.positions;
      if (positions.size() == 1) continue;
      ways *= binomial(static_cast<long>(positions.size()),
                       std::count_if(positions.begin(), positions.end(),
                                     [&](auto position) { return taken_[position]; }));
    }
    return ways;
  }

 private:
  struct Run {
    Integer item;
    Integer reach;  // The sum of this run and all later ones.
    std::vector<std::size_t> positions = {};
  };
  std::vector<Run> runs_;
  std::vector<bool> taken_;
  Integer missing_;
};

}  // namespace

Integer SubsetSum::total() const { return std::accumulate(items.begin(), items.end(), Integer(0)); }

void validate(const SubsetSum& problem) {
  if (problem.items.empty()) throw InputError("items: there must be at least one");
  if (problem.items.size() > most_items) {
    throw LimitError(fmt::format("items: {} are past the limit of {}; use fewer",
                                 problem.items.size(), most_items));
  }
  for (std::size_t j = 0; j < problem.items.size(); ++j) {
    if (problem.items[j] <= 0) {
      throw InputError(fmt::format("item {}: {} must be positive", j + 1, problem.items[j]));
    }
    if (bit_length(problem.items[j]) > most_item_bits) {
      throw LimitError(fmt::format("item {} is past the limit of {} bits; use smaller items", j + 1,
                                   most_item_bits));
    }
  }
  if (problem.target < 0) throw InputError(fmt::format("target: {} is negative", problem.target));
}

SubsetSum with_odd_target(const SubsetSum& problem) {
  SubsetSum shifted{{1}, 2 * problem.target + 1};
  for (const auto& item : problem.items) shifted.items.emplace_back(2 * item);
  return shifted;
}

void for_each_solution(const SubsetSum& problem,
                       const std::function<void(const std::vector<bool>& taken)>& visit) {
  SubsetSearch(problem, false).run([&](const SubsetSearch& found) { visit(found.taken()); });
}

Integer count_solutions(const SubsetSum& problem) {
  Integer count;
  SubsetSearch(problem, true).run([&](const SubsetSearch& found) {
    count += found.multiplicity();
  });
  return count;
}

}  // namespace shapcert::gadgets
