#include "data/tables/encode.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/cancellation.hpp"
#include "base/floating_point.hpp"
#include "base/pick.hpp"
#include "base/text.hpp"
#include "data/tables/columns/dates.hpp"
#include "data/tables/columns/gaps.hpp"
#include "data/tables/columns/numbers.hpp"
#include "data/tables/guards.hpp"
#include "data/tables/in_place.hpp"
#include "data/tables/roles.hpp"

namespace shapcert::tables {
namespace {

using Rows = std::vector<std::size_t>;

/// Leaves the training rows in `both`, without a second copy of them, and gives the queries'.
template <class Item>
std::vector<Item> split_off(std::vector<Item>& both, const Rows& training, const Rows& queries) {
  auto parted = pick(both, queries);
  if (training.size() < both.size()) both = pick(both, training);
  return parted;
}

/// Release 0.1 kept the digits of such a column, and its checkpoints have a digest of them.
bool has_masked_integers(const Column& column) {
  return std::ranges::any_of(column.parts(), [](const Column::Part& part) {
    const auto* typed = part.table->typed(part.column);
    return typed != nullptr && typed->gaps && typed->cells.type.kind != 'f';
  });
}

/// Reads the training rows and the test rows as one list, and parts them at the end.
class Encoder {
 public:
  Encoder(const Sources& train, const std::optional<Sources>& test, const EncodeOptions& options)
      : options_(options),
        roles_(roles_of(train, test, options)),
        target_(roles_.targets.at(0)),
        dropped_(target_.size()),
        notes_(roles_.notes) {
    data_.has_test_set = test.has_value();
  }

  Encoded run(const Spelling& spelling) && {
    if (roles_.targets.size() == 1) {
      read_target();
    } else {
      read_several_targets();
    }
    const bool in_place = stays_in_place();
    for (const auto& column : roles_.features) {
      const std::size_t before = features_.categories.size();
      if (!in_place) read_feature(column);
      if (column.table(0).has_header() || column.typed(0) == nullptr)
        features_.names.push_back({column.name(), features_.categories.size() > before});
    }
    if (roles_.bins) bins_ = read_keys(*roles_.bins, false).codes;
    if (roles_.providers) read_groups(*roles_.providers);
    part(in_place);
    if (roles_.query_weights) read_query_weights(*roles_.query_weights);
    check_classes(target_, data_, notes_);
    check_test_set(data_, notes_);
    for (const auto& text : notes_) data_.notes.push_back(spell(text, spelling));
    if (!roles_.former_options.empty()) {
      result_.resuming_advice =
          spell(fmt::format("; if shapcert 0.1 made it from the same data, add {}",
                            fmt::join(roles_.former_options, " and ")),
                spelling);
    }
    result_.data = std::move(data_);
    return std::move(result_);
  }

 private:
  template <class... Arguments>
  void note(fmt::format_string<const Arguments&...> text, const Arguments&... arguments) {
    notes_.push_back(fmt::format(text, arguments...));
  }

  void was_read_with(std::string option) {
    auto& former = roles_.former_options;
    if (std::ranges::find(former, option) == former.end()) former.push_back(std::move(option));
  }

  /// Refuses the missing cells, or marks their rows to be dropped, or leaves them to be filled.
  template <class Item>
  void handle_gaps(const Column& column, const std::vector<Item>& items, bool fillable) {
    const auto gaps = gaps_in(items);
    if (gaps.empty()) return;
    check_gaps(column, gaps, options_.missing, fillable);
    if (options_.missing == Missing::mean && fillable) {
      note("column {}: missing cells filled: {}", quote(column.name()), gaps.size());
      return;
    }
    for (const auto at : gaps) dropped_[at] = true;
  }

  [[nodiscard]] bool is_decimal(const Column& column) const {
    return !options_.binary && has_short_floats(column, true);
  }

  Categories categories(const Column& column, bool marks_are_missing, bool numeric) {
    auto read = read_categories(column, {options_.case_sensitive, marks_are_missing, numeric});
    if (!read.merged.empty()) {
      note("column {}: {} count as the same; {} tells them apart", quote(column.name()),
           read.merged, mention("case-sensitive"));
    }
    if (column.typed(0) != nullptr && !numeric && !options_.case_sensitive &&
        !(read.merged.empty() && std::ranges::is_sorted(read.names)))
      was_read_with(mention("case-sensitive"));
    return read;
  }

  /// Classes or bins, which may be numbers or words.
  Categories read_keys(const Column& column, bool marks_are_missing) {
    const bool is_text = column.is_text || (column.is_categorical() && column.binary(0) == nullptr);
    auto read =
        categories(column, marks_are_missing && !is_text, !is_text && is_all_numbers(column));
    handle_gaps(column, read.codes, false);
    return read;
  }

