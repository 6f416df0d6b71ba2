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
  std::size_t classes = 0;  ///< 0 leaves them to be drawn.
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
  const bool has_free_k;  ///< The game has a K, and no option fixes it.
  Case test;
  std::size_t places;  ///< How many rows are drawn. The others are copies of them.

 private:
  std::mt19937_64 random_;
};

Point usual_row(Draft& draft, std::size_t row);
Point usual_query(Draft& draft);
Point query_at_origin(Draft& draft);

/// The steps in which a tag's cases can differ from the usual ones.
struct Drawing {
  bool (*has_two_classes)(const Draft&) = [](const Draft&) { return false; };
  std::size_t (*places)(const Draft&) = [](const Draft& draft) { return draft.size.n; };
  Point (*row)(Draft&, std::size_t row) = usual_row;
  Point (*query)(Draft&) = usual_query;
  Ties ties = Ties::none;
  double radius_unit = 0x1p-6;
  /// Runs once all places are drawn, and may move them. If it says no, they are drawn again.
  bool (*accept_places)(Case&) = [](Case&) { return true; };
  /// `special` is the first query's class in even repeats, and another in odd ones.
  long (*label)(Draft&, long drawn, long special) = [](Draft&, long drawn, long) { return drawn; };
  double (*target_unit)(const Draft&) = [](const Draft&) { return 0.25; };
  bool has_equal_targets = false;
  /// Under the `given` kernel.
  long (*weight)(Draft&) = [](Draft& draft) { return draft.between(1, 7); };
  /// May change labels and weights.
  void (*finish)(Draft&) = [](Draft&) {};
  /// Otherwise given weights are then dealt out again, the heaviest to the nearest row.
  bool lets_weights_rise = false;
  /// If set, it turns a copy of the case into the request that is sent before it.
  void (*make_earlier)(const Draft&, Case&) = nullptr;
};

/// A clear-cut case, which depends only on its arguments.
Case draw_case(const Settings& settings, const Recipe& recipe, std::uint32_t stream,
               const Drawing& drawing);
/// Keeps the points, the radius and the classes of `places`, and draws the rest of the game.
Case draw_game_on(Case places, const Settings& settings, const Recipe& recipe,
                  std::uint32_t stream);

}  // namespace shapcert::audit
