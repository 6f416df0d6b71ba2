#include "audit/baseline.hpp"

#include <nlohmann/json.hpp>

#include "audit/protocol/request.hpp"
#include "base/text.hpp"

namespace shapcert::audit {

std::string id_of(const Case& test) {
  std::string sent = json_text(request_json(test, 0));
  if (test.earlier) sent += id_of(*test.earlier);
  // FNV-1a, since std::hash may change with the compiler.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : sent) hash = (hash ^ byte) * 0x100000001b3;
  return fmt::format("{}-{:016x}", test.tag, hash);
}

std::set<std::string> read_baseline(std::string text) {
  const JsonDocument document(std::move(text));
  const auto report = document.root();
  report.check_format("audit report");
  if (!report.find("tags")) throw InputError("it is not the JSON report of an audit");
  const auto failed = report.find("failed_cases");
  if (!failed && report.at("failures").size() > 0) {
    throw InputError(
        "this report does not say which cases failed; make it again with this version");
  }
  std::set<std::string> ids;
  for (std::size_t i = 0; failed && i < failed->size(); ++i) ids.insert((*failed)[i].text());
  return ids;
}

}  // namespace shapcert::audit
