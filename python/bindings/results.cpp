#include <nanobind/ndarray.h>

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "python/bindings/bindings.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/results/statement.hpp"

namespace shapcert::python {
namespace {

nb::object as_numpy(const std::vector<double>& numbers) {
  return nb::ndarray<nb::numpy, double>(const_cast<double*>(numbers.data()), {numbers.size()})
      .cast(nb::rv_policy::copy);
}

/// The nearest doubles, with errors that cover the step to them.
algorithms::Enclosures in_doubles(const algorithms::Solution& solution) {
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

algorithms::Solution read_back(const std::vector<algorithms::PrintedValue>& printed) {
  Values values;
  Values errors;
  for (const auto& [value, error] : printed) {
    values.push_back(parse_number(value));
    errors.push_back(parse_number(error));
  }
  return algorithms::Solution::fractions(std::move(values), std::move(errors));
}

/// Frees each query's values once they are copied, so that they are never all held twice.
nb::object take_by_query(valuation::Spread& spread, std::size_t rows) {
  nb::object array =
      nb::module_::import_("numpy").attr("empty")(nb::make_tuple(spread.by_query.size(), rows));
  double* const cells = nb::cast<nb::ndarray<double, nb::ndim<2>, nb::c_contig>>(array).data();
  while (!spread.by_query.empty()) {
    const auto entry = spread.by_query.extract(spread.by_query.begin());
    std::copy(entry.mapped().begin(), entry.mapped().end(), cells + entry.key() * rows);
  }
  return array;
}

}  // namespace

nb::dict result_fields(const valuation::Valuation& valuation, valuation::Result result,
                       valuation::Spread spread) {
  const bool rounds = valuation.games().settings().decimals.has_value();
  valuation::Statement statement;
  if (rounds || !valuation.games().data().group_names.empty())
    statement = valuation::write_up(valuation, result);
  if (rounds) result.values = read_back(statement.rows);
  const auto paid = read_back(statement.providers);
  const auto doubles = in_doubles(result.values);
  const bool has_more_digits = result.values.enclosures().values.empty();
  nb::dict found;
  found["values"] = as_numpy(doubles.values);
  found["errors"] = as_numpy(doubles.errors);
  found["precise_values"] = in_hex(has_more_digits ? result.values.values() : Values());
  found["precise_errors"] = in_hex(has_more_digits ? result.values.errors() : Values());
  found["totals"] = in_hex(paid.values());
  found["total_errors"] = in_hex(paid.errors());
  found["gain"] = to_double(result.gain);
  found["raised_weights"] = result.raised_weights;
  found["engines"] = result.engines;
  found["settings"] = json_text(valuation::describe(valuation));
  found["covers"] = valuation::coverage_of(valuation);
  found["notes"] = valuation::notes_on(valuation);
  found["fallbacks"] = std::map<std::string, std::size_t>{
      {"recomputed", result.fallbacks.recomputed}, {"exact", result.fallbacks.exact}};
  found["query_rows"] = valuation.games().test_rows();
  if (const auto& [rows, providers] = result.standard_errors; !rows.empty()) {
    found["standard_errors"] = as_numpy({rows.begin(), rows.end()});
    found["total_standard_errors"] = std::vector<double>(providers.begin(), providers.end());
  }
  if (!spread.by_query.empty()) found["per_query"] = take_by_query(spread, result.values.size());
  return found;
}

}  // namespace shapcert::python
