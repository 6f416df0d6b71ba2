#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/owen/providers.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {

/// Owen values of a window game whose empty window is worth 0 (docs/theory/engines.md). It only
/// adds and multiplies, but for the last step, so it serves integers and doubles alike.
///
/// A `Cell` sums over subsets of one size, and a `Form` is linear on such cells. Both start as 0.
/// `Cells` has those types, `Scalar` and `Number`, and
///   one(), point(r)               the cell of the empty set, and of one point
///   utility(size)                 the form that adds up the utilities of a cell's subsets
///   add(total, x)                 for cells and for forms
///   add_product(total, a, b)      the unions of the subsets of two cells
///   add_pull(total, form, cell)   the form that reads a cell after its product with `cell`
///   add_scaled(total, scalar, form), read(form, cell) -> Number
///   between(a, b), within(a, b)   Shapley's m(a, b), for groups and for one group's points
template <class Cells>
class OwenPasses {
  using Cell = typename Cells::Cell;
  using Form = typename Cells::Form;
  using Number = typename Cells::Number;

 public:
  /// The first `idle` points have the cell 0, and `cells` is not asked for it.
  OwenPasses(const Providers& providers, const Cells& cells, std::size_t idle = 0)
      : providers_(providers),
        cells_(cells),
        idle_(idle),
        k_(providers.k),
        whole_(providers.events.size()),
        event_at_(providers.group.size()),
        closing_(providers.events.size()),
        closing_later_(providers.events.size()),
        met_(providers.group.size()) {}

  /// Calls `take(point, inside, outside)` for every point. Its value is their difference.
  template <class Take>
  void run(const Take& take) {
    std::vector<std::size_t> stretches;
    for (std::size_t r = 0; r < providers_.group.size(); ++r) {
      const std::size_t event = event_at_[r] = providers_.stretch_begin[r] - 1;
      if (providers_.stretch_begin[r] < providers_.stretch_end[r]) stretches.push_back(r);
      if (providers_.count[r] > k_ || r < idle_) continue;
      whole_[event] = cells_.point(r);
      if (providers_.count[r] == 1) continue;
      whole_[event] = {};
      cells_.add_product(whole_[event], whole_up_to(previous(r)), cells_.point(r));
    }
    Series<Cell> empty_product(k_);
    empty_product.at(0, 0) = cells_.one();
    divide(0, providers_.events.size() + 1, stretches, empty_product);
    for (const auto& members : providers_.members) sweep_group(members, take);
  }

 private:
  /// By how many groups are in, and how many points they have: j <= s < K.
  template <class Item>
  class Series {
   public:
    explicit Series(std::size_t k) : items_(k * (k + 1) / 2) {}
    Item& at(std::size_t j, std::size_t s) { return items_[s * (s + 1) / 2 + j]; }
    [[nodiscard]] const Item& at(std::size_t j, std::size_t s) const {
      return items_[s * (s + 1) / 2 + j];
    }

   private:
    std::vector<Item> items_;
  };
  /// By the size of a subset of the point's own group.
  using Forms = std::vector<Form>;

  /// What some events make of a product of factors, and of one more group's subsets beside it.
  struct Reading {
    Series<Form> of_product;
    Forms of_own;
  };

  /// Only the empty set has no group.
  static std::size_t fewest_groups(std::size_t s) { return s == 0 ? 0 : 1; }

  [[nodiscard]] std::size_t previous(std::size_t r) const {
    return providers_.members[providers_.group[r]][providers_.count[r] - 2];
  }
  [[nodiscard]] const Cell& whole_up_to(std::size_t r) const { return whole_[event_at_[r]]; }

  /// A group of K points or more cannot be in beside another, so its factor is 1. So is that of a
  /// group with an idle point.
  [[nodiscard]] bool has_factor(std::size_t r) const {
    return providers_.count[r] < k_ && providers_.members[providers_.group[r]][0] >= idle_;
  }

  /// By the factor of point r's group: it is out, or in with all its points up to r.
  void multiply(Series<Cell>& product, std::size_t r) const {
    const std::size_t size = providers_.count[r];
    for (std::size_t s = k_; s-- > size;) {
      for (std::size_t j = fewest_groups(s - size); j <= s - size; ++j)
        cells_.add_product(product.at(j + 1, s), product.at(j, s - size), whole_up_to(r));
    }
  }