  void read_target() {
    const TargetKind kind = options_.target_kind;
    const bool is_open = kind == TargetKind::as_found || kind == TargetKind::likely_classes;
    const bool are_given = target_.is_text || (is_open && target_.is_categorical());
    if (kind == TargetKind::as_found && !are_given && holds_dates(target_)) {
      throw InputError(fmt::format(
          "{}: the target holds dates, such as {}; give numbers, or use {} if they are classes",
          target_.place(0), quote(target_.cell(0)), mention("loss", "brier")));
    }
    // Under a radius, numbers may stand beside words.
    const bool may_be_numbers = kind != TargetKind::classes && !are_given &&
                                (kind != TargetKind::likely_classes || is_all_numbers(target_));
    const auto numbers = may_be_numbers ? read_doubles(target_, true) : std::nullopt;
    if (numbers && !(is_open && are_classes(target_, *numbers, kind, notes_))) {
      handle_gaps(target_, *numbers, false);
      return;
    }
    if (kind == TargetKind::numbers) {
      throw InputError(fmt::format("{}: the target holds text, such as {}; {} values classes",
                                   target_.place(0), quote(target_.cell(0)),
                                   mention("loss", "brier")));
    }
    auto classes = read_keys(target_, true);
    if (is_open && are_given && !target_.is_text) check_given_classes(target_, classes);
    labels_ = std::move(classes.codes);
    data_.class_names = std::move(classes.names);
  }

  void read_several_targets() {
    const TargetKind kind = options_.target_kind;
    if (kind == TargetKind::classes || kind == TargetKind::likely_classes) {
      throw InputError(fmt::format("{}: a game of classes takes one target a row, and there are {}",
                                   target_.table(0).name(), roles_.targets.size()));
    }
    for (const auto& column : roles_.targets) {
      const bool is_text =
          column.is_text || (column.is_categorical() && kind != TargetKind::numbers);
      const auto numbers = is_text ? std::nullopt : read_doubles(column, true);
      if (!numbers) {
        throw InputError(fmt::format(
            "{}: several targets must all be numbers, and this one is text", column.place(0)));
      }
      handle_gaps(column, *numbers, false);
    }
  }

  bool stays_in_place() {
    if (!fill_their_arrays(roles_.features)) return false;
    const ArraySurvey survey(roles_.features);
    if (const Column* faulty = survey.first_faulty()) {
      // A refusal should come before the copy.
      if (const auto gaps = gaps_in(read_doubles(*faulty).value()); !gaps.empty())
        check_gaps(*faulty, gaps, options_.missing, true);
      return false;
    }
    return options_.binary || !survey.needs_digits(notes_);
  }

  std::optional<Numbers> numbers_in(const Column& column) {
    if (column.is_text || column.is_categorical()) return std::nullopt;
    const auto* typed = column.typed(0);
    const bool has_dates = holds_dates(column);
    auto doubles = has_dates ? std::nullopt : read_doubles(column);
    if (has_dates || (doubles && typed != nullptr && !typed->is_binary() && !typed->has_fractions))
      was_read_with(mention("text", quote(column.name())));
    if (doubles) {
      return with_digits(column, std::move(*doubles), is_decimal(column),
                         options_.binary && has_masked_integers(column));
    }
    if (!has_dates) return std::nullopt;
    note("column {} holds dates or times, which count in seconds", quote(column.name()));
    return read_dates(column);
  }

  void read_feature(const Column& column) {
    stop_if_cancelled();
    if (auto numbers = numbers_in(column)) {
      handle_gaps(column, numbers->rounded, true);
      // The digest of a checkpoint lists long numbers for the queries too, even with no test set.
      auto& listed = numbers->written.fractions;
      const Values again = data_.has_test_set || column.typed(0) != nullptr ? Values() : listed;
      listed.insert(listed.end(), again.begin(), again.end());
      features_.written.push_back(std::move(numbers->written));
      features_.numbers.push_back(std::move(numbers->rounded));
      return;
    }
    const bool numeric = !column.is_text && column.binary(0) != nullptr && is_all_numbers(column);
    auto read = categories(column, false, numeric);
    handle_gaps(column, read.codes, true);
    if (!column.is_kept && !column.is_categorical()) {
      check_repeats(column, read);
      note("column {} is text, with {} {}", quote(column.name()), read.names.size(),
           read.names.size() == 1 ? "category" : "categories");
    }
    features_.categories.push_back(std::move(read.codes));
  }

