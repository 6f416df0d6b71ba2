#include "properties/experiments/trial.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/pick.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::experiments {
namespace {

tables::Samples select_samples(const tables::Samples& all, const std::vector<std::size_t>& rows) {
  tables::Samples some{.features = all.features.select(rows), .file_rows = rows};
  some.labels = pick(all.labels, rows);
  for (const auto& targets : all.targets) some.targets.push_back(pick(targets, rows));
  return some;
}

void standardise_targets(tables::Dataset& data) {
  Sample targets;
  for (const auto& target : data.train.targets[0]) targets.push_back(to_double(target));
  const double centre = mean(targets);
  const double spread = deviation(targets);
  for (auto* samples : {&data.train, &data.test}) {
    for (auto& target : samples->targets[0]) {
      const double score = (to_double(target) - centre) / spread;
      if (!std::isfinite(score) || !std::isfinite(spread)) {
        throw InputError("the targets drawn are all equal, or too large to standardise");
      }
      target = score;
    }
  }
}

}  // namespace

Trial draw_trial(const tables::Dataset& table, std::size_t train_rows, std::size_t queries,
                 std::size_t k, Random& random) {
  const std::size_t rows = table.train.size();
  if (train_rows + queries > rows) {
    queries = rows / 5;
    train_rows = std::min(train_rows, rows - queries);
  }
  auto drawn = random.sample(train_rows + queries, rows);
  Trial trial{.data = {.class_names = table.class_names},
              .settings = {.k = k,
                           .tied_rows = valuation::TiedRows::first,
                           .epsilon = fraction(1, 1'000'000'000)},
              .corrupted = std::vector<bool>(train_rows)};
  trial.data.test = select_samples(table.train, {drawn.begin() + train_rows, drawn.end()});
  drawn.resize(train_rows);
  trial.data.train = select_samples(table.train, drawn);
  if (table.class_names.empty()) standardise_targets(trial.data);
  return trial;
}

void corrupt(Trial& trial, Random& random) {
  tables::Samples& train = trial.data.train;
  const std::size_t classes = trial.data.class_names.size();
  for (const std::size_t row : random.sample(train.size() / 10, train.size())) {
    trial.corrupted[row] = true;
    if (classes > 0) {
      train.labels[row] = (train.labels[row] + 1 + random.below(classes - 1)) % classes;
    } else {
      const double shift = 1 + 2 * random.uniform();
      train.targets[0][row] =
          to_double(train.targets[0][row]) + (random.below(2) == 0 ? shift : -shift);
    }
  }
}

std::vector<RankedGame> ranked_games(const Trial& trial) {
  const valuation::QueryGames source(trial.data, trial.settings);
  std::vector<RankedGame> games;
  for (std::size_t query = 0; query < trial.data.test.size(); ++query) {
    const auto players = source.players(query);
    games.push_back({source.game(query, players, players.rows.size()), players.rows});
  }
  return games;
}

CertifiedValues certified_values(const Trial& trial) {
  const valuation::Valuation work(trial.data, trial.settings);
  const auto solution = work.finish(work.run(0, trial.data.test.size())).values;
  CertifiedValues result{{}, to_double(largest_magnitude(solution.errors()))};
  for (const auto& value : solution.values()) result.values.push_back(to_double(value));
  return result;
}

}  // namespace shapcert::experiments
