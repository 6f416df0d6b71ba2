#include "data/tables/encode.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/floating_point.hpp"
#include "base/pick.hpp"
#include "base/text.hpp"
#include "data/tables/gaps.hpp"
#include "data/tables/roles.hpp"
#include "data/tables/whole_targets.hpp"

namespace shapcert::tables {
namespace {

Values exact_targets(const Column& column, const std::vector<std::size_t>& kept) {
  // Exact targets are kept, so an exponent in each of them must not fill the memory.
  constexpr std::size_t most_bits = 4096;
  Values targets;
  targets.reserve(kept.size());
  for (const auto at : kept) {
    targets.push_back(read_exact(column.cell(at), column.style(at)));
    if (bit_size(targets.back()) > most_bits) {
      throw LimitError(
          fmt::format("{}: the target is past the limit of {} bits; round or rescale it",
                      column.place(at), most_bits));
    }
  }
  return targets;
}

/// Reads the training rows and the test rows as one list, and parts them at the end.
class Encoder {
 public:
  Encoder(const Table& train, const Table& test, const EncodeOptions& options)
      : train_(train),
        test_(test),
        options_(options),
        roles_(train, test, options),
        target_(roles_.in_both(train.column(options.targets.at(0)))),
        dropped_(target_.size()) {}

  Dataset run() && {
    data_.notes = roles_.notes();
    if (options_.targets.size() == 1) {
      read_target();
    } else {
      read_several_targets();
    }
    for (const auto column : roles_.features()) read_feature(column);
    if (options_.bin) bins_ = read_keys(train_.column(*options_.bin), false).codes;
    if (options_.group) read_groups(Column({{&train_, train_.column(*options_.group)}}));
    const auto training = rows_kept(train_, 0);
    const auto queries = rows_kept(test_, train_.rows());
    if (options_.missing == Missing::mean) fill_gaps(features_, training);
    data_.train = samples(training, 0);
    data_.test = samples(queries, train_.rows());
    for (const int group : pick(groups_, training)) data_.train.groups.push_back(group);
    note_labels();
    return std::move(data_);
  }