  void pull_back(Series<Form>& forms, std::size_t r) const {
    const std::size_t size = providers_.count[r];
    for (std::size_t s = 0; s + size < k_; ++s) {
      for (std::size_t j = 0; j <= s; ++j)
        cells_.add_pull(forms.at(j, s), forms.at(j + 1, s + size), whole_up_to(r));
    }
  }

  /// The forms on own subsets of up to `most` points, where they stand beside the product.
  Forms beside(const Series<Form>& forms, const Series<Cell>& product, std::size_t most) const {
    Forms own(std::min(k_, most + 1));
    for (std::size_t t = 0; t < own.size(); ++t) {
      for (std::size_t s = 0; s + t < k_; ++s) {
        for (std::size_t j = fewest_groups(s); j <= s; ++j)
          cells_.add_pull(own[t], forms.at(j, s + t), product.at(j, s));
      }
    }
    return own;
  }

  void add_forms(Forms& total, const Forms& more, std::size_t most) const {
    total.resize(std::min(k_, most + 1));
    for (std::size_t t = 0; t < total.size(); ++t) cells_.add(total[t], more[t]);
  }

  /// The forms on the own subsets, of 1..K points, that end a full window.
  Forms closing_forms(const Series<Cell>& product, std::size_t others) const {
    Forms own(k_ + 1);
    for (std::size_t s = 0; s < k_; ++s) {
      for (std::size_t j = fewest_groups(s); j <= std::min(s, others); ++j) {
        Form pulled{};
        cells_.add_pull(pulled, cells_.utility(k_), product.at(j, s));
        cells_.add_scaled(own[k_ - s], cells_.between(j, others - j), pulled);
      }
    }
    return own;
  }

  /// `product` lacks only the factor of the event's own group, which is in every window that ends
  /// here.
  Series<Form> read_event(std::size_t event, Series<Cell> product) {
    const auto [rank, others] = providers_.events[event];
    closing_[event] = closing_forms(product, others);
    const std::size_t next = event + 1 < providers_.events.size()
                                 ? providers_.events[event + 1].rank
                                 : providers_.group.size();
    if (next > rank + 1) {
      multiply(product, rank);
      closing_later_[event] = closing_forms(product, others);
    }
    Series<Form> forms(k_);
    Form pulled{};
    cells_.add_pull(pulled, cells_.utility(k_), whole_[event]);
    const std::size_t s = k_ - providers_.count[rank];
    for (std::size_t j = 0; j <= s && j < others; ++j)
      cells_.add_scaled(forms.at(j, s), cells_.between(j + 1, others - j - 1), pulled);
    return forms;
  }

  [[nodiscard]] Series<Form> read_short_windows() const {
    const std::size_t others = providers_.members.size() - 1;
    Series<Form> forms(k_);
    for (std::size_t s = 1; s < k_; ++s) {
      for (std::size_t j = 0; j <= std::min(s, others); ++j)
        cells_.add_scaled(forms.at(j, s), cells_.between(j, others - j), cells_.utility(s));
    }
    return forms;
  }

  /// For the events first..last-1. `outer` is the product of the factors that hold throughout a
  /// wider range, and `stretches` are the others that meet this one. A factor is multiplied in
  /// where its stretch first covers a whole range, so none is ever divided out.
  Reading divide(std::size_t first, std::size_t last, const std::vector<std::size_t>& stretches,
                 const Series<Cell>& outer) {
    stop_if_cancelled();
    // These events end no window, and neither do the points up to the next.
    if (last < providers_.events.size() && providers_.events[last].rank < idle_)
      return {Series<Form>(k_), Forms(k_)};
    const std::size_t middle = (first + last) / 2;
    std::vector<std::size_t> covering, left, right;
    for (const auto r : stretches) {
      const std::size_t begin = providers_.stretch_begin[r];
      const std::size_t end = providers_.stretch_end[r];
      if (begin <= first && end >= last) {
        covering.push_back(r);
        continue;
      }
      if (begin < middle) left.push_back(r);
      if (end > middle) right.push_back(r);
    }
    const auto units = std::stable_partition(covering.begin(), covering.end(),
                                             [&](auto r) { return has_factor(r); });
    std::vector<Series<Cell>> products;
    for (auto r = covering.begin(); r != units; ++r) {
      Series<Cell> product = products.empty() ? outer : products.back();
      multiply(product, *r);
      products.push_back(std::move(product));
    }
    Reading reading =
        read_range(first, last, left, right, products.empty() ? outer : products.back());
    for (auto r = units; r != covering.end(); ++r) add_forms(met_[*r], reading.of_own, k_);
    while (!products.empty()) {
      products.pop_back();
      const std::size_t r = covering[products.size()];
      const std::size_t size = providers_.count[r];
      const auto& others = products.empty() ? outer : products.back();
      add_forms(met_[r], beside(reading.of_product, others, size), size);
      pull_back(reading.of_product, r);
    }
    return reading;
  }

