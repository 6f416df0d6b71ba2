#include "audit/judge/agreement.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace shapcert::audit {
namespace {

constexpr std::size_t fewest_ranked_rows = 10;

std::optional<double> kendall_tau(const std::vector<double>& exact, const std::vector<double>& got,
                                  double resolution) {
  long pairs = 0;
  long balance = 0;
  for (std::size_t high = 0; high < exact.size(); ++high) {
    for (std::size_t low = 0; low < exact.size(); ++low) {
      const long ordered = exact[high] - exact[low] > resolution;
      pairs += ordered;
      balance += ordered * ((got[high] > got[low]) - (got[high] < got[low]));
    }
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
