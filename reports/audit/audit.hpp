#pragma once

#include <optional>
#include <string>

#include "audit/report.hpp"
#include "reports/common/provenance.hpp"

/// What `audit` writes.
namespace shapcert::reports {

std::string audit_text(const audit::Report& report,
                       const std::optional<Provenance>& provenance = {});
std::string audit_junit(const audit::Report& report, const Provenance& provenance);
std::string audit_html(const audit::Report& report, const Provenance& provenance);
/// schemas/audit-report.schema.json.
Json audit_json(const audit::Report& report, const Provenance& provenance);

}  // namespace shapcert::reports
