#pragma once

#include <string>

#include "base/errors.hpp"
#include "valuation/strategy.hpp"

/// Why a valuation is not done, and what would be.
namespace shapcert::valuation {

/// Both throw InputError.
void check_can_be_exact(const QueryGames& games);
void check_decimals(const Settings& settings, bool pays);

std::string why_not_sampled(const Strategy& strategy);
/// What a refusal of one query's game starts with.
std::string query_place(const QueryGames& games, std::size_t query);
/// Throws the error again, with its place and a way out.
[[noreturn]] void refuse_query(const QueryGames& games, const Strategy& strategy, std::size_t query,
                               const LimitError& error);

}  // namespace shapcert::valuation
