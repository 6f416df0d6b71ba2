#include "reports/value/npy.hpp"

#include <fmt/format.h>

#include <bit>

namespace shapcert::reports {

ValuesByQuery::ValuesByQuery(const valuation::Result& result) : result_(&result) {
  using namespace std::string_literals;
  const std::string fields =
      fmt::format("{{'descr': '{}f8', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', result.by_query.size(),
                  result.by_query.at(0).size());
  // Version 1.0, and the 118 bytes that are left of 128.
  header_ = "\x93NUMPY\x01\x00\x76\x00"s + fmt::format("{:<117}\n", fields);
}

std::vector<std::string_view> ValuesByQuery::pieces() const {
  std::vector<std::string_view> pieces{header_};
  for (const auto& [query, values] : result_->by_query)
    pieces.emplace_back(reinterpret_cast<const char*>(values.data()),
                        values.size() * sizeof(double));
  return pieces;
}

}  // namespace shapcert::reports
