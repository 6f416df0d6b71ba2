#include <nanobind/ndarray.h>

#include "data/tables/cell.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

template <class Item>
using Matrix = nb::ndarray<const Item, nb::ndim<2>, nb::device::cpu>;
template <class Item>
using Vector = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Item>
std::vector<std::vector<Item>> columns_of(nb::handle array) {
  const auto matrix = nb::cast<Matrix<Item>>(array);
  std::vector<std::vector<Item>> columns(matrix.shape(1), std::vector<Item>(matrix.shape(0)));
  const auto view = matrix.view();
  for (std::size_t r = 0; r < view.shape(0); ++r) {
    for (std::size_t c = 0; c < view.shape(1); ++c) columns[c][r] = view(r, c);
  }
  return columns;
}

/// Nothing for None.
template <class Stored, class Item = int>
std::vector<Stored> list_of(nb::handle array) {
  if (array.is_none()) return {};
  const auto vector = nb::cast<Vector<Item>>(array);
  return std::vector<Stored>(vector.data(), vector.data() + vector.size());
}

tables::Array view_of(nb::handle array) {
  const auto interface = nb::cast<nb::dict>(array.attr("__array_interface__"));
  const auto address = nb::cast<std::uintptr_t>(interface["data"][0]);
  const auto strides = nb::cast<std::vector<std::ptrdiff_t>>(array.attr("strides"));
  return {reinterpret_cast<const std::byte*>(address),  // NOLINT(performance-no-int-to-ptr)
          tables::Array::Type::parse(nb::cast<std::string>(interface["typestr"])),
          nb::cast<std::size_t>(interface["shape"][1]), strides[0], strides[1]};
}

tables::Features features_of(nb::handle given) {
  tables::Features features{.rows = nb::len(given),
                            .categories = columns_of<int>(given.attr("categories"))};
  for (const auto name : given.attr("names"))
    features.names.push_back({nb::cast<std::string>(name)});
  if (!nb::cast<bool>(given.attr("by_column"))) {
    features.array = view_of(given.attr("numbers"));
    return features;
  }
  features.numbers = columns_of<double>(given.attr("numbers"));
  features.written.resize(features.numbers.size());
  for (const auto [column, texts] : nb::cast<nb::dict>(given.attr("written"))) {
    tables::Written& written = features.written.at(nb::cast<std::size_t>(column));
    for (const auto text : texts)
      written.cells.push_back(tables::read_written(nb::cast<std::string>(text), {}, written));
  }
  return features;
}

Values targets_of(nb::handle targets) {
  if (!nb::isinstance<nb::list>(targets)) return list_of<Rational, double>(targets);
  Values numbers;
  for (const auto text : targets) numbers.push_back(parse_number(nb::cast<std::string>(text)));
  return numbers;
}

}  // namespace

tables::Samples samples_of(nb::handle given) {
  tables::Samples samples{.features = features_of(given),
                          .labels = list_of<int>(given.attr("labels")),
                          .bins = list_of<int>(given.attr("bins")),
                          .groups = list_of<long>(given.attr("groups"))};
  for (const auto targets : given.attr("targets")) samples.targets.push_back(targets_of(targets));
  return samples;
}

valuation::PlayerSource source_of(nb::handle ranking, bool has_test_set) {
  if (ranking.is_none()) return {};
  return [has_test_set, order = nb::cast<Matrix<std::uint32_t>>(ranking.attr("order")),
          weights = nb::cast<Matrix<double>>(ranking.attr("weights")),
          first = nb::cast<std::size_t>(ranking.attr("first"))](std::size_t query) {
    valuation::Players players;
    for (std::size_t rank = 0; rank < order.shape(1); ++rank) {
      if (!has_test_set && order(query - first, rank) == query) continue;
      players.rows.push_back(order(query - first, rank));
      players.weights.by_rank.push_back(weights(query - first, players.rows.back()));
    }
    return players;
  };
}

std::optional<tables::Graph> graph_of(nb::handle graph) {
  if (graph.is_none()) return std::nullopt;
  return tables::Graph{list_of<std::size_t, std::int64_t>(graph.attr("starts")),
                       list_of<std::uint32_t, std::uint32_t>(graph.attr("rows")),
                       list_of<double, double>(graph.attr("distances"))};
}

}  // namespace shapcert::python
