#pragma once

#include <string>

#include "valuation/queries/query_games.hpp"

namespace shapcert::valuation {

/// A hash of the numbers that the games are made from, and of no name or layout. It guards against
/// accidents only.
std::string fingerprint_of(const QueryGames& games);
std::string fingerprint_of(const tables::Samples& samples);
std::string fingerprint_of(std::string_view bytes);

}  // namespace shapcert::valuation
