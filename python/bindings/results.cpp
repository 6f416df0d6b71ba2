#include <nanobind/ndarray.h>

#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "python/bindings/bindings.hpp"
#include "reports/value/json.hpp"
#include "reports/value/pages.hpp"
#include "valuation/options/describe.hpp"

namespace shapcert::python {
namespace {

std::vector<double> as_doubles(const std::vector<Wide>& numbers) {
  return {numbers.begin(), numbers.end()};
}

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

/// What a page is made from later, if anyone asks for one.
struct KeptResult {
  valuation::Result result;
  std::vector<std::size_t> train_rows;
  std::vector<std::size_t> test_rows;
};

/// For each class, whether only queries have it, and the first row that does.
std::vector<std::pair<bool, std::size_t>> class_rows(const tables::Dataset& data) {
  const tables::Classes classes = tables::classes_of(data);
  std::vector<std::pair<bool, std::size_t>> rows(classes.count);
  for (std::size_t at = classes.test.size(); at-- > 0;)
    rows[classes.test[at]] = {true, data.test.file_rows[at]};
  for (std::size_t at = classes.train.size(); at-- > 0;)
    rows[classes.train[at]] = {false, data.train.file_rows[at]};
  return rows;
}

void add_labels(nb::dict& found, const valuation::Result& result, const tables::Dataset& data) {
  found["class_rows"] = class_rows(data);
  nb::list by_class;
  for (const auto& [label, rows, negative, mean] : result.by_class)
    by_class.append(nb::make_tuple(label, rows, negative, static_cast<double>(mean)));
  found["by_class"] = by_class;
  const auto& [classes, support, numbers, misses] = result.suggestions;
  if (!classes.empty()) {
    found["suggested"] = as_numpy(classes);
    found["support"] = as_numpy(support);
  } else if (!numbers.empty()) {
    found["suggested"] = as_numpy(as_doubles(numbers));
    found["miss"] = as_numpy(as_doubles(misses));
  }
}

}  // namespace

std::string page_of(const nb::capsule& result, const tables::Sources& train,
                    const tables::Dataset& data) {
  const auto& kept = *static_cast<const KeptResult*>(result.data());
  if (kept.train_rows != data.train.file_rows || kept.test_rows != data.test.file_rows)
    throw InputError("the features have changed since they were valued; value them again");
  reports::TrainingColumns columns{.targets = {}, .features = train.features, .first_row = 0};
  for (std::size_t c = 0; c < train.targets->columns().size(); ++c)
    columns.targets.push_back({train.targets, c});
  if (train.providers != nullptr) columns.group = {train.providers, 0};
  if (train.bins != nullptr) columns.bin = {train.bins, 0};
  return reports::value_page({{SHAPCERT_VERSION, "unknown", {{"GMP", gmp_version}}},
                              "the training set",
                              "the test rows",
                              "the holdout",
                              columns,
                              data,
                              kept.result});
}

nb::dict result_fields(valuation::Result result, const tables::Encoded& encoded) {
  const auto& data = encoded.data;
  const auto paid = written(result, result.providers.size(), &valuation::Result::provider);
  std::optional<algorithms::Solution> rounded;
  if (result.payouts && result.payouts->is_asked_for)
    rounded = written(result, result.values.size(), &valuation::Result::row);
  const algorithms::Solution& values = rounded ? *rounded : result.values;
  const auto doubles = nearest_doubles(values);
  const bool has_more_digits = values.enclosures().values.empty();
  nb::dict found;
  found["values"] = as_numpy(doubles.values);
  found["errors"] = as_numpy(doubles.errors);
  found["precise_values"] = in_hex(has_more_digits ? values.values() : Values());
  found["precise_errors"] = in_hex(has_more_digits ? values.errors() : Values());
  found["totals"] = in_hex(paid.values());
  found["total_errors"] = in_hex(paid.errors());
  found["without"] = in_hex(result.without.values());
  found["without_errors"] = in_hex(result.without.errors());
  found["shared_rows"] = result.shared_rows;
  found["provider_rows"] = encoded.provider_rows;
  found["groups"] = as_numpy(data.train.groups);
  found["kept"] = nb::make_tuple(as_numpy(data.train.file_rows), as_numpy(data.test.file_rows));
  found["is_worse_than_no_data"] = result.is_worse_than_no_data();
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
    found["standard_errors"] = as_numpy(as_doubles(rows));
    found["total_standard_errors"] = as_doubles(providers);
  }
  if (!result.by_query.empty()) found["per_query"] = take_by_query(result);
  if (result.removal) found["removal"] = json_text(reports::removal_json(*result.removal));
  add_labels(found, result, data);
  auto kept = std::make_unique<KeptResult>(
      KeptResult{std::move(result), data.train.file_rows, data.test.file_rows});
  found["result"] =
      nb::capsule(kept.release(), [](void* own) noexcept { delete static_cast<KeptResult*>(own); });
  return found;
}

}  // namespace shapcert::python
