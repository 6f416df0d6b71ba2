#include "properties/checker/shrink.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace shapcert::checker {
namespace {

/// What an attempt on this case costs, of the shrinker's fixed effort.
template <class Case>
long price_of(const Case& /*input*/) {
  return 1;
}

/// Engines slow down with the number of points, and with the length of the weights.
long price_of(const GameCase& game) {
  std::size_t longest = 0;
  for (const auto& weight : game.weights) {
    longest = std::max(longest, bit_length(weight.get_num() * weight.get_den()));
  }
  return static_cast<long>(1 + game.size() * game.size() / 50 + longest * longest / 256);
}

/// Tries edits on one input, and keeps those after which it still fails.
template <class Case>
class Shrinker {
 public:
  Shrinker(Case start, const std::function<bool(const Input&)>& fails)
      : best(std::move(start)), fails_(fails) {}

  /// Whether anything was kept since the last call.
  bool progressed() { return std::exchange(progressed_, false); }

  bool attempt(const std::function<void(Case&)>& edit) {
    if (effort_ < 0) return false;
    Case candidate = best;
    edit(candidate);
    if (candidate == best) return false;
    if (!fails_(candidate)) {
      effort_ -= price_of(best);
      return false;
    }
    best = std::move(candidate);
    return progressed_ = true;
  }

  /// Tries 0, 1, the nearest integer, its root and its half for one number, where those are
  /// simpler.
  void simplify(const std::function<Rational&(Case&)>& number) {
    const auto height = [](const Rational& x) -> Integer { return abs(x.get_num()) + x.get_den(); };
    const Rational x = number(best);
    const Integer whole = round_nearest(x);
    const Integer root = sgn(x) * sqrt(abs(whole));
    for (const Rational& simpler :
         Values{0, 1, -1, 2, whole, root, Integer(whole / 2), whole - sgn(x)}) {
      if (height(simpler) < height(x) && attempt([&](Case& c) { number(c) = simpler; })) return;
    }
  }

  template <class Whole>
  void lower(const std::function<Whole&(Case&)>& number) {
    const Whole x = number(best);
    for (const Whole& less : {Whole(0), Whole(1), Whole(x / 2), Whole(x - 1), Whole(x - 2)}) {
      if (x > 0 && less >= 0 && less < x && attempt([&](Case& c) { number(c) = less; })) return;
    }
  }

  template <class Item>
  void drop_each(const std::function<std::vector<Item>&(Case&)>& list) {
    for (std::size_t j = list(best).size(); j-- > 0;) {
      attempt([&](Case& c) { list(c).erase(list(c).begin() + j); });
    }
  }

  Case best;

 private:
  const std::function<bool(const Input&)>& fails_;
  long effort_ = 20'000;
  bool progressed_ = true;
};

void drop_points(Shrinker<GameCase>& s) {
  for (std::size_t length = s.best.size() / 2; length > 0; length /= 2) {
    for (std::size_t first = 0; first + length <= s.best.size() && length < s.best.size();) {
      const bool kept = s.attempt([&](GameCase& game) {
        std::vector<std::size_t> points(game.size());
        std::iota(points.begin(), points.end(), 0);
        const auto from = points.begin() + static_cast<long>(first);
        points.erase(from, from + static_cast<long>(length));
        static_cast<games::Game&>(game) = games::select_points(game, points);
      });
      if (!kept) first += length;
    }
  }
}

void shrink_once(Shrinker<GameCase>& s) {
  using G = GameCase;
  s.lower<std::size_t>([](G & g) -> auto& { return g.k; });
  drop_points(s);
  s.attempt([](G& g) { g.default_distribution.clear(); });
  if (s.best.has_classes()) s.lower<std::size_t>([](G & g) -> auto& { return g.classes; });
  s.lower<games::Label>([](G & g) -> auto& { return g.query_label; });
  s.simplify([](G & g) -> auto& { return g.query_target; });
  s.simplify([](G & g) -> auto& { return g.default_target; });
  if (s.best.has_payoffs() && s.best.table.empty()) {
    s.simplify([](G & g) -> auto& { return g.payoffs.correct; });
    s.simplify([](G & g) -> auto& { return g.payoffs.wrong; });
    s.simplify([](G & g) -> auto& { return g.payoffs.none; });
  }
  for (std::size_t r = 0; r < s.best.size(); ++r) {
    if (!s.best.weights.empty()) s.simplify([r](G & g) -> auto& { return g.weights[r]; });
    if (!s.best.targets.empty()) s.simplify([r](G & g) -> auto& { return g.targets[r]; });
    if (!s.best.labels.empty()) s.lower<games::Label>([r](G & g) -> auto& { return g.labels[r]; });
    if (!s.best.groups.empty()) s.lower<long>([r](G & g) -> auto& { return g.groups[r]; });
  }
}

void shrink_once(Shrinker<Nothing>& /*s*/) {}

void shrink_once(Shrinker<Size>& s) {
  s.lower<std::size_t>([](Size & size) -> auto& { return size.k; });
  s.lower<std::size_t>([](Size & size) -> auto& { return size.n; });
}

void shrink_once(Shrinker<SubsetSum>& s) {
  s.drop_each<Integer>([](SubsetSum & p) -> auto& { return p.items; });
  s.lower<Integer>([](SubsetSum & p) -> auto& { return p.target; });
  for (std::size_t j = 0; j < s.best.items.size(); ++j) {
    s.lower<Integer>([j](SubsetSum & p) -> auto& { return p.items[j]; });
  }
}

void shrink_once(Shrinker<Formula>& s) {
  s.drop_each<gadgets::Clause>([](Formula & f) -> auto& { return f.clauses; });
  s.lower<std::size_t>([](Formula & f) -> auto& { return f.variables; });
  for (std::size_t j = 0; j < s.best.clauses.size(); ++j) {
    s.drop_each<int>([j](Formula & f) -> auto& { return f.clauses[j]; });
  }
}

void shrink_once(Shrinker<Dummies>& s) {
  s.drop_each<std::size_t>([](Dummies & counts) -> auto& { return counts; });
  for (std::size_t j = 0; j < s.best.size(); ++j) {
    s.lower<std::size_t>([j](Dummies & counts) -> auto& { return counts[j]; });
  }
}

}  // namespace

Input shrink(Input input, const std::function<bool(const Input&)>& fails) {
  return std::visit(
      [&](auto& start) -> Input {
        Shrinker shrinker(std::move(start), fails);
        while (shrinker.progressed()) shrink_once(shrinker);
        return std::move(shrinker.best);
      },
      input);
}

}  // namespace shapcert::checker
