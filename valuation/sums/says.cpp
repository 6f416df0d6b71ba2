#include "valuation/sums/says.hpp"

#include "base/errors.hpp"

namespace shapcert::valuation {

void Says::Tally::meet(games::Label label, std::uint64_t say) {
  if (say < rival || (say == rival && label > rival_class)) return;
  rival = say;
  rival_class = label;
}

void Says::close_if_whole(games::Label label) {
  const OpenClass& sums = open.at(label);
  if (sums.done < sums.size) return;
  for (std::size_t row = 0; row < tallies.size(); ++row) {
    Tally& tally = tallies[row];
    tally.all += sums.by_row[row];
    if (label == tally.own_class) {
      tally.own = sums.by_row[row];
    } else {
      tally.meet(label, sums.by_row[row]);
    }
  }
  open.erase(label);
}

void Says::merge(Says&& other) {
  if (tallies.size() != other.tallies.size() || means.size() != other.means.size())
    throw InputError("the partial results come from different valuations");
  for (std::size_t row = 0; row < tallies.size(); ++row) {
    const Tally& more = other.tallies[row];
    tallies[row].all += more.all;
    tallies[row].own += more.own;
    tallies[row].meet(more.rival_class, more.rival);
  }
  for (std::size_t row = 0; row < means.size(); ++row) {
    means[row].weights += other.means[row].weights;
    means[row].weighted_targets += other.means[row].weighted_targets;
  }
  open.merge(other.open);
  // Those that both had stay behind.
  for (const auto& [label, more] : other.open) {
    OpenClass& sums = open.at(label);
    sums.done += more.done;
    for (std::size_t row = 0; row < tallies.size(); ++row) sums.by_row[row] += more.by_row.at(row);
    close_if_whole(label);
  }
}

}  // namespace shapcert::valuation
