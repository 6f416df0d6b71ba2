#include "audit/explain/explanation.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "audit/cases/cases.hpp"
#include "base/errors.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// Other distances leave many cases without a clear ranking, so the rest must show more.
constexpr long fewest_mended_by_distances = 3;

/// One convention, and the words for values that follow it.
struct Guess {
  std::string option;
  std::string text;
  std::string meaning;
};

std::vector<Guess> guesses() {
  std::vector<Guess> list{
      {"aggregate", "sum", "a sum over the queries"},
      {"clamp-k", "true", "K clamped to N"},
      {"tie", "win", "the tie rule \"win\""},
      {"tie", "lose", "the tie rule \"lose\""},
      {"tie", "highest", "a tie that goes to the highest label"},
      {"rank-order", "true", "rank order instead of row order"},
      {"negate", "true", "the opposite sign"},
      {"default", "0", "an empty set that predicts 0"},
      {"default", "mean", "an empty set that predicts the mean target"},
      {"empty-utility", "chance", "an empty-set value of 1/classes"},
      {"strict-radius", "true", "a radius that leaves out the rows exactly at it"},
      {"infer-classes", "true", "as many classes as the largest label plus one"},
      {"scale", "k", "a factor of K"},
      {"scale", "1/k", "a factor of 1/K"},
      {"scale", "n", "a factor of N"},
      {"scale", "1/n", "a factor of 1/N"},
      {"float32", "true", "the rounding of float32"},
      {"distinct-classes", "true", "as many classes as there are distinct labels"},
  };
  for (const char* value : {"0", "1/2", "1", "-1"}) {
    list.push_back({"empty-utility", value, fmt::format("an empty-set value of {}", value)});
  }
  list.push_back({"normalize", "true", "a scaling to a sum of 1"});
  return list;
}

/// A failure on a line says nothing of them, unless there is a radius.
void guess_distances(std::vector<Guess>& list, const Settings& settings, const Evidence& evidence) {
  const auto could_show_them = [](const Trial* trial) {
    return trial->judgement.fault && (trial->test.dimensions() > 1 || trial->test.radius);
  };
  if (std::ranges::count_if(evidence, could_show_them) < fewest_mended_by_distances) return;
  for (const auto metric : every<tables::Metric>()) {
    if (metric == settings.metric.value_or(tables::Metric::euclidean)) continue;
    const std::string name(name_of(metric));
    list.push_back({"metric", name, fmt::format("the {} metric", name)});
  }
  list.push_back({"standardize", "true", "standardised features"});
}

/// The values add up to U(all) - U(empty), which gives away any constant taken for U(empty).
std::optional<Guess> guess_empty_utility(const Settings& settings, const Trial& trial) {
  if (!settings.value.is_efficient()) return std::nullopt;
  Settings zeroed = settings;
  zeroed.conventions.empty_is_chance = false;
  zeroed.conventions.empty_utility = 0;
  const auto truth = judge(zeroed, trial.test, trial.reply).truth;
  if (!truth) return std::nullopt;
  Rational utility = sum(truth->values);
  for (const auto& figure : trial.reply.values) utility -= figure.value;
  const auto text = fmt::format("{:.10g}", to_double(utility));
  return Guess{"empty-utility", text, "an empty-set value of " + text};
}

/// A short fraction if one is as near as float32 could come, and otherwise ten digits.
std::string short_number(double x) {
  for (long denominator = 1; denominator <= 100; ++denominator) {
    const double numerator = std::round(x * denominator);
    if (std::abs(numerator - x * denominator) > 1e-6 * std::abs(numerator)) continue;
    return fraction(Integer(numerator), denominator).get_str();
  }
  return fmt::format("{:.10g}", x);
}

/// Any constant factor shows in the largest value of a reply to one query.
std::optional<Guess> guess_scale(const Settings& plain, const Trial& trial) {
  const auto truth = judge(plain, trial.test, trial.reply).truth;
  if (!truth) return std::nullopt;
  const auto size = [](const Rational& x) { return Rational(abs(x)); };
  const auto largest = std::ranges::max_element(truth->values, {}, size);
  if (*largest == 0) return std::nullopt;
  const double ratio =
      to_double(trial.reply.values[largest - truth->values.begin()].value / *largest);
  if (!std::isfinite(ratio)) return std::nullopt;
  const auto text = short_number(ratio);
  return Guess{"scale", text, "a factor of " + text};
}

/// Under another metric, most of the evidence has no clear ranking and cannot contradict a guess.
/// So that metric's own short cases are asked, as far as they have the hazards of the evidence.
bool passes_new_cases(Session& session, Settings guessed, const Evidence& evidence) {
  guessed.data = session.settings().data;
  Hazards covered = hazards({Hazard::dimensions});
  for (const Trial* trial : evidence) covered |= trial->features.hazards;
  long passed = 0;
  for (const auto& test : draw_cases(guessed, true)) {
    if (test.size() > most_rows_in_evidence) break;
    if (left_out_by(guessed, test) || !includes(covered, hazards_of(test))) continue;
    const Judgement judgement = session.ask_under(guessed, test).judgement;
    if (judgement.fault) return false;
    passed += judgement.is_right();
  }
  return passed >= fewest_mended_by_distances;
}

