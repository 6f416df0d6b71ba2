#include <nanobind/ndarray.h>

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "python/bindings/bindings.hpp"
#include "reports/value/json.hpp"
#include "valuation/options/describe.hpp"

namespace shapcert::python {
namespace {

/// The nearest doubles, with errors that cover the step to them.
algorithms::Enclosures nearest_doubles(const algorithms::Solution& solution) {
  algorithms::Enclosures result = solution.enclosures();
  for (std::size_t row = result.values.size(); row < solution.size(); ++row) {
    const double value = to_double(solution.value(row));
    result.values.push_back(value);
    if (!std::isfinite(value)) {
      result.errors.push_back(INFINITY);
      continue;
    }
    const Rational error = solution.error(row) + abs(solution.value(row) - value);
    result.errors.push_back(error == 0 ? 0 : std::nextafter(to_double(error), INFINITY));
  }
  return result;
}

/// What is written out for each of so many rows or providers.
algorithms::Solution written(const valuation::Result& result, std::size_t count,
                             valuation::Amount (valuation::Result::*amount)(std::size_t) const) {
  Values values(count);
  Values errors(count);
  for (std::size_t at = 0; at < count; ++at) {
    auto [value, error] = (result.*amount)(at);
    values[at] = std::move(value);
    errors[at] = std::move(error);
  }
  return algorithms::Solution::fractions(std::move(values), std::move(errors));
}

/// Frees each query's values once they are copied, so that they are never all held twice.
nb::object take_by_query(valuation::Result& result) {
  const std::size_t rows = result.values.size();
  nb::object array =
      nb::module_::import_("numpy").attr("empty")(nb::make_tuple(result.by_query.size(), rows));
  double* const cells = nb::cast<nb::ndarray<double, nb::ndim<2>, nb::c_contig>>(array).data();
  while (!result.by_query.empty()) {
    const auto entry = result.by_query.extract(result.by_query.begin());
    std::copy(entry.mapped().begin(), entry.mapped().end(), cells + entry.key() * rows);
  }
  return array;
}

}  // namespace

nb::dict result_fields(valuation::Result result) {
  const auto paid = written(result, result.providers.size(), &valuation::Result::provider);
  if (result.payouts && result.payouts->is_asked_for)
    result.values = written(result, result.values.size(), &valuation::Result::row);
  const auto doubles = nearest_doubles(result.values);
  const bool has_more_digits = result.values.enclosures().values.empty();
  nb::dict found;
  found["values"] = as_numpy(doubles.values);
  found["errors"] = as_numpy(doubles.errors);
  found["precise_values"] = in_hex(has_more_digits ? result.values.values() : Values());
  found["precise_errors"] = in_hex(has_more_digits ? result.values.errors() : Values());
  found["totals"] = in_hex(paid.values());
  found["total_errors"] = in_hex(paid.errors());
  found["gain"] = to_double(result.gain.value);
  found["raised_weights"] = result.raised_weights.value_or(0);
  found["engines"] = result.engines;
  found["settings"] = json_text(valuation::settings_json(result.settings));
  found["covers"] = result.covers;
  found["notes"] = result.notes;
  found["fallbacks"] = std::map<std::string, std::size_t>{
      {"recomputed", result.fallbacks.recomputed}, {"exact", result.fallbacks.exact}};
  found["query_rows"] = result.query_rows;
  if (const auto& [rows, providers] = result.standard_errors; !rows.empty()) {
    found["standard_errors"] = as_numpy<double>({rows.begin(), rows.end()});
    found["total_standard_errors"] = std::vector<double>(providers.begin(), providers.end());
  }
  if (!result.by_query.empty()) found["per_query"] = take_by_query(result);
  if (result.removal) found["removal"] = json_text(reports::removal_json(*result.removal));
  return found;
}

}  // namespace shapcert::python
