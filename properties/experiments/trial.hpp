#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "data/dataset.hpp"
#include "properties/experiments/statistics.hpp"
#include "valuation/options/settings.hpp"

namespace shapcert::experiments {

/// Disjoint training rows and queries drawn from one table, and the model that is valued on them.
struct Trial {
  tables::Dataset data;
  valuation::Settings settings;
  std::vector<bool> corrupted;  ///< By training row.
};

/// Numeric targets are standardised by the training rows. A table that is too small gives a fifth
/// of its rows to the queries and the rest to training.
Trial draw_trial(const tables::Dataset& table, std::size_t train_rows, std::size_t queries,
                 std::size_t k, Random& random);

/// Spoils a tenth of the training rows: a target moves by 1 to 3 deviations, either way, and a
/// label becomes one of the other classes.
void corrupt(Trial& trial, Random& random);

/// The game of one query, and the training row at each of its ranks.
struct RankedGame {
  games::Game game;
  std::vector<std::uint32_t> rows;
};
std::vector<RankedGame> ranked_games(const Trial& trial);

/// By training row, as `shapcert value` computes them: the mean over the queries.
struct CertifiedValues {
  Sample values;
  double largest_error;
};
CertifiedValues certified_values(const Trial& trial);

}  // namespace shapcert::experiments
