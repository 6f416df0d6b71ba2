#include <algorithm>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "games/game.hpp"

namespace shapcert::games {
namespace {

template <class... Arguments>
void demand(bool holds, fmt::format_string<const Arguments&...> cause,
            const Arguments&... arguments) {
  if (!holds) throw InputError(fmt::format(cause, arguments...));
}

void validate_default_distribution(const Rules& rules) {
  const auto& chances = rules.default_distribution;
  if (chances.empty()) return;
  demand(chances.size() == rules.classes, "default: {} probabilities for {} classes",
         chances.size(), rules.classes);
  for (std::size_t c = 0; c < chances.size(); ++c) {
    demand(chances[c] >= 0, "default[{}]: the probability {} is negative", c, chances[c]);
  }
  const Rational total = sum(chances);
  demand(total == 1, "default: the probabilities add up to {}, not 1; \"1/3\" is exact", total);
}

void validate_weights(const Game& game) {
  demand(game.weights.size() == game.size(), "weights: {} weights for {} {}", game.weights.size(),
         game.size(), game.has_targets() ? "targets" : "labels");
  const bool zero_allowed = game.kind == Kind::vote;
  for (std::size_t i = 0; i < game.size(); ++i) {
    demand(sgn(game.weights[i]) >= (zero_allowed ? 0 : 1), "weights[{}]: {} must be {}", i,
           game.weights[i], zero_allowed ? "at least 0" : "positive");
  }
}

void validate_labels(const Game& game) {
  const auto is_class = [&](Label label) {
    return !game.has_classes() || static_cast<std::size_t>(label) < game.classes;
  };
  demand(game.query_label >= 0, "query_label: {} is negative", game.query_label);
  demand(is_class(game.query_label), "query_label: {} is not below classes = {}", game.query_label,
         game.classes);
  if (game.kind == Kind::majority) {
    demand(game.query_label <= 1, "query_label: the majority game has only labels 0 and 1, not {}",
           game.query_label);
  }
  for (std::size_t i = 0; i < game.size(); ++i) {
    const Label label = game.labels[i];
    if (game.kind == Kind::bin && label == outside_bin) continue;
    demand(label >= 0, "labels[{}]: {} is negative", i, label);
    demand(is_class(label), "labels[{}]: {} is not below classes = {}", i, label, game.classes);
    demand(game.kind != Kind::majority || label <= 1,
           "labels[{}]: the majority game is binary, with labels 0 and 1; {} is a third label", i,
           label);
  }
}

void validate_levels(const Game& game) {
  if (game.levels.empty()) return;
  demand(game.has_k(), "levels: the points of the {} game have no order", name_of(game.kind));
  demand(game.levels.size() == game.size(), "levels: {} entries for {} points", game.levels.size(),
         game.size());
  for (std::size_t i = 1; i < game.size(); ++i) {
    demand(game.levels[i] >= game.levels[i - 1],
           "levels[{}]: {} follows {}, but levels must never fall", i, game.levels[i],
           game.levels[i - 1]);
  }
  if (!game.counts_votes()) validate_tied_weights(game);
}

void validate_table(const Game& game) {
  if (game.table.empty()) return;
  const auto count = [&](Label label) -> std::size_t {
    return std::count(game.labels.begin(), game.labels.end(), label);
  };
  const std::size_t agreeing = count(game.query_label);
  const std::size_t others = game.size() - agreeing - count(outside_bin);
  demand(game.table.size() > agreeing, "table: too short: {} rows, where a = 0..{} needs {}",
         game.table.size(), agreeing, agreeing + 1);
  for (std::size_t a = 0; a <= agreeing; ++a) {
    demand(game.table[a].size() > others,
           "table[{}]: too short: {} entries, where b = 0..{} needs {}", a, game.table[a].size(),
           others, others + 1);
  }
}

}  // namespace

void validate_rules(const Rules& rules) {
  demand(rules.k >= 1, "k: must be at least 1");
  if (rules.k > limits::neighbours) {
    throw LimitError(
        fmt::format("k: {} is past the limit of {}; use a smaller k", rules.k, limits::neighbours));
  }
  demand(rules.kind != Kind::majority || rules.k % 2 == 1,
         "k: the majority game needs an odd k, and {} is even", rules.k);
  demand(!rules.has_loss() || kind_of(rules.loss) == rules.kind,
         "loss: {} is a loss of the {} game, not of {}", name_of(rules.loss),
         name_of(kind_of(rules.loss)), name_of(rules.kind));
  if (rules.has_classes()) {
    const std::size_t fewest = rules.kind == Kind::vote ? 2 : 1;
    demand(rules.classes >= fewest, "classes: must be at least {}", fewest);
    if (rules.classes > limits::classes) {
      throw LimitError(fmt::format("classes: {} is past the limit of {}; merge rare classes",
                                   rules.classes, limits::classes));
    }
  }
  demand(!rules.is_logarithmic() || (sgn(rules.smoothing) > 0 && rules.smoothing < 1),
         "smoothing: {} must be above 0 and below 1", rules.smoothing);
  if (rules.kind == Kind::soft_label) validate_default_distribution(rules);
}

void validate(const Game& game) {
  validate_rules(game);
  demand(game.size() > 0, "{}: a game needs at least one point",
         game.has_targets() ? "targets" : "labels");
  if (game.size() > limits::points) {
    throw LimitError(fmt::format("{} points are past the limit of {}; value a sample", game.size(),
                                 limits::points));
  }
  if (game.has_weights()) validate_weights(game);
  if (!game.has_targets()) validate_labels(game);
  if (game.kind == Kind::bin) validate_table(game);
  demand(game.groups.empty() || game.groups.size() == game.size(),
         "groups: {} entries for {} points", game.groups.size(), game.size());
  validate_levels(game);
}

void validate_tied_weights(const Game& game) {
  for (std::size_t i = 1; i < game.levels.size() && game.has_weights(); ++i) {
    demand(game.levels[i] != game.levels[i - 1] || game.weights[i] == game.weights[i - 1],
           "weights[{}]: {} follows {}, but the points of one level must weigh the same", i,
           game.weights[i], game.weights[i - 1]);
  }
}

}  // namespace shapcert::games
