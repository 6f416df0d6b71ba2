#include "audit/settings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <sstream>

#include "audit/baseline.hpp"
#include "audit/cases/coalitions.hpp"
#include "audit/cases/tags.hpp"
#include "audit/protocol/reply.hpp"
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/names.hpp"
#include "base/option_text.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

using Text = const std::string&;

constexpr std::string_view own_game = "own";
constexpr std::size_t largest_fixed_k = 1000;

bool is_on(Text text) { return choose(text, {"false", "true"}) == 1; }

Rational number_between(Text text, double least, double most) {
  Rational number = parse_number(text);
  if (number < least || number > most) {
    throw InputError(fmt::format("{} is not between {} and {}", quote(text), least, most));
  }
  return number;
}

std::uint64_t whole_from(Text text, unsigned long least) {
  const Rational number = parse_number(text);
  if (number.get_den() != 1 || number < least || !number.get_num().fits_ulong_p()) {
    throw InputError(
        fmt::format("{} is not a whole number from {} to 2^64 - 1", quote(text), least));
  }
  return number.get_num().get_ui();
}

/// "a, b and c", if `last` is "and".
template <class Word>
std::string in_words(const std::vector<Word>& words, std::string_view last) {
  if (words.size() == 1) return std::string(words.front());
  return fmt::format("{} {} {}", fmt::join(words.begin(), words.end() - 1, ", "), last,
                     words.back());
}

template <class Trait>
std::vector<std::string_view> games_with(const Trait& trait) {
  std::vector<std::string_view> names;
  for (const auto game : every<AuditGame>()) {
    if (std::invoke(trait, traits_of(game))) names.push_back(name_of(game));
  }
  return names;
}

template <class Trait>
std::string the_games_with(const Trait& trait) {
  const auto names = games_with(trait);
  return fmt::format("the {} {}", in_words(names, "and"), names.size() == 1 ? "game" : "games");
}

std::string describe_losses() {
  std::vector<std::string> lists;
  for (const auto kind : every<games::Kind>()) {
    std::vector<std::string> names;
    for (const auto loss : games::losses_of(kind)) {
      const char* const remark = traits_of(loss).is_logarithmic ? " (own game only)" : "";
      names.push_back(fmt::format("{}{}", name_of(loss), names.empty() ? " (default)" : remark));
    }
    if (!names.empty()) lists.push_back(in_words(names, "or"));
  }
  return fmt::format("{}", fmt::join(lists, "; "));
}

std::vector<std::string_view> game_names() {
  auto names = names_of<AuditGame>();
  names.push_back(own_game);
  return names;
}

void set_game(Settings& settings, AuditGame game) {
  settings.game = game;
  settings.rules = traits_of(game).rules();
}

void read_game_name(Settings& settings, Text text) {
  const std::size_t place = choose(text, game_names());
  settings.own = game_names()[place] == own_game;
  set_game(settings, settings.own ? AuditGame::match : static_cast<AuditGame>(place));
}

void read_loss(Settings& settings, Text text) {
  const auto loss = games::parse_loss(text);
  if (settings.own) set_game(settings, plain_game_of(games::kind_of(loss)));
  settings.rules.loss = loss;
}

void read_scale(Settings& settings, Text text) {
  const std::vector<std::string_view> factors{"k", "1/k", "n", "1/n"};
  const auto named = std::ranges::find(factors, as_keyword(text));
  if (named != factors.end()) {
    settings.conventions.scale_by_size = static_cast<Conventions::Factor>(named - factors.begin());
    return;
  }
  const Rational number = number_between(text, -1e15, 1e15);
  if (abs(number) < 1e-15) throw InputError(quote(text) + " is too near 0");
  settings.conventions.scale = number;
}

/// Whether the largest label plus one is the same number of classes, and at least two, whether or
/// not the queries' labels count.
bool shows_its_classes(const Case& test) {
  const auto largest = [](const auto& points) { return std::ranges::max(points, {}, &Point::y).y; };
  return largest(test.rows) >= std::max(1.0, largest(test.queries));
}

