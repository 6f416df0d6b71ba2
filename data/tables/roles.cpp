#include "data/tables/roles.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

std::vector<bool> named_columns(const Table& table, const std::vector<std::string>& names,
                                std::string_view option) {
  std::vector<bool> named(table.columns().size());
  for (const auto& name : names) named[at_place(option, [&] { return table.column(name); })] = true;
  return named;
}

std::vector<bool> target_columns(const Table& table, const EncodeOptions& options) {
  const auto& names = options.targets;
  auto named = named_columns(table, names, mention("target"));
  if (std::count(named.begin(), named.end(), true) < std::ssize(names)) {
    throw InputError(mention("target") + " names a column twice");
  }
  return named;
}

}  // namespace

Roles::Roles(const Table& train, const Table& test, const EncodeOptions& options)
    : train_(train),
      test_(test),
      text_(named_columns(train, options.text, mention("text"))),
      kept_(named_columns(train, options.keep, mention("keep"))) {
  const std::vector<bool> is_target = target_columns(train, options);
  std::vector<bool> taken(train.columns().size());
  const auto take = [&](std::string_view option, const std::string& name) {
    const std::size_t column = at_place(option, [&] { return train.column(name); });
    if (is_target[column])
      throw InputError(fmt::format("{}: {} is the target", option, quote(name)));
    taken[column] = true;
  };
  for (const auto& name : options.drop) take(mention("drop"), name);
  if (options.id) take(mention("id"), *options.id);
  if (options.group) take(mention("group"), *options.group);
  if (options.bin) take(mention("bin"), *options.bin);
  const bool has_features = options.has_features && !options.bin;
  const auto likeness = index_likeness(train);
  for (std::size_t c = 0; c < taken.size() && has_features; ++c) {
    if (is_target[c]) continue;
    if (kept_[c] || (!taken[c] && !is_left_out_as_index(c, likeness[c]))) features_.push_back(c);
  }
  if (features_.empty() && has_features) {
    throw InputError(train.name() + ": no column is left as a feature" +
                     (notes_.empty() ? "" : "; " + notes_.back()));
  }
  refuse_total_row(train);
  if (test.columns()[0] == train.columns()[0]) refuse_total_row(test);
  match_columns();
}

bool Roles::is_left_out_as_index(std::size_t column, IndexLikeness likeness) {
  if (text_[column]) return false;
  const std::string name = quote(train_.columns()[column]);
  const std::string called = train_.columns()[column].empty()
                                 ? fmt::format("the unnamed column {}", column + 1)
                                 : "column " + name;
  switch (likeness) {
    case IndexLikeness::none: break;
    case IndexLikeness::possible:
      notes_.push_back(
          spell(fmt::format("{} is a feature, but may be a row index; {} leaves it out", called,
                            mention("drop", name))));
      break;
    case IndexLikeness::id:
      throw InputError(
          fmt::format("{}: {} looks like an id, since it counts the rows or differs in each; use "
                      "{} to copy it to the "
                      "output, {} to leave it out, or {} to make it a feature",
                      train_.place(0, column), name, mention("id", name), mention("drop", name),
                      mention("keep", name)));
    case IndexLikeness::index:
      notes_.push_back(spell(fmt::format("{} is left out as a row index; {} makes it a feature",
                                         called, mention("keep", name))));
      return true;
  }
  return false;
}

void Roles::match_columns() {
  const auto& names = train_.columns();
  twins_.resize(names.size());
  const bool by_position = !train_.has_header() || !test_.has_header();
  if (by_position && names.size() != test_.columns().size()) {
    throw InputError(fmt::format(
        "{} has {} columns and {} has {}; without a header in both, they must have the same",
        train_.name(), names.size(), test_.name(), test_.columns().size()));
  }
  if (by_position || names == test_.columns()) {
    for (std::size_t c = 0; c < names.size(); ++c) twins_[c] = c;
    return;
  }
  std::unordered_map<std::string, std::vector<std::size_t>> theirs;
  std::unordered_map<std::string, std::size_t> ours;
  for (const auto& name : names) ++ours[name_key(name)];
  for (std::size_t c = 0; c < test_.columns().size(); ++c) {
    const auto key = name_key(test_.columns()[c]);
    theirs[key].push_back(c);
    if (!ours.contains(key)) {
      notes_.push_back(fmt::format("column {} is only in {}, and is left out",
                                   quote(test_.columns()[c]), test_.name()));
    }
  }
  for (std::size_t c = 0; c < names.size(); ++c) {
    const auto key = name_key(names[c]);
    if (ours[key] == 1 && theirs[key].size() == 1) twins_[c] = theirs[key][0];
  }
}

Column Roles::in_both(std::size_t column) const {
  if (const auto twin = twins_[column]) return Column({{&train_, column}, {&test_, *twin}});
  // The name is absent from the test table, or its letter case must tell two columns apart.
  const std::string& name = train_.columns()[column];
  const auto& theirs = test_.columns();
  const auto twin = std::find(theirs.begin(), theirs.end(), name);
  if (twin != theirs.end() && train_.column(name) == column) {
    return Column({{&train_, column}, {&test_, test_.column(name)}});
  }
  const bool is_feature = std::find(features_.begin(), features_.end(), column) != features_.end();
  throw InputError(fmt::format(
      "{}: there is no column {}, which {} has{}", test_.name(), quote(name), train_.name(),
      is_feature ? fmt::format("; leave it out with {}, {} or {}", mention("drop"), mention("id"),
                               mention("group"))
                 : ""));
}

void Roles::refuse_total_row(const Table& table) const {
  static const std::unordered_set<std::string> words{"total", "totals",  "grandtotal", "sum",
                                                     "summe", "average", "mean"};
  const std::size_t last = table.rows() - 1;
  std::string word = name_key(table.cell(last, 0));
  if (word.ends_with(':')) word.pop_back();
  if (!words.contains(word) || is_kept(0)) return;
  for (std::size_t row = 0; row < last; ++row) {
    if (words.contains(name_key(table.cell(row, 0)))) return;
  }
  throw InputError(
      fmt::format("{}: {} looks like a row of totals; remove the line, or use {} if it is data",
                  table.place(last, 0), quote(table.cell(last, 0)),
                  mention("keep", quote(table.columns()[0]))));
}

}  // namespace shapcert::tables
