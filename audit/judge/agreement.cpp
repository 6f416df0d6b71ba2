#include "audit/judge/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace shapcert::audit {
namespace {

constexpr std::size_t fewest_ranked_rows = 10;

/// Counts the numbers below a given one, among those added so far: a Fenwick tree.
class Counter {
 public:
  explicit Counter(std::vector<double> possible)
      : sorted_(std::move(possible)), counts_(sorted_.size() + 1) {
    std::ranges::sort(sorted_);
  }

  void add(double x) {
    std::size_t at = std::ranges::lower_bound(sorted_, x) - sorted_.begin() + 1;
    for (; at < counts_.size(); at += at & -at) ++counts_[at];
  }
  [[nodiscard]] long below(double x) const { return before(std::ranges::lower_bound(sorted_, x)); }
  [[nodiscard]] long up_to(double x) const { return before(std::ranges::upper_bound(sorted_, x)); }

 private:
  [[nodiscard]] long before(std::vector<double>::const_iterator end) const {
    long count = 0;
    for (std::size_t at = end - sorted_.begin(); at > 0; at &= at - 1) count += counts_[at];
    return count;
  }

  std::vector<double> sorted_;
  std::vector<long> counts_;
};

std::optional<double> kendall_tau(const std::vector<double>& exact, const std::vector<double>& got,
                                  double resolution) {
  std::vector<std::size_t> rows(exact.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, [&](std::size_t row) { return exact[row]; });
  Counter lower(got);
  long added = 0;
  long pairs = 0;
  long balance = 0;
  for (const auto high : rows) {
    while (exact[high] - exact[rows[added]] > resolution) lower.add(got[rows[added++]]);
    pairs += added;
    balance += lower.below(got[high]) - (added - lower.up_to(got[high]));
  }
  if (pairs == 0) return std::nullopt;
  return static_cast<double>(balance) / static_cast<double>(pairs);
}

double top_overlap(const std::vector<double>& exact, const std::vector<double>& got,
                   double resolution) {
  const std::size_t top = (exact.size() + 9) / 10;
  auto sorted = exact;
  std::sort(sorted.begin(), sorted.end(), std::greater<>());
  std::vector<std::size_t> rows(exact.size());
  std::iota(rows.begin(), rows.end(), 0);
  // Values that it cannot tell apart earn it nothing: the worst of them come first.
  std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(-got[a], exact[a]) < std::pair(-got[b], exact[b]);
  });
  rows.resize(top);
  const auto hits = std::ranges::count_if(
      rows, [&](std::size_t row) { return exact[row] >= sorted[top - 1] - resolution; });
  return static_cast<double>(hits) / static_cast<double>(top);
}

}  // namespace

Agreement measure_agreement(const std::vector<double>& exact, const std::vector<double>& got,
                            double resolution) {
  Agreement agreement;
  const double root = std::sqrt(static_cast<double>(exact.size()));
  for (std::size_t row = 0; row < exact.size(); ++row) {
    const double error = std::abs(got[row] - exact[row]);
    agreement.max_error = std::max(agreement.max_error, error);
    agreement.rms_error = std::hypot(agreement.rms_error, error / root);
  }
  if (exact.size() >= fewest_ranked_rows) agreement.tau = kendall_tau(exact, got, resolution);
  if (agreement.tau) agreement.overlap = top_overlap(exact, got, resolution);
  return agreement;
}

}  // namespace shapcert::audit