/// The same for the count of the distinct labels.
bool has_rows_for_its_queries(const Case& test) {
  const auto labels = labels_of(test);
  return labels.size() > 1 && std::ranges::all_of(test.queries, [&](const Point& query) {
           return labels.contains(query.y);
         });
}

void number_the_distinct_labels(Case& test) {
  std::map<double, double> numbers;
  for (const double label : labels_of(test)) numbers.emplace(label, numbers.size());
  for (auto* points : {&test.rows, &test.queries}) {
    for (auto& point : *points) point.y = numbers.at(point.y);
  }
  test.rules.classes = numbers.size();
}

void read_skipped_tags(Settings& settings, Text text) {
  std::istringstream list(text);
  for (std::string name; std::getline(list, name, ',');) {
    settings.skip.emplace_back(name_of(parse_name<TagId>(name)));
  }
}

void read_empty_utility(Settings& settings, Text text) {
  settings.conventions.empty_is_chance = text == "chance";
  if (text != "chance") settings.conventions.empty_utility = number_between(text, -1e15, 1e15);
}

void read_default_target(Settings& settings, Text text) {
  settings.conventions.default_is_mean = text == "mean";
  if (text != "mean") settings.conventions.default_target = number_between(text, -1e15, 1e15);
}

void read_timeout(Settings& settings, Text text) {
  settings.timeout = to_double(number_between(text, 0, 1e6));
  if (settings.timeout == 0) throw InputError(quote(text) + " is not positive");
}

void check_combination(const Settings& settings) {
  const auto only_for = [&](const std::string& name, bool fits, std::string_view scope) {
    const auto found = settings.options.find(name);
    if (fits || found == settings.options.end() || found->second == "false") return;
    throw InputError(fmt::format("{} is only for {}", mention(name), scope));
  };
  const auto without = [](std::string_view name) { return "a run without " + mention(name); };
  const auto& rules = settings.rules;
  const auto& conventions = settings.conventions;
  const GameTraits game = traits_of(settings.game);
  const auto has_targets = [](const GameTraits& each) { return each.rules().has_targets(); };
  only_for("loss", rules.has_loss(), the_games_with(&GameTraits::has_choice_of_loss));
  games::validate_rules(rules);
  if (rules.is_logarithmic() && !settings.own) {
    throw InputError(fmt::format("{} has no rational values, so only an audit with {} takes it",
                                 mention("loss", name_of(rules.loss)), mention("game", own_game)));
  }
  for (const char* name : {"default", "clamp-k", "tie", "rank-order", "infer-classes",
                           "distinct-classes", "standardize", "normalize", "tied-rows"}) {
    only_for(name, !settings.own, "a game that the audit knows; here the utilities decide");
  }
  if (game.only_loss) {
    only_for("loss", rules.loss == game.only_loss,
             fmt::format("{}; the {} game has {} loss",
                         in_words(games_with(&GameTraits::has_choice_of_loss), "and"), game.name,
                         name_of(*game.only_loss)));
  }
  only_for("kernel", game.has_kernels() || settings.kernel == Kernel::uniform,
           the_games_with(&GameTraits::has_kernels));
  only_for("table", game.has_bins, the_games_with(&GameTraits::has_bins));
  only_for("default", game.has_default(), the_games_with(&GameTraits::has_default));
  only_for("k", game.has_k(), the_games_with(&GameTraits::has_k));
  only_for("k", game.allows_k(settings.k.value_or(1)), "an odd K in this game");
  only_for("strict-radius", game.has_radius, the_games_with(&GameTraits::has_radius));
  for (const char* name : {"infer-classes", "distinct-classes"}) {
    only_for(name, !rules.has_targets() && !rules.has_payoffs(),
             "games with any number of classes");
  }
  only_for("distinct-classes", !conventions.infer_classes, without("infer-classes"));
  only_for("normalize", settings.value.is_efficient(), "Shapley and Owen values");
  only_for("normalize", !settings.unbiased, without("unbiased"));
  only_for("coalitions", settings.own, "a run with " + mention("game", own_game));
  only_for("coalitions", !settings.approximate && !settings.unbiased && !settings.certified,
           "exact valuators");
  for (const char* name :
       {"approximate", "min-tau", "min-overlap", "unbiased", "float32", "tolerance"}) {
    only_for(name, !settings.certified, without("certified"));
  }
  only_for("min-points", settings.min_points <= settings.max_points,
           "a number up to " + mention("max-points"));
  only_for("repeats", settings.unbiased, "a run with " + mention("unbiased"));
  only_for("unbiased", !settings.approximate, without("approximate") + " or a threshold");
  for (const char* name : {"ties", "tied-rows"}) {
    only_for(name, !settings.unbiased, without("unbiased"));
    only_for(name, settings.metric != tables::Metric::cosine,
             "metrics whose ties rounding cannot break");
  }
  only_for("clamp-k", !game.has_odd_k, "games whose K may be even");
  only_for("tie", is_decided_by_votes(rules), "the vote game and hard loss");
  only_for("tie", !rules.has_tie() || conventions.tie != Conventions::TieRule::highest,
           "win or lose in the vote game");
  only_for("empty-utility", !rules.has_targets() || !conventions.empty_is_chance,
           "a number in " + the_games_with(has_targets));
  only_for("float32", !settings.tolerance, without("tolerance"));
  only_for("tolerance", !settings.approximate, "exact valuators; use " + mention("max-error"));
}

}  // namespace

