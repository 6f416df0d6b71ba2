#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "games/game.hpp"

namespace shapcert::valuation {

/// What some queries say of each training row's target (docs/guide/wrong-labels.md), in whole
/// numbers, so that no order of adding changes them. All is empty unless suggestions were asked
/// for.
///
/// A class has a sum for every row only while some of its queries are still to come. Queries come
/// class by class, so memory does not grow with rows times classes.
struct Says {
  /// Of one row, over the classes that are closed.
  struct Tally {
    std::uint64_t all = 0;
    std::uint64_t own = 0;
    std::uint64_t rival = 0;  ///< The most that another class has.
    games::Label own_class = 0;
    games::Label rival_class = 0;  ///< The first such.

    void meet(games::Label label, std::uint64_t say);
  };
  struct OpenClass {
    std::size_t size;  ///< How many queries the class has,
    std::size_t done;  ///< and how many of them are in the sums.
    std::vector<std::uint64_t> by_row;
  };
  /// Of one row, where the targets are numbers.
  struct Mean {
    __uint128_t weights = 0;
    __uint128_t weighted_targets = 0;
  };

  std::vector<Tally> tallies = {};
  std::map<games::Label, OpenClass> open = {};
  std::vector<Mean> means = {};

  /// Puts an open class into the tallies, if all its queries are done.
  void close_if_whole(games::Label label);
  /// Throws InputError unless `other` has the same parts.
  void merge(Says&& other);
};

}  // namespace shapcert::valuation
