#include "data/tables/twins.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {

Twins::Twins(const Table& train, const Table* test, std::vector<std::string>& notes,
             std::optional<std::size_t> expected)
    : train_(&train), test_(test), twins_(train.columns().size()) {
  if (test == nullptr) return;
  const auto& names = train.columns();
  const bool by_position =
      !train.has_header() || !test->has_header() || train.is_list() || test->is_list();
  if (by_position && names.size() != test->columns().size()) {
    throw InputError(fmt::format("{} has {} columns, and {} has {}; {}they must have the same",
                                 train.name(), names.size(), test->name(), test->columns().size(),
                                 train.is_file() ? "without a header in both, " : ""));
  }
  if (by_position || names == test->columns()) {
    for (std::size_t c = 0; c < names.size(); ++c) twins_[c] = c;
    return;
  }
  std::unordered_map<std::string, std::vector<std::size_t>> theirs;
  std::unordered_map<std::string, std::size_t> ours;
  for (const auto& name : names) ++ours[name_key(name)];
  for (std::size_t c = 0; c < test->columns().size(); ++c) {
    const auto key = name_key(test->columns()[c]);
    theirs[key].push_back(c);
    if (!ours.contains(key) && c != expected) {
      notes.push_back(fmt::format("column {} is only in {}, and is left out",
                                  quote(test->columns()[c]), test->name()));
    }
  }
  for (std::size_t c = 0; c < names.size(); ++c) {
    const auto key = name_key(names[c]);
    if (ours[key] == 1 && theirs[key].size() == 1) twins_[c] = theirs[key][0];
  }
}

Column Twins::in_both(std::size_t column, bool is_feature) const {
  if (test_ == nullptr) return Column({{train_, column}});
  if (const auto twin = twins_[column]) return Column({{train_, column}, {test_, *twin}});
  // The name is absent from the test table, or its letter case must tell two columns apart.
  const std::string& name = train_->columns()[column];
  const auto& theirs = test_->columns();
  if (std::ranges::find(theirs, name) != theirs.end() && train_->column(name) == column) {
    return Column({{train_, column}, {test_, test_->column(name)}});
  }
  std::string way_out = "; leave it out with " + mention("drop");
  if (train_->is_file()) way_out += fmt::format(", {} or {}", mention("id"), mention("group"));
  throw InputError(fmt::format("{}: there is no column {}, which {} has{}", test_->name(),
                               quote(name), train_->name(), is_feature ? way_out : ""));
}

}  // namespace shapcert::tables
