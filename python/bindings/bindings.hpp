#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <deque>
#include <functional>

#include "valuation/options/options.hpp"
#include "valuation/valuation.hpp"

/// The module shapcert._core. python/shapcert/_core.pyi declares it, and the package checks every
/// argument before it comes here.
namespace shapcert::python {

namespace nb = nanobind;

/// Settings by their keyword names, each as the text that the command line would take. A
/// zero byte ends each text of one that repeats.
using Options = std::map<std::string, std::string>;

valuation::Choices read_choices(const Options& options);

/// As Python writes an option: loss="brier".
std::string as_keyword_argument(std::string_view option, std::string_view value);

/// From a shapcert._tables.Samples, whose arrays are read in place. It points into `tables`.
tables::Sources sources_of(nb::handle given, const tables::ReadOptions& reading,
                           std::deque<tables::Table>& tables);
/// From a shapcert._given.Ranking, which is read in place, or from None.
valuation::PlayerSource source_of(nb::handle ranking, bool has_test_set);
/// From a shapcert._given.Graph, or from None.
std::optional<tables::Graph> graph_of(nb::handle graph);

/// Runs `work` on a thread of its own, without the GIL. Ctrl-C cancels it. `meanwhile` is called
/// now and then on this thread, with the GIL, and an exception from it cancels the work too.
void interruptibly(const std::function<void()>& work, const std::function<void()>& meanwhile = {});

/// GMP aborts the interpreter when memory runs out, so a cap on the process lowers the budget.
class MemoryCap {
 public:
  MemoryCap() = default;
  explicit MemoryCap(valuation::Settings& settings);
  /// Runs `work`, and names the cap in its LimitError.
  void explain(const std::function<void()>& work) const;

 private:
  std::optional<double> room_;
};

template <class Number>
nb::object as_numpy(const std::vector<Number>& numbers) {
  return nb::ndarray<nb::numpy, Number>(const_cast<Number*>(numbers.data()), {numbers.size()})
      .cast(nb::rv_policy::copy);
}

/// Numbers go to Python as hexadecimal fractions, since it refuses long decimal ones.
std::vector<std::string> in_hex(const Values& numbers);

/// What shapcert._values.values_from reads.
nb::dict result_fields(valuation::Result result, const tables::Encoded& encoded);
/// The page of the field `result`, from the same tables, read again.
std::string page_of(const nb::capsule& result, const tables::Sources& train,
                    const tables::Dataset& data);

/// The keywords, and the errors, which name options as keywords.
void bind_options(nb::module_& module);
void bind_valuation(nb::module_& module);

}  // namespace shapcert::python
