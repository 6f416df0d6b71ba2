#include <nlohmann/json.hpp>

#include "python/bindings/bindings.hpp"
#include "valuation/checkpoint/totals_record.hpp"

namespace shapcert::python {

void bind_totals(nb::module_& module) {
  using valuation::Totals;
  nb::class_<Totals>(module, "Totals", nb::is_final())
      .def("__getstate__",
           [](const Totals& totals) {
             const auto bytes = Json::to_cbor(valuation::totals_record(totals));
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__", [](Totals& place, const nb::bytes& state) {
        const Json record = Json::from_cbor(std::string_view(state.c_str(), state.size()));
        new (&place) Totals(valuation::read_totals(record));
      });
}

}  // namespace shapcert::python
