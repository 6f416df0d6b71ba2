#include "valuation/options/options.hpp"

#include <nanobind/ndarray.h>

#include <algorithm>

#include "base/errors.hpp"
#include "data/tables/whole_targets.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

std::string as_keyword_argument(std::string_view option, std::string_view value) {
  // These columns of a file are arrays here.
  if (option == "group" || option == "bin") return std::string(option) + "s=";
  std::string word(option);
  std::replace(word.begin(), word.end(), '-', '_');
  return value.empty() ? word : word + " " + std::string(value);
}

template <class Error>
void bind_error(nb::module_& module, const char* name, nb::handle base) {
  const nb::exception<Error> type(module, name, base);
  // A later translator is tried first.
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetString(static_cast<PyObject*>(python_type),
                          spell(error.text(), as_keyword_argument).c_str());
        }
      },
      type.ptr());
}

nb::list keywords() {
  nb::list listed;
  for (const auto& option : valuation::options()) {
    if (!option.field.read || option.needs_files) continue;
    nb::object preset = option.preset.empty() ? nb::none() : nb::cast(std::string(option.preset));
    if (option.placeholder.empty()) preset = nb::bool_(option.preset == "true");
    listed.append(nb::make_tuple(option.keyword(), preset));
  }
  return listed;
}

std::optional<bool> needs_classes(const Options& options) {
  const auto kind = read_choices(options).encoding.target_kind;
  if (kind == tables::TargetKind::as_found) return std::nullopt;
  return kind == tables::TargetKind::classes;
}

bool drops_every_gap(const Options& options) {
  return read_choices(options).encoding.missing == tables::Missing::drop;
}

std::optional<std::string> note_on_whole_targets(
    const nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>& targets) {
  const auto note = tables::note_on_whole_targets({targets.data(), targets.size()});
  return note ? std::optional(spell(*note, as_keyword_argument)) : std::nullopt;
}

}  // namespace

valuation::Choices read_choices(const Options& options) {
  valuation::Choices choices;
  for (const auto& [keyword, text] : options) valuation::option_named(keyword).read(choices, text);
  valuation::settle(choices);
  return choices;
}

void bind_options(nb::module_& module) {
  bind_error<InputError>(module, "InputError", PyExc_ValueError);
  bind_error<LimitError>(module, "LimitError", PyExc_RuntimeError);
  module.def("keywords", keywords);
  module.def("needs_classes", needs_classes, nb::arg("options"));
  module.def("note_on_whole_targets", note_on_whole_targets, nb::arg("targets"));
  module.def("drops_every_gap", drops_every_gap, nb::arg("options"));
}

}  // namespace shapcert::python
