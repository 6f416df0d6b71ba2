#pragma once

#include "gadgets/subset_sum.hpp"
#include "games/game.hpp"

/// The family G(a, T; m, v) of Lyu (arXiv:2607.11956), appendix C-B.
namespace shapcert::gadgets {

/// The items come first, then the dummies, and the special point is the farthest.
struct Gadget {
  std::vector<Integer> items;
  std::size_t dummies = 0;
  Integer dummy_weight;
  Integer special_weight;
  std::size_t k = 0;

  /// N'
  [[nodiscard]] std::size_t points() const { return items.size() + dummies + 1; }
  [[nodiscard]] games::Game game() const;
};

/// With Q = A + T + 1 and K = N'.
Gadget make_gadget(const SubsetSum& problem, std::size_t dummies, Integer special_weight);

/// The sum in Lemmas 14 and 20: the special point's value is -v^2/N'! times the sum over these
/// terms of coefficient / (v + W)^2. One W may come in several terms.
class GadgetTerms {
 public:
  /// Throws LimitError when the items have too many different sums.
  explicit GadgetTerms(const Gadget& gadget);

  [[nodiscard]] double count() const;
  using Visit = std::function<void(const Integer& coefficient, const Integer& window_weight)>;
  /// `window_weight` is v + W.
  void for_each(const Visit& visit) const;

  /// How many subsets have one weight and size.
  struct Cell {
    Integer weight;
    std::size_t size;
    Integer count;
  };

 private:
  std::size_t points_;
  std::size_t k_;
  Integer special_weight_;
  // The other points in two parts, each sorted by weight: a subset is a pair of cells.
  std::vector<Cell> first_;
  std::vector<Cell> second_;
};

/// The special point's Shapley value, by (63), or by (75) when K < N'.
Rational special_value(const Gadget& gadget);

}  // namespace shapcert::gadgets
