#include "valuation/queries/query_weights.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/pick.hpp"

namespace shapcert::valuation {
namespace {

void balance_classes(Values& weights, const std::vector<games::Label>& labels,
                     std::size_t classes) {
  Values by_class(classes);
  for (std::size_t query = 0; query < weights.size(); ++query)
    by_class[labels[query]] += weights[query];
  const Rational each = sum(by_class) / (classes - std::ranges::count(by_class, Rational(0)));
  for (std::size_t query = 0; query < weights.size(); ++query) {
    if (weights[query] != 0) weights[query] *= each / by_class[labels[query]];
  }
}

}  // namespace

QueryWeights::QueryWeights(const tables::Dataset& data, const tables::Classes& classes,
                           const std::vector<std::size_t>& test_rows, bool balances)
    : parts_(pick(data.test.query_weights, test_rows)),
      all_parts_(test_rows.size()),
      counted_(test_rows.size()) {
  if (balances && classes.count == 0) {
    throw InputError(mention("balance") + " needs classes, or one target with two values; use " +
                     mention("loss", "brier") + " if the numbers are classes, or " +
                     mention("query-weights"));
  }
  if (balances) parts_.resize(test_rows.size(), whole_);
  if (parts_.empty()) return;
  if (std::ranges::min(parts_) < 0) throw InputError("a query weight is below 0");
  counted_ -= std::ranges::count(parts_, Rational(0));
  if (counted_ == 0) {
    throw InputError(mention("query-weights") + ": every query" +
                     (test_rows.size() < data.test.size() ? " of the sample" : "") +
                     " has the weight 0");
  }
  if (balances) balance_classes(parts_, pick(classes.test, test_rows), classes.count);
  heaviest_ = largest_magnitude(parts_);
  for (auto& part : parts_) part /= heaviest_;
  all_parts_ = sum(parts_);
  if (all_parts_ == parts_.size()) parts_ = {};
}

double QueryWeights::squared_parts() const {
  FractionSum squares;
  for (const auto& part : parts_) squares.add(part * part);
  return to_double(are_even() ? all_parts_ : squares.total());
}

}  // namespace shapcert::valuation
