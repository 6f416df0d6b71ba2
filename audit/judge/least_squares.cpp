#include "audit/judge/least_squares.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/cancellation.hpp"

namespace shapcert::audit {
namespace {

/// A column with less than this share outside the others' span is taken to lie in it.
constexpr double least_new_share = 1e-13;
constexpr std::size_t most_steps_per_column = 20;

Wide dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Wide());
}

Wide length(const Column& a) { return sqrt(dot(a, a)); }

void subtract(Column& from, Wide amount, const Column& column) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] -= amount * column[i];
}

class ActiveSet {
 public:
  ActiveSet(const std::vector<Column>& columns, const Column& target)
      : columns_(columns), target_(target), found_{Column(columns.size()), target} {}

  Combination run(Wide enough) {
    std::vector<bool> tried(columns_.size());
    for (std::size_t step = 0; step < most_steps_per_column * columns_.size(); ++step) {
      stop_if_cancelled();
      const auto next = length(found_.residual) > enough ? steepest(tried) : std::nullopt;
      if (!next) break;
      tried[*next] = true;
      if (!take(*next)) continue;
      if (solve().back() <= 0) {
        keep_first(members_.size() - 1);
        continue;
      }
      settle();
      tried.assign(tried.size(), false);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> steepest(const std::vector<bool>& tried) const {
    std::optional<std::size_t> best;
    Wide most = least_new_share * length(found_.residual);
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      if (tried[j] || found_.amounts[j] > 0) continue;
      const Wide slope = dot(columns_[j], found_.residual) / length(columns_[j]);
      if (slope <= most) continue;
      best = j;
      most = slope;
    }
    return best;
  }

  /// Gram-Schmidt, twice over, which keeps the basis orthogonal to the last digits.
  bool take(std::size_t j) {
    Column rest = columns_[j];
    Column parts(basis_.size());
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t i = 0; i < basis_.size(); ++i) {
        const Wide part = dot(basis_[i], rest);
        subtract(rest, part, basis_[i]);
        parts[i] += part;
      }
    }
    parts.push_back(length(rest));
    if (parts.back() <= least_new_share * length(columns_[j])) return false;
    for (auto& entry : rest) entry /= parts.back();
    members_.push_back(j);
    basis_.push_back(std::move(rest));
    parts_.push_back(std::move(parts));
    return true;
  }

  void keep_first(std::size_t count) {
    members_.resize(count);
    basis_.resize(count);
    parts_.resize(count);
  }

  /// The members' best amounts, of either sign.
  [[nodiscard]] Column solve() const {
    Column amounts;
    for (const auto& unit : basis_) amounts.push_back(dot(unit, target_));
    for (std::size_t i = amounts.size(); i-- > 0;) {
      amounts[i] /= parts_[i][i];
      for (std::size_t above = 0; above < i; ++above)
        amounts[above] -= amounts[i] * parts_[i][above];
    }
    return amounts;
  }

  /// Moves toward the best amounts, and drops each member whose amount reaches 0 on the way.
  void settle() {
    auto& amounts = found_.amounts;
    for (;;) {
      const Column best = solve();
      Wide way = 1;
      std::optional<std::size_t> spent;
      for (std::size_t i = 0; i < best.size(); ++i) {
        const Wide now = amounts[members_[i]];
        if (best[i] > 0) continue;
        const Wide until = now > 0 ? now / (now - best[i]) : 0;
        if (until > way) continue;
        way = until;
        spent = i;
      }
      for (std::size_t i = 0; i < best.size(); ++i) {
        auto& amount = amounts[members_[i]];
        amount = std::max(Wide(), amount + way * (best[i] - amount));
      }
      if (!spent) break;
      drop(*spent);
    }
    found_.residual = target_;
    for (const auto j : members_) subtract(found_.residual, amounts[j], columns_[j]);
  }

  void drop(std::size_t place) {
    found_.amounts[members_[place]] = 0;
    const std::vector<std::size_t> later(members_.begin() + place + 1, members_.end());
    keep_first(place);
    for (const auto j : later) {
      if (!take(j)) found_.amounts[j] = 0;
    }
  }

  const std::vector<Column>& columns_;
  const Column& target_;
  Combination found_;
  std::vector<std::size_t> members_;
  std::vector<Column> basis_;
  std::vector<Column> parts_;  // Of each member along the basis: a triangle.
};

}  // namespace

Combination nearest_combination(const std::vector<Column>& columns, const Column& target,
                                Wide enough) {
  return ActiveSet(columns, target).run(enough);
}

}  // namespace shapcert::audit
