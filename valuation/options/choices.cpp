#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::valuation {

void Option::read(Choices& choices, std::string_view text) const {
  at_place(mention(name), [&] { field.read(choices, text); });
}

std::string Option::keyword() const {
  std::string word(name);
  std::replace(word.begin(), word.end(), '-', '_');
  return word;
}

const Option& option_named(std::string_view name) {
  for (const Option& option : options()) {
    if (option.field.read && (option.name == name || option.keyword() == name)) return option;
  }
  throw InputError("there is no option " + quote(name));
}

void settle(Choices& choices) {
  if (choices.encoding.bin && !choices.settings.game) choices.settings.game = games::Kind::bin;
  choices.encoding.target_kind = target_kind(choices.settings);
}

void settle_for_given_order(Choices& choices, bool has_weights) {
  settle(choices);
  for (const Option& option : options()) {
    if (option.needs_features && option.field.is_set(choices)) {
      throw InputError(mention(option.name) + " does not apply to a precomputed order");
    }
  }
  if (const auto game = choices.settings.game) {
    const auto traits = games::traits_of(*game);
    if (!traits.has_k) throw InputError(fmt::format("the {} game takes no order", traits.name));
    if (has_weights && !traits.has_weights) {
      throw InputError(fmt::format("the {} game takes no weights", traits.name));
    }
  }
  if (!has_weights) choices.settings.kernel = tables::Kernel::Name::uniform;
}

void settle_for_given_graph(Choices& choices) {
  settle(choices);
  if (choices.settings.metric) {
    throw InputError(mention("metric") + " does not apply to given " + mention("neighbours"));
  }
  const auto game = choices.settings.game;
  if (game && !games::traits_of(*game).has_k) {
    throw InputError(fmt::format("the {} game takes no neighbours", games::name_of(*game)));
  }
}

}  // namespace shapcert::valuation