 private:
  template <class... Arguments>
  void note(fmt::format_string<const Arguments&...> text, const Arguments&... arguments) {
    data_.notes.push_back(spell(fmt::format(text, arguments...)));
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

  Categories categories(const Column& column, bool marks_are_missing, bool numeric) {
    auto read = read_categories(column, {options_.case_sensitive, marks_are_missing, numeric});
    if (!read.merged.empty()) {
      note("column {}: {} count as the same; {} tells them apart", quote(column.name()),
           read.merged, mention("case-sensitive"));
    }
    return read;
  }

  /// Classes or bins, which may be numbers or words.
  Categories read_keys(std::size_t index, bool marks_are_missing) {
    const Column column = roles_.in_both(index);
    bool numeric = !roles_.is_text(index);
    for (std::size_t at = 0; numeric && at < column.size(); ++at) {
      const auto number = read_double(column.cell(at), column.style(at));
      numeric = number ? std::isfinite(*number) : is_missing_number(column.cell(at));
    }
    auto read = categories(column, marks_are_missing && !roles_.is_text(index), numeric);
    handle_gaps(column, read.codes, false);
    return read;
  }

  void read_target() {
    const std::size_t index = train_.column(options_.targets[0]);
    if (options_.target_kind != TargetKind::classes && !roles_.is_text(index)) {
      if (const auto numbers = read_numbers(target_, true)) {
        handle_gaps(target_, *numbers, false);
        const auto doubt = note_on_whole_targets(*numbers);
        if (doubt && options_.target_kind == TargetKind::as_found) note("{}", *doubt);
        numeric_targets_ = {target_};
        return;
      }
    }
    if (options_.target_kind == TargetKind::numbers) {
      throw InputError(fmt::format("{}: the target holds text, such as {}; {} values classes",
                                   target_.place(0), quote(target_.cell(0)),
                                   mention("loss", "brier")));
    }
    auto classes = read_keys(index, true);
    labels_ = std::move(classes.codes);
    data_.class_names = std::move(classes.names);
  }

  void read_several_targets() {
    if (options_.target_kind == TargetKind::classes) {
      throw InputError("a game of classes takes one " + mention("target"));
    }
    const auto read = [&](const std::string& name) {
      const std::size_t index = train_.column(name);
      Column column = roles_.in_both(index);
      const auto numbers = roles_.is_text(index) ? std::nullopt : read_numbers(column, true);
      if (!numbers) {
        throw InputError(fmt::format(
            "{}: several targets must all be numbers, and this one is text", column.place(0)));
      }
      handle_gaps(column, *numbers, false);
      return column;
    };
    for (const auto& name : options_.targets) numeric_targets_.push_back(read(name));
  }

  void read_feature(std::size_t index) {
    constexpr std::size_t many = 20;
    const Column column = roles_.in_both(index);
    if (auto numbers = roles_.is_text(index) ? std::nullopt : read_numbers(column)) {
      handle_gaps(column, *numbers, true);
      features_.written.push_back(read_written(column, *numbers));
      features_.numbers.push_back(std::move(*numbers));
      features_.names.push_back({column.name()});
      return;
    }
    auto read = categories(column, false, false);
    handle_gaps(column, read.codes, true);
    if (!roles_.is_kept(index)) {
      const bool sparse = read.names.size() > many && 2 * read.names.size() > train_.rows();
      note("column {} is text, with {} {}{}", quote(column.name()), read.names.size(),
           read.names.size() == 1 ? "category" : "categories",
           sparse ? fmt::format("; if they are ids or dates, use {} or {}", mention("id"),
                                mention("drop"))
                  : "");
    }
    features_.categories.push_back(std::move(read.codes));
    features_.names.push_back({column.name(), true});
  }

  void read_groups(const Column& column) {
    auto read = categories(column, false, false);
    // A provider's rows are never dropped or given away for want of a name.
    const auto gap = std::find(read.codes.begin(), read.codes.end(), missing_code);
    if (gap != read.codes.end() && options_.missing != Missing::drop) {
      throw InputError(column.place(gap - read.codes.begin()) +
                       ": the provider is missing; name one, or use " + mention("missing", "drop"));
    }
    handle_gaps(column, read.codes, false);
    groups_ = std::move(read.codes);
    data_.group_names = std::move(read.names);
  }

  std::vector<std::size_t> rows_kept(const Table& table, std::size_t first) {
    std::vector<std::size_t> kept;
    for (std::size_t at = first; at < first + table.rows(); ++at) {
      if (!dropped_[at]) kept.push_back(at);
    }
    if (kept.empty()) throw InputError(table.name() + ": every row has a missing cell");
    if (table.title_lines() > 0) {
      note("{}: lines passed over as a title: {}", table.name(), table.title_lines());
    }
    if (kept.size() < table.rows()) {
      note("{}: rows dropped for a missing cell: {}", table.name(), table.rows() - kept.size());
    }
    return kept;
  }

  [[nodiscard]] Samples samples(const std::vector<std::size_t>& kept, std::size_t first) const {
    Samples result{.features = features_.select(kept),
                   .labels = pick(labels_, kept),
                   .bins = pick(bins_, kept)};
    for (const auto at : kept) result.file_rows.push_back(at - first);
    for (const auto& column : numeric_targets_)
      result.targets.push_back(exact_targets(column, kept));
    return result;
  }

  /// A misspelt label shows as a class of its own.
  void note_labels() {
    std::vector<std::size_t> counts(data_.class_names.size());
    for (const auto label : data_.train.labels) ++counts[label];
    const auto rarest = std::min_element(counts.begin(), counts.end());
    if (rarest == counts.end() || *rarest > 1) return;
    note("{} training row has the class {}", *rarest == 0 ? "no" : "only one",
         quote(data_.class_names[rarest - counts.begin()]));
  }

  const Table& train_;
  const Table& test_;
  const EncodeOptions& options_;
  Roles roles_;
  Column target_;
  std::vector<Column> numeric_targets_;
  std::vector<bool> dropped_;
  Features features_;
  std::vector<games::Label> labels_;
  std::vector<int> bins_;
  std::vector<int> groups_;
  Dataset data_;
};

}  // namespace

Dataset encode(const Table& train, const Table& test, const EncodeOptions& options) {
  const StandardFloatingPoint mode;
  return Encoder(train, test, options).run();
}

}  // namespace shapcert::tables
