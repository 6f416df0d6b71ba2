#include "reports/common/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace shapcert::reports {

std::string provenance_line(const Provenance& provenance) {
  std::vector<std::string> libraries;
  libraries.reserve(provenance.libraries.size());
  for (const auto& library : provenance.libraries) {
    libraries.push_back(library.name + " " + library.version);
  }
  return fmt::format("shapcert {}, commit {}; {}", provenance.version, provenance.commit,
                     fmt::join(libraries, ", "));
}

void add_provenance(Json& json, const Provenance& provenance) {
  json["version"] = provenance.version;
  json["commit"] = provenance.commit;
  Json& libraries = json["libraries"] = Json::object();
  for (const auto& library : provenance.libraries) libraries[library.name] = library.version;
}

}  // namespace shapcert::reports