std::optional<Explanation> tried(Session& session, const Options& options,
                                 const Evidence& evidence) {
  try {
    Explanation guess{Settings(options)};
    const auto clears = [&](const Trial* trial) { return guess.clears(*trial); };
    const auto mends = [&](const Trial* trial) {
      return trial->judgement.fault && guess.puts_right(*trial);
    };
    if (!std::ranges::all_of(evidence, clears)) return std::nullopt;
    const bool moves_rows = guess.settings.moves_rows_of(evidence.front()->test);
    const long fewest = moves_rows ? fewest_mended_by_distances : 1;
    if (std::ranges::count_if(evidence, mends) < fewest) return std::nullopt;
    if (!guess.settings.metric || passes_new_cases(session, guess.settings, evidence)) return guess;
  } catch (const InputError&) {  // The convention is not one of this game.
  }
  return std::nullopt;
}

/// Adds exactly `count` of the guesses from `first` on.
std::optional<Explanation> search(Session& session, const Options& options,
                                  const std::vector<Guess>& list, std::size_t first,
                                  std::size_t count, const Evidence& evidence) {
  if (count == 0) return tried(session, options, evidence);
  for (std::size_t i = first; i < list.size(); ++i) {
    Options more = options;
    if (!more.emplace(list[i].option, list[i].text).second) continue;
    if (auto found = search(session, more, list, i + 1, count - 1, evidence)) {
      found->added.emplace(list[i].option, list[i].text);
      found->meanings.insert(found->meanings.begin(), list[i].meaning);
      return found;
    }
  }
  return std::nullopt;
}

/// The coalitions to enumerate. A right reply counts for more, since many guesses leave it right.
std::size_t cost_of_ruling_out(const Trial* trial) {
  return (trial->test.queries.size() << trial->test.size()) * (trial->judgement.fault ? 1 : 16);
}

bool is_short_with_values(const Trial& trial) {
  return trial.test.size() <= most_rows_in_evidence && !trial.reply.values.empty() &&
         trial.judgement.fault != Fault::not_finite;
}

}  // namespace

bool Explanation::puts_right(const Trial& trial) const {
  return !left_out_by(settings, trial.test) && !trial.reply.values.empty() &&
         judge(settings, trial.test, trial.reply).is_right();
}

bool Explanation::clears(const Trial& trial) const {
  if (left_out_by(settings, trial.test)) return true;
  return !trial.reply.values.empty() && !judge(settings, trial.test, trial.reply).fault;
}

std::string Explanation::sentence() const {
  if (added.empty()) return "The values are right without the conventions that were declared.";
  return fmt::format("The values match {}. If that is meant, declare it with {}.",
                     fmt::join(meanings, ", and "), fmt::join(as_arguments(added), " "));
}

bool may_be_a_convention(const Settings& settings, const Trial& trial) {
  return trial.judgement.fault ==
         (settings.certified ? Fault::false_certificate : Fault::wrong_value);
}

Evidence evidence_from(const Trial& first, const std::vector<Trial>& trials) {
  Evidence evidence{&first};
  for (const auto& trial : trials) {
    const bool wanted =
        trial.judgement.fault == first.judgement.fault || trial.judgement.is_right();
    if (wanted && &trial != &first) evidence.push_back(&trial);
  }
  std::erase_if(evidence, [](const Trial* trial) { return !is_short_with_values(*trial); });
  return evidence;
}

std::optional<Explanation> explain(Session& session, const Evidence& evidence) {
  const Settings& settings = session.settings();
  if (evidence.empty() || settings.unbiased) return std::nullopt;
  Options plain = settings.options;
  for (const auto& option : all_options()) {
    if (option.group == Option::Group::conventions) plain.erase(std::string(option.name));
  }
  // They chose the cases, and would rule out a guess at the metric.
  plain.erase("metric");
  plain.erase("ties");
  auto list = guesses();
  guess_distances(list, settings, evidence);
  if (const auto guess = guess_empty_utility(settings, *evidence.front())) list.push_back(*guess);
  if (const auto guess = guess_scale(Settings(plain), *evidence.front())) list.push_back(*guess);
  Evidence cheapest_first = evidence;
  std::ranges::stable_sort(cheapest_first, {}, cost_of_ruling_out);
  for (std::size_t count = 0; count <= 3; ++count) {
    if (auto found = search(session, plain, list, 0, count, cheapest_first)) return found;
  }
  return std::nullopt;
}

}  // namespace shapcert::audit
