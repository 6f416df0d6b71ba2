#include "properties/claims/support/regimes.hpp"

#include <memory>

namespace shapcert::claims {

Regime symbolic() {
  return {"all inputs", Evidence::proved, 1, [](std::size_t) -> Input { return Nothing{}; }};
}

Regime listed(std::string name, std::vector<Input> inputs) {
  for (const Input& input : inputs) {
    const auto* const size = std::get_if<Size>(&input);
    if (size != nullptr && std::cmp_greater(std::max(size->n, size->k), largest_size))
      throw std::logic_error("replay would refuse a counterexample in " + name);
  }
  const auto list = std::make_shared<const std::vector<Input>>(std::move(inputs));
  return {std::move(name), Evidence::exhaustive, list->size(),
          [list](std::size_t index) { return (*list)[index]; }};
}

Regime spot_checks(std::string name, std::vector<Input> inputs) {
  Regime regime = listed(std::move(name), std::move(inputs));
  regime.evidence = Evidence::sampled;
  regime.is_listed = true;
  return regime;
}

Regime sampled(std::string name, std::size_t count, std::function<Input()> make) {
  return {std::move(name), Evidence::sampled, count,
          [make = std::move(make)](std::size_t) { return make(); }};
}

Regimes operator+(Regimes first, const Regimes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Regimes varied(Regimes regimes, const std::function<void(GameCase&)>& edit) {
  for (Regime& regime : regimes) {
    regime.evidence = Evidence::sampled;
    regime.is_listed = false;
    regime.make = [make = regime.make, edit](std::size_t index) {
      Input input = make(index);
      edit(std::get<GameCase>(input));
      return input;
    };
  }
  return regimes;
}

Regime all_sizes(std::size_t most) {
  std::vector<Input> sizes;
  for (std::size_t n = 1; n <= most; ++n) {
    for (std::size_t k = 1; k <= n + 1; ++k) sizes.emplace_back(Size{n, k});
  }
  Regime regime = listed(fmt::format("every N <= {} and K <= N + 1", most), std::move(sizes));
  regime.up_to = most;
  return regime;
}

Regime all_counts(std::size_t least, std::size_t most) {
  std::vector<Input> sizes;
  for (std::size_t n = least; n <= most; ++n) sizes.emplace_back(Size{n, 1});
  Regime regime = listed(fmt::format("every n from {} to {}", least, most), std::move(sizes));
  regime.up_to = most;
  return regime;
}

Regimes game_regimes(std::size_t each, std::size_t most, const std::vector<Kind>& kinds) {
  Regimes regimes;
  for (const Kind kind : kinds) {
    regimes.push_back(sampled(fmt::format("{}, N <= {}", games::name_of(kind), most), each,
                              [=] { return draw_game(kind, draw_count(1, most)); }));
  }
  return regimes;
}

Regime all_labellings(Kind kind, std::size_t most) {
  std::vector<Input> cases;
  for (std::size_t n = 1; n <= most; ++n) {
    for (std::size_t bits = 0; bits < std::size_t{1} << n; ++bits) {
      std::vector<games::Label> labels(n);
      for (std::size_t r = 0; r < n; ++r) labels[r] = static_cast<int>((bits >> r) & 1U);
      const std::size_t last_k = kind == Kind::bin ? 1 : n + 1;
      for (std::size_t k = 1; k <= last_k; k += kind == Kind::majority ? 2 : 1) {
        cases.emplace_back(GameCase{games::unweighted(kind, labels, k, 1, {100, -500, 7})});
      }
    }
  }
  return listed(fmt::format("every binary labelling, N <= {}", most), std::move(cases));
}

}  // namespace shapcert::claims
