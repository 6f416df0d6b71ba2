#include "audit/vectors.hpp"

#include <nlohmann/json.hpp>

#include "audit/cases/cases.hpp"
#include "audit/cases/tags.hpp"
#include "audit/judge/truth.hpp"
#include "audit/protocol/request.hpp"
#include "base/errors.hpp"
#include "base/names.hpp"

namespace shapcert::audit {
namespace {

/// Each game with each of its losses, and then the Owen values that scale.
std::vector<Options> every_suite() {
  std::vector<Options> suites;
  std::vector<Options> owen_suites;
  for (const auto each : every<AuditGame>()) {
    const GameTraits game = traits_of(each);
    const std::string name(game.name);
    if (game.has_choice_of_loss()) {
      for (const auto loss : games::losses_of(game.kind)) {
        if (traits_of(loss).is_logarithmic) continue;
        suites.push_back({{"game", name}, {"loss", std::string(name_of(loss))}});
      }
    } else {
      suites.push_back({{"game", name}});
    }
    if (game.has_fast_owen) owen_suites.push_back({{"game", name}, {"value", "owen"}});
  }
  suites.insert(suites.end(), owen_suites.begin(), owen_suites.end());
  return suites;
}

}  // namespace

std::vector<Settings> vector_suites(const Options& options) {
  if (options.contains("game")) {
    Settings settings(options);
    if (settings.own) throw InputError("a valuator's own game has no values to export");
    return {std::move(settings)};
  }
  for (const std::string name : {"loss", "kernel", "table", "k"}) {
    if (options.contains(name)) throw InputError(mention(name) + " needs " + mention("game"));
  }
  std::vector<Settings> suites;
  for (Options suite : every_suite()) {
    if (suite.contains("value") && options.contains("value")) continue;
    suite.insert(options.begin(), options.end());
    suites.emplace_back(std::move(suite));
  }
  return suites;
}

void write_vectors(const std::vector<Settings>& suites,
                   const std::function<void(const std::string&)>& write) {
  long id = 0;
  for (const auto& settings : suites) {
    for (const auto& test : draw_cases(settings, true)) {
      if (settings.exclusion(test)) continue;
      const Truth truth = true_values(test, settings.conventions, ranking_of(test), {});
      write(json_text({{"format", 1},
                       {"tag", test.tag},
                       {"fault", fault_of(test.tag)},
                       {"request", request_json(test, ++id)},
                       {"values", strings_json(truth.values)}}) +
            '\n');
    }
  }
  if (id == 0) {
    throw LimitError("every case was left out; skip fewer tags, or raise " + mention("max-points"));
  }
}

}  // namespace shapcert::audit
