#include "audit/cases/cases.hpp"

#include <algorithm>
#include <iterator>

#include "algorithms/core/additive_game.hpp"
#include "algorithms/core/losses.hpp"
#include "audit/cases/table_cases.hpp"
#include "audit/cases/tags.hpp"

namespace shapcert::audit {
namespace {

/// Each window with real weights adds 35 digits to an exact value, and Python prints only 4,300.
constexpr double most_real_windows = 110;
/// Past this many pairs of a row and a query, the truth with weights takes many seconds.
constexpr std::size_t most_weighted_pairs = 10'000;
/// Past this K, only a quadratic loss and a vote have a quick truth with unequal weights.
constexpr std::size_t largest_weighted_k = 11;
constexpr std::size_t most_repeated_queries = 3;

/// Whether the game has such cases, and their truth is quick to find.
bool suits(const Settings& settings, const Size& size) {
  const GameTraits game = traits_of(settings.game);
  if (size.n == 0 || !game.allows_k(size.k)) return false;
  if (settings.coalitions) return true;
  if ((settings.own || settings.unbiased) && size.n > most_enumerated_rows) return false;
  if (settings.unbiased && size.queries > most_repeated_queries) return false;
  if (settings.value.is_owen() && !game.has_fast_owen && size.n > most_enumerated_rows)
    return false;
  // These grow with the square of N or faster.
  const bool slow_in_bin = settings.table || !settings.value.is_efficient();
  return game.has_k() || !slow_in_bin || size.n <= 100;
}

/// The kernels whose truth we can compute, in the order in which a tag's repeats take them.
std::vector<Kernel> kernels_for(const Settings& settings, TagRecord::Weights wanted,
                                const Size& size, bool exact) {
  using Weights = TagRecord::Weights;
  if (!traits_of(settings.game).has_kernels()) return {Kernel::uniform};
  const bool votes = is_decided_by_votes(settings.rules);
  const bool small = size.n <= most_enumerated_rows;
  const bool real = small || (algorithms::has_quadratic_loss(settings.rules) && !exact);
  if (wanted == Weights::equal || wanted == Weights::given) {
    const Kernel needed = wanted == Weights::equal ? Kernel::uniform : Kernel::given;
    if (settings.kernel.value_or(needed) != needed) return {};
    return {needed};
  }
  if (settings.kernel == Kernel::inverse_distance && !real) return {};
  if (settings.kernel == Kernel::inverse_distance && votes && wanted == Weights::plain) return {};
  if (settings.kernel) return {*settings.kernel};
  if (wanted == Weights::plain) return {Kernel::uniform};
  if (size.n * size.queries > most_weighted_pairs) return {Kernel::uniform};
  const bool any_k = algorithms::has_quadratic_loss(settings.rules) || settings.rules.has_tie();
  if (!small && !any_k && size.k > largest_weighted_k) return {Kernel::uniform};
  if (!real || wanted == Weights::whole) return {Kernel::given, Kernel::uniform};
  const double windows = algorithms::window_count(size.n, std::min(size.n, size.k)) - size.n - 1;
  if (small && !votes && windows * size.queries > most_real_windows) return {Kernel::uniform};
  if (votes) return {Kernel::inverse_distance, Kernel::uniform, Kernel::given};
  if (wanted == Weights::real) return {Kernel::inverse_distance};
  return {Kernel::inverse_distance, Kernel::uniform, Kernel::inverse_distance};
}

/// The tag's size, under the options that fix K, the metric or the data.
Size size_for(const Settings& settings, const TagRecord& tag, Size size) {
  size = tag.resize(settings, size);
  if (settings.k) {
    const std::size_t k = *settings.k;
    if (tag.follows_k) size.n = size.n < size.k ? std::min(size.n, k - 1) : k + size.n - size.k;
    size.k = k;
  }
  if (settings.data) return size_within(*settings.data, size);
  // On a line, the other metrics are Euclid's or tell no rows apart.
  const bool other_metric = settings.metric && settings.metric != tables::Metric::euclidean;
  if (other_metric && tag.drawing.row == usual_row) {
    size.dimensions = std::max<std::size_t>(2, size.dimensions);
  }
  return size;
}

/// Each case is asked many times, so only each tag's first and last are kept, or a table's every
/// other one.
std::vector<Case> few_of(std::vector<Case> cases, const TagRecord& tag) {
  std::vector<Case> kept;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const bool wanted = tag.from_table ? i % 2 == 0 : i == 0 || i + 1 == cases.size();
    if (wanted) kept.push_back(std::move(cases[i]));
  }
  return kept;
}

std::vector<Case> cases_of_tag(const Settings& settings, const TagRecord& tag, std::uint32_t stream,
                               bool exact) {
  std::vector<Case> cases;
  if (tag.from_table != (settings.data != nullptr) || !tag.suits(settings)) return cases;
  if (exact && tag.may_be_given_up) return cases;
  for (const auto& listed : tag.sizes) {
    const Size size = size_for(settings, tag, listed);
    const auto kernels = kernels_for(settings, tag.weights, size, exact);
    for (std::size_t repeat = 0; repeat < tag.repeats; ++repeat, ++stream) {
      if (kernels.empty() || !suits(settings, size)) continue;
      const Recipe recipe{tag.name, size, kernels[repeat % kernels.size()], repeat};
      if (!tag.from_table) {
        cases.push_back(draw_case(settings, recipe, stream, tag.drawing));
      } else if (auto test = draw_from_table(settings, recipe, stream)) {
        cases.push_back(std::move(*test));
      }
    }
  }
  return settings.unbiased ? few_of(std::move(cases), tag) : cases;
}

}  // namespace

std::vector<Case> draw_cases(const Settings& settings, bool exact) {
  std::vector<Case> cases;
  std::uint32_t stream = 0;
  for (const auto& tag : tag_records()) {
    std::ranges::move(cases_of_tag(settings, tag, stream, exact), std::back_inserter(cases));
    stream += tag.sizes.size() * tag.repeats;
  }
  const auto work = [](const Case& test) { return std::pair(test.size(), test.queries.size()); };
  std::stable_sort(cases.begin(), cases.end(),
                   [&](const Case& a, const Case& b) { return work(a) < work(b); });
  return cases;
}

}  // namespace shapcert::audit
