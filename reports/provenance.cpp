#include "reports/provenance.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace shapcert::reports {

std::string provenance_line(const Json& report) {
  std::vector<std::string> libraries;
  for (const auto& library : report.at("libraries").items()) {
    libraries.push_back(library.key() + " " + library.value().get<std::string>());
  }
  return fmt::format("shapcert {}, commit {}; {}", report.at("version").get<std::string>(),
                     report.at("commit").get<std::string>(), fmt::join(libraries, ", "));
}

}  // namespace shapcert::reports
