#include "data/tables/roles.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/row_index.hpp"
#include "data/tables/twins.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

std::size_t column_for(std::string_view option, const Table& table, const std::string& name) {
  return at_place(mention(option), [&] { return table.column(name); });
}

void check_rows(const Sources& side) {
  const Table& first = side.features != nullptr ? *side.features : *side.targets;
  for (const Table* table : {side.targets, side.providers, side.bins, side.query_weights}) {
    if (table == nullptr || table->rows() == first.rows()) continue;
    throw InputError(fmt::format("{} has {} entries for {} rows of {}", table->name(),
                                 table->rows(), first.rows(), first.name()));
  }
}

void refuse_total_row(const Table& table) {
  static const std::unordered_set<std::string> words{"total", "totals",  "grandtotal", "sum",
                                                     "summe", "average", "mean"};
  const std::size_t last = table.rows() - 1;
  std::string word = name_key(table.cell(last, 0));
  if (word.ends_with(':')) word.pop_back();
  if (!words.contains(word)) return;
  for (std::size_t row = 0; row < last; ++row) {
    if (words.contains(name_key(table.cell(row, 0)))) return;
  }
  throw InputError(
      fmt::format("{}: {} looks like a row of totals; remove the line, or use {} if it is data",
                  table.place(last, 0), quote(table.cell(last, 0)),
                  mention("keep", quote(table.columns()[0]))));
}

/// Files that were joined whole have it, perhaps after a byte order mark.
void refuse_repeated_header(const Roles& roles) {
  std::vector<const Column*> named;
  for (const auto* columns : {&roles.features, &roles.targets}) {
    for (const Column& column : *columns) {
      if (column.binary(0) != nullptr || column.is_kept) return;
      if (column.table(0).has_header()) named.push_back(&column);
    }
  }
  for (std::size_t at = 0; named.size() > 1 && at < named[0]->size(); ++at) {
    const auto has_its_name = [&](const Column* column) {
      auto cell = column->stored(at);
      if (cell.starts_with(byte_order_mark)) cell.remove_prefix(byte_order_mark.size());
      return cell == column->name();
    };
    // pandas names the columns of an array 0, 1 and so on, which a row may well hold.
    if (!std::ranges::all_of(named, has_its_name) || resembles_number(named[0]->name())) continue;
    throw InputError(
        fmt::format("{}: this row repeats the header; remove it, or use {} if it is data",
                    named[0]->place(at), mention("keep", quote(named[0]->name()))));
  }
}

bool have_same_cells(const Column& a, const Column& b) {
  constexpr std::size_t fewest_rows = 4;
  const bool binary = a.binary(0) != nullptr && b.binary(0) != nullptr;
  const auto are_alike = [](Wide x, Wide y) { return x == y || (isnan(x) && isnan(y)); };
  for (std::size_t row = 0; row < a.training_rows(); ++row) {
    if (binary ? !are_alike(a.binary(0)->number(row), b.binary(0)->number(row))
               : a.cell(row) != b.cell(row))
      return false;
  }
  return a.training_rows() >= fewest_rows;
}

/// For a frame of features, with the targets given apart from it.
void refuse_target_as_feature(const Roles& roles) {
  for (const Column& target : roles.targets) {
    const bool named = target.table(0).has_header() && !resembles_number(target.name());
    for (const Column& feature : roles.features) {
      if (feature.is_kept ||
          !(named ? feature.name() == target.name() : have_same_cells(feature, target)))
        continue;
      const std::string name = quote(feature.name());
      throw InputError(fmt::format(
          "{}: column {} is the target, which would predict itself; leave it out with {}, or use "
          "{} if it is a feature",
          feature.table(0).name(), name, mention("drop", name), mention("keep", name)));
    }
  }
}

class Casting {
 public:
  Casting(const Sources& train, const std::optional<Sources>& test, const EncodeOptions& options)
      : train_(train),
        test_(test.value_or(Sources{nullptr})),
        options_(options),
        named_(train.features != nullptr && train.features->has_header() ? *train.features
                                                                         : *train.targets),
        text_(marked("text", options.text)),
        kept_(marked("keep", options.keep)),
        taken_(marked("drop", options.drop)) {}

  Roles run() && {
    const Table& table = *train_.targets;
    const auto targets = target_columns();
    std::optional<std::size_t> provider;
    std::optional<std::size_t> bin;
    for (const auto& name : options_.drop) take("drop", name, targets);
    if (options_.id) take("id", *options_.id, targets);
    if (options_.group) provider = take("group", *options_.group, targets);
    if (options_.bin) bin = take("bin", *options_.bin, targets);
    const auto weights = find_query_weights(targets);
    const auto features = feature_columns(targets);
    if (!kept_[0] && !text_[0] && !named_.is_list()) {
      refuse_total_row(named_);
      const Table* twin = &named_ == &table ? test_.targets : test_.features;
      if (twin != nullptr && twin->columns()[0] == named_.columns()[0]) refuse_total_row(*twin);
    }
    const Twins twins(table, test_.targets, roles_.notes, weights);
    for (const auto c : targets) roles_.targets.push_back(flagged(twins.in_both(c)));
    if (provider) roles_.providers = Column({{&table, *provider}});
    if (train_.providers != nullptr) roles_.providers = Column({{train_.providers, 0}});
    if (bin) roles_.bins = flagged(twins.in_both(*bin));
    if (train_.bins != nullptr)
      roles_.bins = Twins(*train_.bins, test_.bins, roles_.notes).in_both(0);
    if (!features.empty()) {
      const bool apart = train_.features != &table;
      const Twins own = apart ? Twins(*train_.features, test_.features, roles_.notes) : twins;
      for (const auto c : features) roles_.features.push_back(flagged(own.in_both(c, true)));
      if (apart && train_.features->has_header()) refuse_target_as_feature(roles_);
    }
    refuse_repeated_header(roles_);
    return std::move(roles_);
  }

