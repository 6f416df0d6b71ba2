#pragma once

#include "audit/settings.hpp"

namespace shapcert::audit {

struct Tag {
  std::string_view name;
  std::string_view fault;  ///< What its cases are drawn to expose.
};
const std::vector<Tag>& all_tags();
std::string_view fault_of(std::string_view tag);

/// Every case for these settings, the smallest first. With `exact`, only cases whose exact values
/// are short fractions. `--skip` and `--max-points` are left to the caller, and change no case.
std::vector<Case> draw_cases(const Settings& settings, bool exact = false);

}  // namespace shapcert::audit