  Reading read_range(std::size_t first, std::size_t last, const std::vector<std::size_t>& left,
                     const std::vector<std::size_t>& right, const Series<Cell>& product) {
    if (last == first + 1) {
      auto forms =
          first < providers_.events.size() ? read_event(first, product) : read_short_windows();
      Forms own = beside(forms, product, k_);
      return {std::move(forms), std::move(own)};
    }
    const std::size_t middle = (first + last) / 2;
    Reading reading = divide(first, middle, left, product);
    const Reading more = divide(middle, last, right, product);
    add_forms(reading.of_own, more.of_own, k_);
    for (std::size_t s = 0; s < k_; ++s) {
      for (std::size_t j = 0; j <= s; ++j)
        cells_.add(reading.of_product.at(j, s), more.of_product.at(j, s));
    }
    return reading;
  }

  /// The forward and backward pass of `sweep`, over one group's points.
  template <class Take>
  void sweep_group(const std::vector<std::size_t>& members, const Take& take) {
    const std::size_t idle = std::ranges::lower_bound(members, idle_) - members.begin();
    std::vector<Cell> table((members.size() - idle + 1) * k_);
    // Of the first n points, by size.
    const auto subsets = [&](std::size_t n) { return &table[(n - idle) * k_]; };
    table[0] = cells_.one();
    for (std::size_t n = idle + 1; n <= members.size(); ++n) {
      const Cell point = cells_.point(members[n - 1]);
      for (std::size_t t = 0; t < std::min(k_, n + 1); ++t) {
        subsets(n)[t] = subsets(n - 1)[t];
        if (t > 0) cells_.add_product(subsets(n)[t], subsets(n - 1)[t - 1], point);
      }
    }
    Forms backward(k_ + 1);
    Number outside{};
    for (std::size_t n = members.size(); n > idle; --n) {
      stop_if_cancelled();
      const std::size_t r = members[n - 1];
      const Cell point = cells_.point(r);
      const auto out = [&](std::size_t t) {
        return t < n ? cells_.within(t, n - t - 1) : typename Cells::Scalar{};
      };
      // m(t - 1, n - t) + m(t, n - t - 1)
      const auto both = [&](std::size_t t) { return cells_.within(t - 1, t < n ? n - t - 1 : 0); };
      const Forms met = std::move(met_[r]);
      const Forms& closing = (n <= k_ ? closing_ : closing_later_)[event_at_[r]];
      Number inside{};
      Number outside_gain{};
      for (std::size_t t = 0; t < met.size(); ++t) {
        if (t > 0) cells_.add_scaled(backward[t], both(t), met[t]);
        outside_gain += cells_.read(met[t], subsets(n)[t]) * out(t);
      }
      for (std::size_t t = 1; t <= std::min(k_, n); ++t) {
        Cell with_point{};
        cells_.add_product(with_point, subsets(n - 1)[t - 1], point);
        Form form = backward[t];
        cells_.add_scaled(form, both(t), closing[t]);
        inside += cells_.read(form, with_point);
        outside_gain += cells_.read(closing[t], with_point) * out(t);
        if (t > 1) cells_.add_pull(backward[t - 1], form, point);
      }
      outside += outside_gain;
      take(r, inside, outside);
    }
    for (std::size_t n = idle; n > 0; --n) {
      const Forms& met = met_[members[n - 1]];
      if (!met.empty()) outside += cells_.read(met[0], table[0]) * cells_.within(0, n - 1);
      take(members[n - 1], Number{}, outside);
    }
  }

  const Providers& providers_;
  const Cells& cells_;
  std::size_t idle_;
  std::size_t k_;
  std::vector<Cell> whole_;            // By event: all its group's points so far, together.
  std::vector<std::size_t> event_at_;  // By point: the last event up to it.
  std::vector<Forms> closing_;         // By event.
  std::vector<Forms> closing_later_;   // For the ranks from there to the next event.
  std::vector<Forms> met_;  // By point: the windows that other groups end in its stretch.
};

}  // namespace shapcert::algorithms
