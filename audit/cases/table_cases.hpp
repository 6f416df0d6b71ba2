#pragma once

#include "audit/cases/drawing.hpp"

namespace shapcert::audit {

/// The size, cut to what the table has and to what fits in a request.
Size size_within(const Table& table, Size size);

/// A clear-cut case on a sample of the settings' table, without the rows that tie with an unequal
/// one or nearly do. Empty if no sample gave one.
std::optional<Case> draw_from_table(const Settings& settings, const Recipe& recipe,
                                    std::uint32_t stream);

}  // namespace shapcert::audit
