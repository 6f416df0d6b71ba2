#include <algorithm>
#include <cmath>

#include "algorithms/sampling/draws.hpp"
#include "base/cancellation.hpp"
#include "base/pick.hpp"

namespace shapcert::algorithms {
namespace {

/// The weight of a draw is 2 U times 2 V, over their number.
constexpr double most_tilt = 4;

/// One draw serves every point. Each group is in with the chance p, and each point with the chance
/// q. A point meets the other groups that are in, and the points of its own that are.
class ProviderDraws {
 public:
  ProviderDraws(const DoubleGame& game, Random& random)
      : k_(game.k), random_(random), group_of_(game.groups.size()), place_of_(game.groups.size()) {
    for (auto& members : games::group_members(game.groups)) {
      const std::size_t first_place = by_group_.size();
      for (const auto member : members) {
        group_of_[member] = groups_.size();
        place_of_[member] = by_group_.size();
        by_group_.push_back(member);
      }
      groups_.push_back({std::move(members), first_place});
    }
  }

  /// The points in the order of the tally's places, in which each group is one run.
  [[nodiscard]] const std::vector<std::size_t>& by_group() const { return by_group_; }

  void add_one(double p, double q, double weight, MarginalTally& tally) {
    draw(p, q);
    for (const auto g : met_) {
      const auto& members = groups_[g].members;
      const std::size_t start = groups_[g].first_place;
      find_window(g, SIZE_MAX);
      const std::size_t horizon = window_.size() == k_ ? window_.back() : SIZE_MAX;
      const std::size_t nearer =
          std::lower_bound(members.begin(), members.end(), horizon) - members.begin();
      if (nearer > 0) add_for(start, start + nearer, weight, tally);
      for (const auto member : groups_[g].own) {
        if (member > horizon) break;
        find_window(g, member);
        add_for(place_of_[member], place_of_[member] + 1, weight, tally);
      }
      groups_[g].seen = 0;
    }
  }

 private:
  struct Group {
    std::vector<std::size_t> members;
    std::size_t first_place;
    std::size_t seen = 0;  // The rest means something only after the first.
    bool is_in = false;
    std::vector<std::size_t> own = {};  // Its first K + 1 points that are in.
  };

  /// Draws only as far as some window reaches.
  void draw(double p, double q) {
    brought_.clear();
    met_.clear();
    std::size_t most_of_one = 0;
    std::size_t next_check = groups_.size();
    for (std::size_t r = 0; r < group_of_.size() && brought_.size() < k_ + most_of_one; ++r) {
      if (r == next_check) {
        if (all_settled()) return;
        next_check += groups_.size();
      }
      Group& group = groups_[group_of_[r]];
      if (group.seen++ == 0) {
        met_.push_back(group_of_[r]);
        group.is_in = random_.uniform() < p;
        group.own.clear();
      }
      if (group.own.size() <= k_ && random_.uniform() < q) group.own.push_back(r);
      if (group.is_in && group.seen <= k_) {
        brought_.push_back(r);
        most_of_one = std::max(most_of_one, group.seen);
      }
    }
  }

  [[nodiscard]] bool all_settled() const {
    return std::all_of(groups_.begin(), groups_.end(), [&](const Group& group) {
      if (group.seen == 0) return brought_.size() >= k_;
      const std::size_t by_itself = group.is_in ? std::min(group.seen, k_) : 0;
      return brought_.size() - by_itself + group.own.size() > k_;
    });
  }

  /// Of the coalition that a point of this group meets.
  void find_window(std::size_t group, std::size_t left_out) {
    const auto& own = groups_[group].own;
    window_.clear();
    auto other = brought_.begin();
    auto fellow = own.begin();
    while (window_.size() < k_ && (other != brought_.end() || fellow != own.end())) {
      const bool is_fellow = other == brought_.end() || (fellow != own.end() && *fellow < *other);
      const std::size_t r = is_fellow ? *fellow++ : *other++;
      if (is_fellow ? r != left_out : group_of_[r] != group) window_.push_back(r);
    }
  }

  void add_for(std::size_t first, std::size_t last, double weight, MarginalTally& tally) {
    places_.clear();
    for (const auto r : window_) places_.push_back(place_of_[r]);
    const auto displaced =
        places_.size() == k_ ? std::optional<std::size_t>(places_.back()) : std::nullopt;
    if (displaced) places_.pop_back();
    tally.add({places_, displaced, first, last, weight, true});
  }

  std::size_t k_;
  Random& random_;
  std::vector<std::size_t> group_of_;
  std::vector<std::uint32_t> place_of_;
  std::vector<std::size_t> by_group_;
  std::vector<Group> groups_;
  std::vector<std::size_t> met_;
  std::vector<std::size_t> brought_;  // The first K points of each group that is in.
  std::vector<std::size_t> window_;
  std::vector<std::uint32_t> places_;
};

DoubleGame reordered(DoubleGame game, const std::vector<std::size_t>& order) {
  game.weights = pick(game.weights, order);
  game.residuals = pick(game.residuals, order);
  game.labels = pick(game.labels, order);
  game.weight_kinds = pick(game.weight_kinds, order);
  return game;
}

}  // namespace

void draw_providers(const DoubleGame& game, double heaviest, Random& random, MarginalTally& tally) {
  ProviderDraws draws(game, random);
  const DoubleGame by_group = reordered(game, draws.by_group());
  MarginalTally by_place(by_group, tally.unit);
  tally.terms = std::ceil(most_tilt / heaviest);
  tally.mass = most_tilt;
  tally.has_draws = true;
  for (auto t = static_cast<std::size_t>(tally.terms); t-- > 0;) {
    stop_if_cancelled();
    // p and q should be uniform. Squares draw more of the small coalitions, whose marginals are
    // large.
    const double u = (static_cast<double>(t) + random.uniform()) / tally.terms;
    const double v = random.uniform();
    draws.add_one(u * u, v * v, most_tilt * u * v / tally.terms, by_place);
  }
  for (std::size_t place = 0; place < game.weights.size(); ++place) {
    const std::size_t point = draws.by_group()[place];
    tally.sums[point] = by_place.sums[place];
    tally.squares[point] = by_place.squares[place];
    tally.doubts[point] = by_place.doubts[place];
  }
}

double draw_providers_steps(std::size_t n, std::size_t k, double heaviest) {
  const auto points = static_cast<double>(n);
  const double reach = std::min(points, 2 * std::sqrt(static_cast<double>(k) * points));
  return (200 + reach * static_cast<double>(20 + 2 * k)) * most_tilt / heaviest;
}

}  // namespace shapcert::algorithms
