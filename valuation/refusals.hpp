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

/// A query's mean over the orders of its tied rows cannot be had. run_job then draws instead.
class ShareOutOfReach : public LimitError {
 public:
  using LimitError::LimitError;
};

/// For a game with tied levels that was refused. Throws ShareOutOfReach unless the user asked for
/// that mean.
[[noreturn]] void refuse_ties(const QueryGames& games, std::size_t query, const Refusal& refusal);

}  // namespace shapcert::valuation
