#include "valuation/queries/close_votes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "valuation/queries/true_weights.hpp"

namespace shapcert::valuation {
namespace {

using games::Game;
using tables::Players;

/// Rows that are known to weigh the same. Those of both classes cancel, exactly.
struct Level {
  std::size_t rank;
  double weight;
  long own = 0;
  long rival = 0;
};

/// What is left of a window after that: levels by their first ranks, each with its net count.
using Vote = std::vector<std::pair<std::size_t, long>>;

bool starts_level(const Players& players, std::size_t rank) {
  const auto& weights = players.weights;
  if (rank == weights.infinite) return true;
  return players.tied[rank] == 0 && rank >= weights.capped &&
         rank + weights.floored <= players.rows.size();
}

/// Finds the votes whose lead is within the weights' error of 0, heaviest level first.
class VoteSearch {
 public:
  VoteSearch(const Players& players, const Game& game, Windows windows, double most_steps,
             const Presence& present)
      : players_(players),
        game_(game),
        present_(present),
        windows_(windows),
        k_(static_cast<long>(std::min(game.k, game.size()))),
        steps_left_(most_steps),
        doubt_(2 * players.weights.error +
               static_cast<double>(2 * k_ + 8) * algorithms::unit_roundoff) {}

  /// Stops, with false, once `accept` refuses one.
  bool all_close_votes(const std::function<bool(const Vote&)>& accept) {
    accept_ = accept;
    std::set<games::Label> rivals(game_.labels.begin(), game_.labels.end());
    rivals.erase(game_.query_label);
    return std::all_of(rivals.begin(), rivals.end(), [&](games::Label rival) {
      if (windows_ == Windows::largest) return check_largest(rival);
      list_levels(rival);
      return extend(levels_.begin(), k_, 0, 0);
    });
  }

 private:
  using Place = std::vector<Level>::const_iterator;

  void list_levels(games::Label rival) {
    levels_.clear();
    for (std::size_t rank = players_.weights.infinite; rank < game_.size(); ++rank) {
      if (starts_level(players_, rank)) levels_.push_back({rank, players_.weights.by_rank[rank]});
      if (!present_(rank)) continue;
      levels_.back().own += game_.agrees(rank) ? 1 : 0;
      levels_.back().rival += game_.labels[rank] == rival ? 1 : 0;
    }
    std::erase_if(levels_, [](const Level& level) { return level.own + level.rival == 0; });
    std::stable_sort(levels_.begin(), levels_.end(),
                     [](const Level& a, const Level& b) { return a.weight > b.weight; });
  }

  void spend(double steps) {
    stop_if_cancelled();
    if ((steps_left_ -= steps) >= 0) return;
    throw LimitError("checking that no vote is too close to call is past the limit of " +
                     mention("max-steps"));
  }

  bool is_clear_or_accepted(double lead, double mass) {
    spend(5);
    if (vote_.empty() || std::abs(lead) > doubt_ * mass) return true;
    spend(2000);
    return accept_(vote_);
  }

  /// The seats of the largest windows, each as its level and its side: 1, -1 or 0.
  struct Seats {
    Vote taken;  ///< In the window of all rows, whatever the order of ties.
    Level open;  ///< The tied rows, or the one row, from which the other seats are filled.
  };

  [[nodiscard]] Seats largest_seats(games::Label rival) const {
    const bool seats_all = games::traits_of(game_.kind).window_decides;
    Vote seats;
    std::size_t level = 0;
    std::size_t first_open = 0;
    for (std::size_t rank = 0; rank < game_.size(); ++rank) {
      if (games::level_of(players_.ties, rank).first == rank) {
        if (std::ssize(seats) > k_) break;
        first_open = seats.size();
      }
      const long side = game_.agrees(rank) ? 1 : game_.labels[rank] == rival ? -1 : 0;
      const bool is_finite = rank >= players_.weights.infinite;
      if (is_finite && starts_level(players_, rank)) level = rank;
      if ((side != 0 || seats_all) && present_(rank))
        seats.emplace_back(level, is_finite ? side : 0);
    }
    Level open{level, players_.weights.by_rank[level]};
    for (const bool overflows = std::ssize(seats) > k_; overflows && seats.size() > first_open;
         seats.pop_back()) {
      open.own += seats.back().second > 0 ? 1 : 0;
      open.rival += seats.back().second < 0 ? 1 : 0;
    }
    return {std::move(seats), open};
  }

  bool check_largest(games::Label rival) {
    const auto [taken, open] = largest_seats(rival);
    const long room = k_ + 1 - std::ssize(taken);
    // None is absent in the last turn.
    for (std::size_t absent = 0; absent <= taken.size(); ++absent) {
      for (long net = -std::min(room, open.rival); net <= std::min(room, open.own); ++net) {
        vote_.clear();
        for (std::size_t seat = 0; seat <= taken.size(); ++seat) {
          const auto [level, side] = seat < taken.size() ? taken[seat] : std::pair(open.rank, net);
          if (seat == absent && seat < taken.size()) continue;
          if (vote_.empty() || vote_.back().first != level) vote_.emplace_back(level, 0);
          vote_.back().second += side;
        }
        std::erase_if(vote_, [](const auto& level) { return level.second == 0; });
        double lead = 0;
        double mass = 0;
        for (const auto& [rank, count] : vote_) {
          const double added = static_cast<double>(count) * players_.weights.by_rank[rank];
          lead += added;
          mass += std::abs(added);
        }
        if (!is_clear_or_accepted(lead, mass)) return false;
      }
    }
    return true;
  }