const std::vector<Option>& all_options() {
  using Group = Option::Group;
  static const std::string game_help =
      in_words(game_names(), "or") + ": the utilities that it reports";
  static const std::string loss_help = describe_losses();
  static const std::string metric_help =
      "Name this metric in each request: " + in_words(names_of<tables::Metric>(), "or");
  static const std::vector<Option> options{
      {Group::cases, "game", "G", game_help, read_game_name},
      {Group::cases, "loss", "L", loss_help, read_loss},
      {Group::cases, "value", "V", "shapley (default), banzhaf, loo, beta:A,B or owen",
       [](Settings& s, Text text) { s.value = games::parse_value_kind(text); }},
      {Group::cases, "kernel", "NAME", "Only uniform, inverse-distance or given weights",
       [](Settings& s, Text text) { s.kernel = parse_kernel(text); }},
      {Group::cases, "metric", "NAME", metric_help,
       [](Settings& s, Text text) { s.metric = parse_name<tables::Metric>(text); }},
      {Group::cases, "k", "N", "Give every case this K",
       [](Settings& s, Text text) { s.k = parse_count(text, 1, largest_fixed_k); }},
      {Group::cases, "table", "", "Give the bin game a table of values in place of payoffs",
       [](Settings& s, Text text) { s.table = is_on(text); }},
      {Group::cases, "seed", "N", "The seed of every case (1)",
       [](Settings& s, Text text) { s.seed = whole_from(text, 0); }},
      {Group::cases, "min-points", "N", "Skip the cases with fewer training rows",
       [](Settings& s, Text text) { s.min_points = whole_from(text, 1); }},
      {Group::cases, "max-points", "N", "Skip the cases with more training rows",
       [](Settings& s, Text text) { s.max_points = whole_from(text, 1); }},
      {Group::cases, "skip", "TAG,...", "Skip the cases that fit these tags, such as n-below-k",
       read_skipped_tags},
      {Group::conventions, "aggregate", "HOW", "mean (default) or sum over the queries",
       [](Settings& s, Text text) {
         s.conventions.sum = choose(text, {"mean", "sum"}) == 1;
       }},
      {Group::conventions, "empty-utility", "X", "The empty set is worth X, or chance: 1/classes",
       read_empty_utility},
      {Group::conventions, "default", "Y", "The empty set predicts Y, or mean: the mean target",
       read_default_target},
      {Group::conventions, "clamp-k", "", "K is lowered to N when N < K",
       [](Settings& s, Text text) { s.conventions.clamp_k = is_on(text); }},
      {Group::conventions, "tie", "RULE", "A tied vote is a win, a lose, or for the highest label",
       [](Settings& s, Text text) {
         s.conventions.tie =
             static_cast<Conventions::TieRule>(choose(text, {"win", "lose", "highest"}));
       }},
      {Group::conventions, "rank-order", "", "Values come nearest first, not by row",
       [](Settings& s, Text text) { s.conventions.rank_order = is_on(text); }},
      {Group::conventions, "negate", "", "Values have the opposite sign",
       [](Settings& s, Text text) { s.conventions.negate = is_on(text); }},
      {Group::conventions, "scale", "X", "Values are multiplied by X, or by k, 1/k, n or 1/n",
       read_scale},
      {Group::conventions, "strict-radius", "", "A row exactly at the radius does not play",
       [](Settings& s, Text text) { s.conventions.strict_radius = is_on(text); }},
      {Group::conventions, "infer-classes", "", "The classes are the largest label plus one",
       [](Settings& s, Text text) { s.conventions.infer_classes = is_on(text); }},
      {Group::conventions, "distinct-classes", "", "The classes are the labels that occur",
       [](Settings& s, Text text) { s.conventions.distinct_classes = is_on(text); }},
      {Group::conventions, "standardize", "", "Features are standardised by the training rows",
       [](Settings& s, Text text) { s.conventions.standardize = is_on(text); }},
      {Group::conventions, "normalize", "", "Values are scaled to sum to 1",
       [](Settings& s, Text text) { s.conventions.normalize = is_on(text); }},
      {Group::conventions, "tied-rows", "RULE",
       "share: the mean over all orders of tied rows; first: the earlier is nearer",
       [](Settings& s, Text text) {
         s.conventions.tied_rows =
             static_cast<Conventions::TiedRows>(choose(text, {"share", "first"}));
       }},
      {Group::verdict, "coalitions", "",
       "With --game own: go past ten rows, and ask for a few utilities",
       [](Settings& s, Text text) { s.coalitions = is_on(text); }},
      {Group::verdict, "ties", "", "Add tied distances, and accept any order or mean of orders",
       [](Settings& s, Text text) { s.ties = is_on(text); }},
      {Group::verdict, "float32", "", "Allow for the rounding of single precision",
       [](Settings& s, Text text) { s.float32 = is_on(text); }},
      {Group::verdict, "tolerance", "X", "Allow an error of X max(1, |exact value|)",
       [](Settings& s, Text text) { s.tolerance = number_between(text, 0, 1e15); }},
      {Group::verdict, "approximate", "", "Measure error, Kendall's tau and top-10% overlap",
       [](Settings& s, Text text) { s.approximate = is_on(text); }},
      {Group::verdict, "max-error", "X",
       "Fail a case with a larger error or, with --certified, a wider bound",
       [](Settings& s, Text text) { s.max_error = nearest_double(number_between(text, 0, 1e15)); }},
      {Group::verdict, "min-tau", "X", "Approximate, and fail a case with a lower tau",
       [](Settings& s, Text text) { s.min_tau = nearest_double(number_between(text, -1, 1)); }},
      {Group::verdict, "min-overlap", "X", "Approximate, and fail a case with a lower overlap",
       [](Settings& s, Text text) { s.min_overlap = nearest_double(number_between(text, 0, 1)); }},
      {Group::verdict, "certified", "", "Hold each value to the bound in the reply's errors",
       [](Settings& s, Text text) { s.certified = is_on(text); }},
      {Group::verdict, "unbiased", "", "Repeat each request with new seeds, and test the mean",
       [](Settings& s, Text text) { s.unbiased = is_on(text); }},
      {Group::verdict, "repeats", "N", "With --unbiased: the most requests for one case (10000)",
       [](Settings& s, Text text) { s.repeats = parse_count(text, 32, 1'000'000'000); }},
      {Group::verdict, "timeout", "S", "Seconds for each request, start-up included (20)",
       read_timeout},
      {Group::verdict, "min-checked", "SHARE",
       "Be undecided below this share of checked cases (1/2)",
       [](Settings& s, Text text) { s.min_checked = number_between(text, 0, 1); }},
  };
  return options;
}

Settings::Settings(Options chosen) : options(std::move(chosen)) {
  auto table_text = options.extract("data");
  auto baseline_text = options.extract("baseline");
  std::vector<std::string_view> names;
  for (const auto& option : all_options()) names.push_back(option.name);
  for (const auto& option : options) at_place("option", [&] { choose(option.first, names); });
  if (!options.contains("game")) throw InputError(mention("game") + " is required");
  for (const auto& option : all_options()) {
    const auto found = options.find(std::string(option.name));
    if (found == options.end()) continue;
    at_place(mention(option.name), [&] { option.read(*this, found->second); });
  }
  approximate = approximate || (max_error && !certified) || min_tau || min_overlap;
  ties = ties || conventions.tied_rows;
  check_combination(*this);
  if (baseline_text) {
    baseline = at_place(mention("baseline"),
                        [&] { return read_baseline(std::move(baseline_text.mapped())); });
  }
  if (!table_text) return;
  use_table(at_place(mention("data"), [&] {
    return read_table(std::move(table_text.mapped()), !rules.has_targets());
  }));
}

void Settings::use_table(Table given) {
  at_place(mention("data"), [&] { check_table(given, rules); });
  if (ties) {
    throw InputError(mention(conventions.tied_rows ? "tied-rows" : "ties") +
                     " is only for a run without " + mention("data"));
  }
  data = std::make_shared<const Table>(std::move(given));
}

std::optional<std::string> Settings::exclusion(const Case& test) const {
  if (test.size() > max_points) return as_flag("max-points", std::to_string(max_points));
  if (test.size() < min_points) return as_flag("min-points", std::to_string(min_points));
  if (conventions.infer_classes && !shows_its_classes(test)) {
    return as_flag("infer-classes") + ", where the rows' labels do not reach 1 or the queries'";
  }
  if (conventions.distinct_classes && !has_rows_for_its_queries(test)) {
    return as_flag("distinct-classes") + ", where the rows have one label or lack a query's";
  }
  for (const auto& tag : skip) {
    if (fits_tag(test, tag)) return as_flag("skip", tag);
  }
  if (moves_rows_of(test) && !is_clear_cut(as_measured(test), Ties::equal_rows)) {
    return as_flag(conventions.standardize ? "standardize" : "metric") +
           ", where rounding could then change a rank";
  }
  return test.earlier ? exclusion(*test.earlier) : std::nullopt;
}

bool Settings::moves_rows_of(const Case& test) const {
  return conventions.standardize ||
         (metric && metric != test.metric.value_or(tables::Metric::euclidean));
}

Case Settings::as_measured(Case test) const {
  if (metric) test.metric = metric;
  return conventions.standardize ? standardized(std::move(test)) : test;
}

bool Settings::may_give_up(const Case& test) const {
  const TagRecord* const tag = find_tag(test.tag);
  return names_coalitions(test) || (tag != nullptr && tag->may_be_given_up);
}

void Conventions::impose(Case& test) const {
  if (tie && test.rules.has_tie()) {
    test.rules.tie = tie == TieRule::win ? games::Tie::win : games::Tie::lose;
  }
  if (default_target) test.rules.default_target = *default_target;
  if (default_is_mean) {
    Rational total;
    for (const auto& row : test.rows) total += row.y;
    test.rules.default_target = total / test.size();
  }
  if (infer_classes && shows_its_classes(test)) {
    test.rules.classes = 1 + static_cast<std::size_t>(std::ranges::max(test.rows, {}, &Point::y).y);
  }
  if (distinct_classes && has_rows_for_its_queries(test)) number_the_distinct_labels(test);
}

Rational Conventions::factor(const Case& test) const {
  Rational parts = scale * (negate ? -1 : 1) * (sum ? test.queries.size() : 1);
  if (!scale_by_size) return parts;
  switch (*scale_by_size) {
    case Factor::k: return parts * test.rules.k;
    case Factor::over_k: return parts / test.rules.k;
    case Factor::n: return parts * test.size();
    case Factor::over_n: break;
  }
  return parts / test.size();
}

std::vector<std::string> as_arguments(const Options& options) {
  std::vector<std::string> arguments;
  for (const auto& option : all_options()) {
    const auto found = options.find(std::string(option.name));
    if (found == options.end() || found->second == "false") continue;
    arguments.push_back(as_flag(option.name));
    if (!option.placeholder.empty()) arguments.push_back(found->second);
  }
  return arguments;
}

}  // namespace shapcert::audit
