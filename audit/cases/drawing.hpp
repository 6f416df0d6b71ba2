#pragma once

#include <cstdint>
#include <random>

#include "audit/settings.hpp"

namespace shapcert::audit {

struct Size {
  std::size_t n;
  std::size_t k;
  std::size_t queries = 1;
  std::size_t dimensions = 1;
};

struct Recipe {
  std::string_view tag;
  Size size;
  Kernel kernel;
  std::size_t repeat;  ///< Takes a tag's variants in turn, so that no seed misses one.
};

/// A case while it is drawn.
class Draft {
 public:
  Draft(const Settings& settings, const Recipe& recipe, std::uint32_t stream);

  /// The standard fixes the generator's output but not that of its distributions, so none is used.
  long between(long least, long most) {
    return least + static_cast<long>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }
  long class_other_than(long label) {
    const auto classes = static_cast<long>(test.rules.classes);
    return (label + between(1, classes - 1)) % classes;
  }

  const GameTraits game;
  const Size size;
  const std::size_t repeat;
  Case test;

 private:
  std::mt19937_64 random_;
};

Point usual_row(Draft& draft, std::size_t row);
Point usual_query(Draft& draft);

/// The steps in which a tag's cases can differ from the usual ones.
struct Drawing {
  bool (*has_two_classes)(const Draft&) = [](const Draft&) { return false; };
  Point (*row)(Draft&, std::size_t row) = usual_row;
  Point (*query)(Draft&) = usual_query;
  bool has_tied_distances = false;
  /// Runs once all places are drawn, and may move them. If it says no, they are drawn again.
  bool (*accept_places)(Case&) = [](Case&) { return true; };
  /// `special` is the first query's class in even repeats, and another in odd ones.
  long (*label)(Draft&, long drawn, long special) = [](Draft&, long drawn, long) { return drawn; };
  double (*target_unit)(const Draft&) = [](const Draft&) { return 0.25; };
  bool has_equal_targets = false;
  /// Under the `given` kernel.
  long (*weight)(Draft&) = [](Draft& draft) { return draft.between(1, 7); };
  /// Runs last, and may change labels and weights.
  void (*finish)(Draft&) = [](Draft&) {};
};

/// A clear-cut case, which depends only on its arguments.
Case draw_case(const Settings& settings, const Recipe& recipe, std::uint32_t stream,
               const Drawing& drawing);
/// Keeps the points, the radius and the classes of `places`, and draws the rest of the game.
Case draw_game_on(Case places, const Settings& settings, const Recipe& recipe,
                  std::uint32_t stream);

}  // namespace shapcert::audit
