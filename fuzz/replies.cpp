#include <nlohmann/json.hpp>

#include "audit/audit.hpp"
#include "fuzz/harness.hpp"

namespace shapcert::fuzz {
namespace {

/// Each text is read as the reply to this request, judged, and put in a report.
void exercise_reply(const std::string& text) {
  static const audit::Settings exact(audit::Options{{"game", "regression"}});
  static const audit::Settings approximate({{"game", "regression"}, {"max-error", "1"}});
  static const audit::Settings own({{"game", "own"}, {"loss", "squared"}});
  const audit::Case test{.rules = {.k = 2},
                         .kernel = audit::Kernel::inverse_distance,
                         .rows = {{{2}, 0}, {{1}, 10}},
                         .queries = {{{0}, 5}}};
  for (const auto* settings : {&exact, &approximate, &own}) {
    const auto trial = audit::judge_answer(*settings, test, 7, {.text = text});
    require(!trial.judgement.is_right() || trial.reply.values.size() == 2, "a pass has values");
    json_text(audit::report_json(*settings, audit::result_of(*settings, trial)));
  }
}

}  // namespace

void exercise(const std::string& text) {
  exercise_reply(text);
  // A saved failure holds a reply as well.
  accepted([&] {
    const auto saved = audit::read_saved(JsonDocument(text).root());
    return audit::judge_answer(saved.settings, saved.test, saved.id,
                               {.text = saved.reply.value_or("")});
  });
}

}  // namespace shapcert::fuzz
