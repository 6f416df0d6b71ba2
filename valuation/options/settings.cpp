#include "valuation/options/settings.hpp"

#include <algorithm>
#include "algorithms/core/engine.hpp"
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::valuation {
namespace {

using games::Kind;
using KernelName = tables::Kernel::Name;

const std::vector<std::string_view> tied_rows_names{"share", "draw", "first"};

std::optional<Kind> implied_kind(const Settings& settings) {
  if (settings.game) return settings.game;
  if (settings.loss) return games::kind_of(*settings.loss);
  if (settings.radius) return games::Rules::threshold(1).kind;
  return std::nullopt;
}

/// Settings that no text was read for, as those of a C++ caller, are checked here too.
void check_settings(const games::Rules& rules, const Settings& settings) {
  const Choices choices{settings};
  for (const Option& option : options()) {
    const bool is_set = option.field.is_set && option.field.is_set(choices);
    if (!is_set || option.applies == nullptr || option.applies(rules, settings)) continue;
    throw InputError(fmt::format("{} does not apply to the {} game; see {} and {}",
                                 mention(option.name), games::name_of(rules.kind), mention("game"),
                                 mention("loss")));
  }
  if (settings.radius && *settings.radius < 0)
    throw InputError(mention("radius") + " must be at least 0");
  if (settings.queries == 0) throw InputError(mention("queries") + " must be at least 1");
  if (settings.epsilon && *settings.epsilon <= 0)
    throw InputError(mention("epsilon") + " must be positive");
  if (settings.epsilon && settings.exact) {
    throw InputError(fmt::format("give {} or {}, not both", mention("epsilon"), mention("exact")));
  }
  if (settings.confidence) algorithms::check_confidence(*settings.confidence);
  if (settings.confidence && settings.exact) {
    throw InputError(
        fmt::format("give {} or {}, not both", mention("confidence"), mention("exact")));
  }
  for (const auto& bits : {settings.weight_bits, settings.target_bits}) {
    if (bits && (*bits < 1 || *bits > most_bits)) {
      throw InputError(fmt::format("{} and {} must be between 1 and {}", mention("weight-bits"),
                                   mention("target-bits"), most_bits));
    }
  }
}

void check_data(const tables::Dataset& data, const games::Rules& rules, const Settings& settings) {
  if (data.train.size() == 0 || data.test.size() == 0) {
    throw InputError("there must be at least one training row and one query");
  }
  if (!data.has_test_set && data.train.size() < 2) {
    throw InputError("with no test set, there must be at least two training rows");
  }
  if (std::max(data.train.size(), data.test.size()) > limits::points) {
    throw LimitError(
        fmt::format("a table is past the limit of {} rows; use a sample", limits::points));
  }
  if (rules.has_targets() ? data.train.targets.empty() : data.train.labels.empty()) {
    throw InputError(fmt::format("the {} game needs a target of {}", games::name_of(rules.kind),
                                 rules.has_targets() ? "numbers" : "classes"));
  }
  if (settings.spread && std::min(data.test.size(), settings.queries.value_or(2)) < 2) {
    throw InputError(mention("spread") + " needs at least two queries");
  }
  if (settings.suggest && data.outputs() > 1) {
    throw InputError(mention("suggest") + " takes one target; run it for each");
  }
  if (data.outputs() * data.test.size() > limits::points * (limits::points / data.train.size())) {
    throw LimitError("there are too many targets for tables so large; use fewer");
  }
  if (rules.kind == Kind::majority && data.class_names.size() > 2) {
    throw InputError(
        fmt::format("the majority game is binary, and after {} and {} the target has a third "
                    "label, {}; use {} or {}",
                    quote(data.class_names[0]), quote(data.class_names[1]),
                    quote(data.class_names[2]), mention("game", "vote"), mention("game", "match")));
  }
  if ((rules.kind == Kind::bin) == data.train.bins.empty()) {
    throw InputError("the bin game needs " + mention("bin", "COLUMN") +
                     ", and no other game takes it");
  }
  if (settings.value.is_owen() && data.train.groups.empty()) {
    throw InputError("the Owen value needs each row's provider; name the column with " +
                     mention("group"));
  }
}

}  // namespace

Aggregate parse_aggregate(std::string_view name) {
  return static_cast<Aggregate>(choose(name, {"mean", "sum"}));
}

std::string_view name_of(Aggregate aggregate) {
  return aggregate == Aggregate::mean ? "mean" : "sum";
}

TiedRows parse_tied_rows(std::string_view name) {
  return static_cast<TiedRows>(choose(name, tied_rows_names));
}

std::string_view name_of(TiedRows tied_rows) {
  return tied_rows_names[static_cast<int>(tied_rows)];
}

tables::TargetKind target_kind(const Settings& settings) {
  const auto kind = implied_kind(settings);
  if (!kind) return tables::TargetKind::as_found;
  if (!settings.game && !settings.loss) return tables::TargetKind::likely_classes;
  return games::traits_of(*kind).has_targets ? tables::TargetKind::numbers
                                             : tables::TargetKind::classes;
}

games::Rules rules_for(const tables::Dataset& data, const Settings& settings) {
  const auto& train = data.train;
  games::Rules rules;
  rules.kind =
      implied_kind(settings).value_or(train.labels.empty() ? Kind::regression : Kind::soft_label);
  check_settings(rules, settings);
  check_data(data, rules, settings);
  const auto threshold = games::Rules::threshold(train.size());
  if (rules.has_loss()) rules.loss = games::losses_of(rules.kind).front();
  if (settings.radius && rules.kind == threshold.kind) rules.loss = threshold.loss;
  rules.loss = settings.loss.value_or(rules.loss);
  rules.k = settings.k.value_or(settings.radius && rules.has_loss() ? threshold.k : usual_k);
  if (rules.has_classes()) rules.classes = data.class_names.size();

  rules.smoothing = settings.smoothing.value_or(rules.smoothing);
  rules.tie = settings.tie.value_or(rules.tie);
  rules.payoffs = settings.payoffs.value_or(rules.payoffs);
  games::validate_rules(rules);
  return rules;
}

tables::Kernel kernel_for(const games::Rules& rules, const Settings& settings) {
  const bool uniform = !rules.has_weights() || settings.radius;
  tables::Kernel kernel{
      settings.kernel.value_or(uniform ? KernelName::uniform : KernelName::gaussian),
      settings.bandwidth, settings.offset, settings.cap};
  kernel.floor = settings.weight_floor.value_or(kernel.floor);
  return kernel;
}

}  // namespace shapcert::valuation
