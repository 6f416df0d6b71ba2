#include "algorithms/sampling/utilities.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "algorithms/core/multiples.hpp"

namespace shapcert::algorithms {

double utility_range(const DoubleGame& game) {
  const double reach = game.labels.empty() ? largest_residual(game) : 1 / game.rival_share;
  const double range = to_double(games::traits_of(game.loss).range(reach));
  return std::max({range, std::abs(game.empty_utility), 0x1p-700});
}

void keep_ties(const Values& weights, DoubleGame& game) {
  const auto counts = as_multiples(weights).counts;
  if (bit_length(*std::max_element(counts.begin(), counts.end()) * game.k) < 50) {
    for (std::size_t r = 0; r < counts.size(); ++r) game.weights[r] = counts[r].get_d();
    return;
  }
  std::map<Integer, std::uint32_t> kinds;
  for (const auto& count : counts)
    game.weight_kinds.push_back(kinds.emplace(count, kinds.size()).first->second);
}

JoinedUtilities::JoinedUtilities(const DoubleGame& game)
    : game_(game),
      moments_(game.weights),
      whole_weights_(game.weight_kinds.empty() &&
                     std::all_of(game.weights.begin(), game.weights.end(),
                                 [&](double weight) {
                                   return weight == std::floor(weight) &&
                                          weight * static_cast<double>(game.k) < 0x1p50;
                                 })),
      doubt_(whole_weights_
                 ? 0
                 : 2 * game.weight_error + static_cast<double>(2 * game.k + 16) * unit_roundoff) {
  const bool smooths = games::traits_of(game.loss).is_logarithmic;
  for (std::size_t r = 0; r < game.residuals.size(); ++r) moments_[r] *= game.residuals[r];
  for (std::size_t r = 0; r < game.labels.size(); ++r) {
    const bool agrees = game.labels[r] == game.query_label;
    moments_[r] *= agrees ? game.own_share : smooths ? game.rival_share : 0;
  }
  if (!game.labels.empty())
    rival_weights_.resize(*std::max_element(game.labels.begin(), game.labels.end()) + 1);
}

void JoinedUtilities::set(Members members) {
  for (const auto rival : rivals_) rival_weights_[rival] = 0;
  rivals_.clear();
  members_ = members;
  weight_ = moment_ = 0;
  for (const auto member : members) {
    weight_ += game_.weights[member];
    moment_ += moments_[member];
    if (game_.labels.empty() || game_.labels[member] == game_.query_label) continue;
    double& total = rival_weights_[game_.labels[member]];
    if (total == 0) rivals_.push_back(game_.labels[member]);
    total += game_.weights[member];
  }
}

bool JoinedUtilities::fill(std::size_t first, std::size_t last, double* out) const {
  const auto of_means = [&, weight = weight_, moment = moment_](auto utility) {
    const double* const weights = game_.weights.data() + first;
    const double* const moments = moments_.data() + first;
#pragma omp simd
    for (std::size_t j = 0; j < last - first; ++j)
      out[j] = utility((moment + moments[j]) / (weight + weights[j]));
  };
  switch (game_.loss) {
    case games::Loss::squared: of_means([](double miss) { return -miss * miss; }); break;
    case games::Loss::absolute: of_means([](double miss) { return -std::abs(miss); }); break;
    case games::Loss::share: of_means([](double share) { return share; }); break;
    case games::Loss::log: of_means([](double share) { return std::log(share); }); break;
    case games::Loss::brier: fill_brier(first, last, out); break;
    case games::Loss::hard: return fill_votes(first, last, out);
  }
  return false;
}

void JoinedUtilities::fill_brier(std::size_t first, std::size_t last, double* out) const {
  // Squares are taken of shares, since those of weights may overflow.
  double squares = 0;
  for (const auto rival : rivals_) {
    const double share = rival_weights_[rival] / weight_;
    squares += share * share;
  }
#pragma omp simd
  for (std::size_t i = first; i < last; ++i) {
    const double unit = 1 / (weight_ + game_.weights[i]);
    const double kept = weight_ * unit;
    const double added = (game_.weights[i] - moments_[i]) * unit;
    const double lacking = 1 - (moment_ + moments_[i]) * unit;
    out[i - first] = -(lacking * lacking + squares * kept * kept +
                       added * (added + 2 * rival_weights_[game_.labels[i]] * unit));
  }
}

/// Half a unit settles a tie of whole numbers as the rule does, for the lowest class.
double JoinedUtilities::tie_bias(games::Label rival) const {
  return (whole_weights_ ? 1 : 0) * (rival < game_.query_label ? 0.5 : -0.5);
}

bool JoinedUtilities::fill_votes(std::size_t first, std::size_t last, double* out) const {
  double strongest = 0;
  for (const auto rival : rivals_)
    strongest = std::max(strongest, rival_weights_[rival] + tie_bias(rival));
  bool unsure = false;
  for (std::size_t i = first; i < last; ++i) {
    const games::Label label = game_.labels[i];
    // A point of the query's class leaves only the bias here, which decides nothing.
    const double joined =
        rival_weights_[label] + (game_.weights[i] - moments_[i]) + tie_bias(label);
    const double lead = moment_ + moments_[i] - std::max(strongest, joined);
    double utility = lead > 0 ? 1 : 0;
    if (std::abs(lead) <= doubt_ * (weight_ + game_.weights[i])) {
      utility = close_vote(i);
      unsure = unsure || utility == too_close;
    }
    out[i - first] = utility;
  }
  return unsure;
}

/// Points that are known to weigh the same cancel first, so most ties are found to be exact.
double JoinedUtilities::close_vote(std::size_t joining) const {
  thread_local std::vector<std::size_t> window;
  window.assign(members_.begin(), members_.end());
  window.push_back(joining);
  const auto level = [&](std::size_t r) {
    return std::pair(game_.weights[r], game_.weight_kinds.empty() ? 0 : game_.weight_kinds[r]);
  };
  std::sort(window.begin(), window.end(), [&](auto a, auto b) { return level(a) < level(b); });
  double utility = 1;
  for (const auto challenger : window) {
    const games::Label rival = game_.labels[challenger];
    if (rival == game_.query_label) continue;
    double lead = 0;
    double mass = 0;
    for (auto r = window.begin(); r != window.end();) {
      const auto current = level(*r);
      double net = 0;
      for (; r != window.end() && level(*r) == current; ++r)
        net += game_.labels[*r] == game_.query_label ? 1 : game_.labels[*r] == rival ? -1 : 0;
      lead += net * current.first;
      mass += std::abs(net) * current.first;
    }
    if (mass != 0 && std::abs(lead) <= doubt_ * mass && !whole_weights_) {
      utility = too_close;
    } else if (lead < 0 || (lead == 0 && rival < game_.query_label)) {
      return 0;
    }
  }
  return utility;
}

}  // namespace shapcert::algorithms
