#pragma once

#include <cstdint>
#include <vector>

#include "valuation/queries/query_games.hpp"
#include "valuation/results/suggestions.hpp"
#include "valuation/sums/says.hpp"

namespace shapcert::valuation {

/// From each query's ranking to Says, and from those of all queries to Suggestions. It does nothing
/// unless they are asked for. Thread-safe.
class Suggester {
 public:
  /// The games must outlive it.
  explicit Suggester(const QueryGames& games);

  [[nodiscard]] Says empty() const;
  /// `players` are all that the query has, however far.
  void add(std::size_t query, const Players& players, Says& says) const;
  [[nodiscard]] Suggestions finish(Says says) const;

 private:
  /// Calls `take` with each player's row and say.
  template <class Take>
  void for_each_say(const Players& players, const Take& take) const;
  void prepare_numbers();
  [[nodiscard]] Suggestions of_classes(const std::vector<Says::Tally>& tallies) const;
  [[nodiscard]] Suggestions of_numbers(const std::vector<Says::Mean>& means) const;

  const QueryGames& games_;
  std::vector<double> by_rank_;
  double per_unit_ = 0;                   // Of a say or, for numbers, of its square.
  std::vector<std::size_t> class_sizes_;  // Among the queries.
  // By query, its target as so many steps above the least.
  std::vector<std::uint64_t> targets_;
  Rational least_;
  Rational step_;
};

}  // namespace shapcert::valuation