 private:
  [[nodiscard]] std::vector<bool> marked(std::string_view option,
                                         const std::vector<std::string>& names) const {
    std::vector<bool> found(named_.columns().size());
    for (const auto& name : names) found[column_for(option, named_, name)] = true;
    return found;
  }

  [[nodiscard]] Column flagged(Column column) const {
    const auto [table, c] = column.parts()[0];
    column.is_text = table == &named_ && text_[c];
    column.is_kept = table == &named_ && (text_[c] || kept_[c]);
    return column;
  }

  [[nodiscard]] std::vector<std::size_t> target_columns() const {
    std::vector<std::size_t> columns(options_.targets.empty() ? train_.targets->columns().size()
                                                              : 0);
    std::iota(columns.begin(), columns.end(), 0);
    for (const auto& name : options_.targets) {
      const std::size_t column = column_for("target", *train_.targets, name);
      if (std::ranges::count(columns, column) > 0)
        throw InputError(mention("target") + " names a column twice");
      columns.push_back(column);
    }
    return columns;
  }

  std::size_t take(std::string_view option, const std::string& name,
                   const std::vector<std::size_t>& targets) {
    const std::size_t column = column_for(option, named_, name);
    if (&named_ == train_.targets && std::ranges::count(targets, column) > 0)
      throw InputError(fmt::format("{}: {} is the target", mention(option), quote(name)));
    taken_[column] = true;
    return column;
  }

  /// Gives their place in the queries' table of targets, if they are there.
  std::optional<std::size_t> find_query_weights(const std::vector<std::size_t>& targets) {
    const Sources& queries = test_.targets != nullptr ? test_ : train_;
    if (queries.query_weights != nullptr)
      roles_.query_weights = Column({{queries.query_weights, 0}});
    if (!options_.query_weights) return std::nullopt;
    const std::string& name = *options_.query_weights;
    const auto is_in = [&](const Table& table) {
      return std::ranges::count(table.columns(), name_key(name), name_key) > 0;
    };
    if (is_in(named_)) take("query-weights", name, targets);
    if (options_.may_lack_query_weights && !is_in(*queries.targets)) return std::nullopt;
    const std::size_t column = column_for("query-weights", *queries.targets, name);
    roles_.query_weights = Column({{queries.targets, column}});
    return column;
  }

  std::vector<std::size_t> feature_columns(const std::vector<std::size_t>& targets) {
    if (train_.features == nullptr || options_.bin || train_.bins != nullptr) return {};
    const Table& table = *train_.features;
    const auto likeness = index_likeness(table);
    std::vector<std::size_t> columns;
    for (std::size_t c = 0; c < likeness.size(); ++c) {
      if (&table == train_.targets && std::ranges::count(targets, c) > 0) continue;
      if (&table != &named_ || kept_[c] || (!taken_[c] && !is_left_out_as_index(c, likeness[c])))
        columns.push_back(c);
    }
    if (!columns.empty()) return columns;
    throw InputError(table.name() + ": no column is left as a feature" +
                     (roles_.notes.empty() ? "" : "; " + roles_.notes.back()));
  }

  bool is_left_out_as_index(std::size_t column, IndexLikeness likeness) {
    if (text_[column]) return false;
    const std::string name = quote(named_.columns()[column]);
    const std::string called = named_.columns()[column].empty()
                                   ? fmt::format("the unnamed column {}", column + 1)
                                   : "column " + name;
    switch (likeness) {
      case IndexLikeness::none: break;
      case IndexLikeness::possible:
        roles_.notes.push_back(
            fmt::format("{} is a feature, but may be a row index; {} leaves it out", called,
                        mention("drop", name)));
        break;
      case IndexLikeness::id:
        throw InputError(fmt::format(
            "{}: {} looks like an id, since it counts the rows or differs in each; use {}{} to "
            "leave it out, or {} to make it a feature",
            named_.place(0, column), name,
            named_.is_file() ? mention("id", name) + " to copy it to the output, " : "",
            mention("drop", name), mention("keep", name)));
      case IndexLikeness::index:
        roles_.notes.push_back(fmt::format("{} is left out as a row index; {} makes it a feature",
                                           called, mention("keep", name)));
        if (!named_.is_file()) roles_.former_options.push_back(mention("keep", name));
        return true;
    }
    return false;
  }

  const Sources& train_;
  Sources test_;
  const EncodeOptions& options_;
  const Table& named_;  // The table whose columns the options name.
  std::vector<bool> text_;
  std::vector<bool> kept_;
  std::vector<bool> taken_;
  Roles roles_;
};

}  // namespace

Roles roles_of(const Sources& train, const std::optional<Sources>& test,
               const EncodeOptions& options) {
  check_rows(train);
  if (test) check_rows(*test);
  return Casting(train, test, options).run();
}

}  // namespace shapcert::tables
