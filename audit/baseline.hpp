#pragma once

#include <set>
#include <string>

#include "audit/cases/case.hpp"

/// Telling the failures that an earlier run had from new ones.
namespace shapcert::audit {

/// Its tag and a hash of what is sent, so that it is the same whichever other cases run.
std::string id_of(const Case& test);

/// The ids of the cases that failed, from the text of a JSON report.
std::set<std::string> read_baseline(std::string text);

}  // namespace shapcert::audit