  void read_groups(const Column& column) {
    auto read = categories(
        column, false, options_.binary && column.binary(0) != nullptr && is_all_numbers(column));
    // A provider's rows are never dropped or given away for want of a name.
    const auto gap = std::find(read.codes.begin(), read.codes.end(), missing_code);
    if (gap != read.codes.end() && options_.missing != Missing::drop) {
      throw InputError(column.place(gap - read.codes.begin()) +
                       ": the provider is missing; name one, or use " + mention("missing", "drop"));
    }
    handle_gaps(column, read.codes, false);
    groups_ = std::move(read.codes);
    data_.group_names = std::move(read.names);
    result_.provider_rows = std::move(read.firsts);
  }

  void read_query_weights(const Column& column) {
    const Rows& rows = data_.test.file_rows;
    check_query_weights(column, rows);
    data_.test.query_weights = exact_numbers(column, rows, is_decimal(column));
    if (!data_.has_test_set) data_.train.query_weights = data_.test.query_weights;
  }

  Rows rows_kept(std::size_t first) {
    const Table& table = target_.table(first);
    const auto& name = (roles_.features.empty() ? target_ : roles_.features[0]).table(first).name();
    Rows kept;
    kept.reserve(table.rows());
    for (std::size_t at = first; at < first + table.rows(); ++at) {
      if (!dropped_[at]) kept.push_back(at);
    }
    if (kept.empty()) throw InputError(name + ": every row has a missing cell");
    if (table.title_lines() > 0) {
      note("{}: lines passed over as a title: {}", table.name(), table.title_lines());
    }
    if (kept.size() < table.rows()) {
      note("{}: rows dropped for a missing cell: {}", name, table.rows() - kept.size());
    }
    return kept;
  }

  /// All but the features.
  [[nodiscard]] Samples samples(const Rows& kept, std::size_t first) const {
    Samples result{.features = {kept.size()},
                   .labels = pick(labels_, kept),
                   .bins = pick(bins_, kept),
                   .file_rows = kept};
    for (auto& row : result.file_rows) row -= first;
    for (std::size_t t = 0; t < roles_.targets.size() && labels_.empty(); ++t) {
      const Column& column = roles_.targets[t];
      result.targets.push_back(exact_numbers(column, kept, is_decimal(column)));
    }
    return result;
  }

  void attach_array(Samples& side, std::size_t first) const {
    const Table& table = roles_.features[0].table(first);
    auto& array = side.features.array.emplace(table.array().value());
    if (side.size() < table.rows()) array.picked = side.file_rows;
  }

  void part(bool in_place) {
    const std::size_t split = target_.training_rows();
    const Rows training = rows_kept(0);
    const Rows queries = data_.has_test_set ? rows_kept(split) : Rows();
    data_.train = samples(training, 0);
    data_.test = data_.has_test_set ? samples(queries, split) : data_.train;
    for (const int group : pick(groups_, training)) data_.train.groups.push_back(group);
    // The means are the same before and after parting, but checkpoints hold the digest of each way.
    const bool fills = options_.missing == Missing::mean;
    const bool fills_later = options_.binary && data_.has_test_set;
    if (fills && !fills_later) fill_gaps(features_, training);
    Features& train = data_.train.features = std::move(features_);
    Features& test = data_.test.features;
    train.rows = training.size();
    Features parted{test.rows};
    for (auto& column : train.numbers)
      parted.numbers.push_back(split_off(column, training, queries));
    for (auto& column : train.categories)
      parted.categories.push_back(split_off(column, training, queries));
    for (auto& column : train.written)
      parted.written.push_back({split_off(column.cells, training, queries), column.fractions});
    parted.names = train.names;
    if (data_.has_test_set) test = std::move(parted);
    if (fills && fills_later) fill_gaps(train, test);
    if (in_place) attach_array(data_.train, 0);
    if (in_place && data_.has_test_set) attach_array(data_.test, split);
  }

  const EncodeOptions& options_;
  Roles roles_;
  const Column& target_;
  std::vector<bool> dropped_;
  Notes notes_;
  Features features_;
  std::vector<games::Label> labels_;
  std::vector<int> bins_;
  std::vector<int> groups_;
  Dataset data_;
  Encoded result_;
};

}  // namespace

Encoded encode(const Sources& train, const std::optional<Sources>& test,
               const EncodeOptions& options, const Spelling& spelling) {
  const StandardFloatingPoint mode;
  return Encoder(train, test, options).run(spelling);
}

Dataset encode(const Table& train, const Table& test, const EncodeOptions& options) {
  return encode(Sources{&train, &train}, Sources{&test, &test}, options).data;
}

}  // namespace shapcert::tables
