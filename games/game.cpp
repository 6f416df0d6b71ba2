#include "games/game.hpp"

#include <map>

#include "base/names.hpp"
#include "base/pick.hpp"

namespace shapcert::games {

Game regression(Values weights, Values targets, std::size_t k, Rational query_target,
                Rational default_target, Loss loss) {
  return {{.loss = loss, .k = k, .default_target = std::move(default_target)},
          std::move(weights),
          std::move(targets),
          std::move(query_target)};
}

Game soft_label(Values weights, std::vector<Label> labels, std::size_t k, std::size_t classes,
                Label query_label, Loss loss) {
  Game game{{.kind = Kind::soft_label, .loss = loss, .k = k, .classes = classes}};
  game.weights = std::move(weights);
  game.labels = std::move(labels);
  game.query_label = query_label;
  return game;
}

Game unweighted(Kind kind, std::vector<Label> labels, std::size_t k, Label query_label,
                Payoffs payoffs) {
  Game game{{.kind = kind, .k = k, .payoffs = std::move(payoffs)}};
  game.labels = std::move(labels);
  game.query_label = query_label;
  return game;
}

Game select_points(const Game& game, const std::vector<std::size_t>& points) {
  return {static_cast<const Rules&>(game), pick(game.weights, points),
          pick(game.targets, points),      game.query_target,
          pick(game.labels, points),       game.query_label,
          pick(game.groups, points),       pick(game.levels, points)};
}

std::vector<std::vector<std::size_t>> group_members(const std::vector<long>& groups) {
  std::map<long, std::vector<std::size_t>> by_number;
  for (std::size_t point = 0; point < groups.size(); ++point) {
    by_number[groups[point]].push_back(point);
  }
  std::vector<std::vector<std::size_t>> members;
  members.reserve(by_number.size());
  for (auto& group : by_number) members.push_back(std::move(group.second));
  return members;
}

std::string_view name_of(Kind kind) { return traits_of(kind).name; }
std::string_view name_of(Loss loss) { return traits_of(loss).name; }
std::string_view name_of(Tie tie) { return tie == Tie::win ? "win" : "lose"; }

Kind parse_kind(std::string_view name) { return parse_name<Kind>(name); }
Loss parse_loss(std::string_view name) { return parse_name<Loss>(name); }
Tie parse_tie(std::string_view name) { return static_cast<Tie>(choose(name, {"win", "lose"})); }

Kind kind_of(Loss loss) { return traits_of(loss).kind; }

std::vector<Loss> losses_of(Kind kind) {
  auto losses = every<Loss>();
  std::erase_if(losses, [&](Loss loss) { return kind_of(loss) != kind; });
  return losses;
}

}  // namespace shapcert::games
