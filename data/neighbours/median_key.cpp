#include "data/neighbours/median_key.hpp"

#include <algorithm>
#include <cmath>

#include "data/contents.hpp"

namespace shapcert::tables {
namespace {

/// The pairs of some training rows. Only those whose rough keys are near 0 or near the median get
/// a wide key.
class SampledPairs {
 public:
  SampledPairs(const Space& space, const Measure& measure) : space_(space), measure_(measure) {
    const std::size_t width = space.axes().size();
    std::vector<double> buffers(rows_.size() * width);
    std::vector<const double*> coordinates;
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
      coordinates.push_back(space.load(Side::train, rows_[i], buffers.data() + i * width));
      space.load(Side::train, rows_[i], points_.emplace_back());
      for (std::uint32_t j = 0; j < i; ++j) add({j, i}, coordinates[j], coordinates[i]);
    }
  }

  std::optional<Wide> median() && {
    if (pairs_.empty()) return std::nullopt;
    const auto middle = pairs_.begin() + static_cast<long>(pairs_.size() / 2);
    std::ranges::nth_element(pairs_, middle, {}, &Pair::low);
    const double least = middle->low;
    std::ranges::nth_element(pairs_, middle, {}, &Pair::high);
    const double most = middle->high;
    auto rank = middle - pairs_.begin();
    std::vector<Wide> keys;
    for (const Pair& pair : pairs_) {
      if (pair.high < least) {
        --rank;
      } else if (pair.low <= most) {
        const auto [low, high] = wide_key(pair);
        keys.push_back((low + high) / 2);
      }
    }
    std::nth_element(keys.begin(), keys.begin() + rank, keys.end());
    return keys[rank];
  }

 private:
  struct Pair {
    std::uint32_t row;
    std::uint32_t query;
    // The middle of its wide key lies between these.
    double low = 0;
    double high = 0;
  };

  void add(Pair pair, const double* row, const double* query) {
    double key = pair_sum(measure_.pairing(), factors_, row, query);
    const int differing = mismatches(pair);
    const std::span listed(&differing, space_.categories().empty() ? 0 : 1);
    const Slack slack = measure_.finish(query, rows_[pair.row], listed, {&key, 1});
    const double error = 4 * (slack.absolute + (slack.relative + roundoff) * key);
    pair.low = key - error;
    pair.high = key + error;
    if (pair.low > 0 || wide_key(pair).low > 0) pairs_.push_back(pair);
  }

  [[nodiscard]] int mismatches(const Pair& pair) const {
    return space_.mismatches(rows_[pair.row], Side::train, rows_[pair.query]);
  }
  [[nodiscard]] Interval wide_key(const Pair& pair) const {
    return measure_.wide_key(points_[pair.row], points_[pair.query], mismatches(pair));
  }

  const Space& space_;
  const Measure& measure_;
  std::vector<std::size_t> rows_ = spread_rows(space_.features(Side::train), 256);
  std::vector<double> factors_ = factors_of(space_, measure_.pairing());
  std::vector<Point> points_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::optional<Wide> median_key(const Space& space, const Measure& measure) {
  return SampledPairs(space, measure).median();
}

}  // namespace shapcert::tables