  bool extend(Place level, long seats, double lead, double mass) {
    if (!is_clear_or_accepted(lead, mass)) return false;
    if (seats == 0) return true;
    // To close the gap, what joins must weigh about as much as the lead.
    const double least = std::abs(lead) - 3 * doubt_ * mass;
    const double most = std::abs(lead) + 3 * doubt_ * mass;
    if (seats == 1)
      level = std::partition_point(level, levels_.cend(),
                                   [&](const Level& next) { return next.weight > most; });
    for (; level != levels_.end() && level->weight * static_cast<double>(seats) >= least; ++level) {
      for (long net = -std::min(seats, level->rival); net <= std::min(seats, level->own); ++net) {
        if (net == 0) continue;
        const double added = static_cast<double>(net) * level->weight;
        vote_.emplace_back(level->rank, net);
        const bool accepted =
            extend(level + 1, seats - std::abs(net), lead + added, mass + std::abs(added));
        vote_.pop_back();
        if (!accepted) return false;
      }
    }
    return true;
  }

  const Players& players_;
  const Game& game_;
  const Presence& present_;
  Windows windows_;
  long k_;
  double steps_left_;
  double doubt_;
  std::function<bool(const Vote&)> accept_;
  std::vector<Level> levels_;
  Vote vote_;
};

/// Weights in a rational ratio get that ratio exactly, so a tie among them stays one.
bool decide_with(std::size_t bits, Players& players, TrueWeights& truth, VoteSearch& search) {
  Values& weights = players.weights.precise;
  std::map<std::size_t, std::size_t> family_of;
  std::vector<std::size_t> families;
  const auto join_family = [&](std::size_t rank) {
    for (const auto family : families) {
      const auto ratio = truth.ratio(rank, family);
      if (!ratio) continue;
      const Rational weight = *ratio * weights[family];
      do weights[rank] = weight;
      while (++rank < weights.size() && !starts_level(players, rank));
      return family;
    }
    return families.emplace_back(rank);
  };
  return search.all_close_votes([&](const Vote& vote) {
    std::map<std::size_t, Rational> leads;
    Rational lead;
    Rational mass;
    for (const auto& [rank, net] : vote) {
      if (!family_of.contains(rank)) family_of[rank] = join_family(rank);
      leads[family_of[rank]] += net * weights[rank];
      lead += net * weights[rank];
      mass += std::abs(net) * weights[rank];
    }
    return abs(lead) > mass >> (bits - 1) ||
           std::all_of(leads.begin(), leads.end(),
                       [](const auto& part) { return part.second == 0; });
  });
}

/// Rows of infinite weight leave the others no say, even in a tie. So the tie rule goes into their
/// weights, by more than all the others weigh and by less than one of them.
void break_infinite_ties(Players& players, const Game& game) {
  auto& weights = players.weights;
  for (std::size_t rank = 0; rank < weights.infinite; ++rank) {
    if (game.agrees(rank)) continue;
    const bool wins_ties =
        game.has_tie() ? game.tie == games::Tie::lose : game.labels[rank] < game.query_label;
    const double factor = wins_ties ? 1 + 0x1p-24 : 1 - 0x1p-24;
    weights.by_rank[rank] *= factor;
    if (!weights.precise.empty()) weights.precise[rank] *= factor;
  }
}

}  // namespace

void mark_equal_weights(const Players& players, algorithms::DoubleGame& game) {
  game.weight_kinds.assign(game.weights.size(), 0);
  for (std::uint32_t rank = players.weights.infinite; rank < game.weights.size(); ++rank) {
    const bool starts = starts_level(players, rank);
    game.weight_kinds[rank] = starts ? rank : game.weight_kinds[rank - 1];
    if (!starts) game.weights[rank] = game.weights[rank - 1];
  }
}

bool settle_votes(Players& players, const tables::Kernel& kernel, const Game& game, Windows windows,
                  double most_steps, const Presence& present) {
  const auto search = [&] { return VoteSearch(players, game, windows, most_steps, present); };
  const bool clear = search().all_close_votes([](const Vote&) { return false; });
  if (!clear) {
    TrueWeights truth(players, kernel);
    for (std::size_t bits = 100;; bits *= 4) {
      truth.replace(bits);
      VoteSearch again = search();
      if (decide_with(bits, players, truth, again)) break;
      if (bits < 6400) continue;
      const bool is_gaussian = kernel.name == tables::Kernel::Name::gaussian;
      throw LimitError(fmt::format(
          "a vote is too close to call at the limit of 6,400 bits; {}",
          is_gaussian ? "give the features fewer digits, or lower " + mention("bandwidth")
                      : "change " + mention("offset") + " a little"));
    }
  }
  break_infinite_ties(players, game);
  return !clear || players.weights.infinite > 0;
}

}  // namespace shapcert::valuation
