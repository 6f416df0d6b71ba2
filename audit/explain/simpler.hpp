#pragma once

#include <functional>

#include "audit/cases/case.hpp"

namespace shapcert::audit {

/// Whether `a` is easier to read than `b`. No chain of ever simpler cases is endless.
bool is_simpler(const Case& a, const Case& b);

/// The case without `count` rows, or queries, from `first` on.
Case without_rows(Case test, std::size_t first, std::size_t count);
Case without_queries(Case test, std::size_t first, std::size_t count);

/// Without its earlier request, and mirrored: the distances stay, but no cache has seen the rows.
Case on_its_own(Case test);

using Edit = std::function<void(Case&)>;
/// Edits that keep the numbers of rows and queries, the boldest first. Some will not simplify.
std::vector<Edit> simplifying_edits(const Case& test);

}  // namespace shapcert::audit
