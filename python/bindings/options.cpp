#include "valuation/options/options.hpp"

#include <algorithm>
#include <sstream>

#include "base/errors.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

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
  return kind != tables::TargetKind::numbers;
}

}  // namespace

std::string as_keyword_argument(std::string_view option, std::string_view value) {
  // These columns of a file are arrays here.
  if (option == "group" || option == "bin") return std::string(option) + "s=";
  if (option == "case-sensitive") return "case_sensitive=True";
  std::string word(option);
  std::replace(word.begin(), word.end(), '-', '_');
  if (value.empty()) return word;
  const bool is_word = value[0] >= 'a' && value[0] <= 'z';
  return is_word ? word + "=\"" + std::string(value) + '"' : word + "=" + std::string(value);
}

valuation::Choices read_choices(const Options& options) {
  valuation::Choices choices;
  for (const auto& [keyword, text] : options) {
    const auto& option = valuation::option_named(keyword);
    if (!option.repeats) option.read(choices, text);
    std::istringstream texts(option.repeats ? text : "");
    for (std::string one; std::getline(texts, one, '\0');) option.read(choices, one);
  }
  valuation::settle(choices);
  return choices;
}

void bind_options(nb::module_& module) {
  bind_error<InputError>(module, "InputError", PyExc_ValueError);
  bind_error<LimitError>(module, "LimitError", PyExc_RuntimeError);
  module.def("keywords", keywords);
  module.def("needs_classes", needs_classes, nb::arg("options"));
}

}  // namespace shapcert::python
