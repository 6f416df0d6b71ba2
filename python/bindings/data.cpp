#include <nanobind/ndarray.h>

#include <cstdint>
#include <limits>

#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

template <class Item>
using Matrix = nb::ndarray<const Item, nb::ndim<2>, nb::device::cpu>;
template <class Item>
using Vector = nb::ndarray<const Item, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Stored, class Item>
std::vector<Stored> list_of(nb::handle array) {
  const auto vector = nb::cast<Vector<Item>>(array);
  return std::vector<Stored>(vector.data(), vector.data() + vector.size());
}

/// Of one dimension or two.
tables::Array view_of(nb::handle array) {
  const auto interface = nb::cast<nb::dict>(array.attr("__array_interface__"));
  const auto address = nb::cast<std::uintptr_t>(interface["data"][0]);
  const auto strides = nb::cast<std::vector<std::ptrdiff_t>>(array.attr("strides"));
  return {reinterpret_cast<const std::byte*>(address),  // NOLINT(performance-no-int-to-ptr)
          tables::Array::Type::parse(nb::cast<std::string>(interface["typestr"])),
          strides.size() == 1 ? 1 : nb::cast<std::size_t>(interface["shape"][1]), strides.front(),
          strides.back()};
}

std::vector<std::string> texts_of(nb::handle list) {
  std::vector<std::string> texts;
  for (const auto item : list) {
    const auto text = nb::cast<nb::bytes>(item);
    texts.emplace_back(text.c_str(), text.size());
  }
  return texts;
}

tables::TypedColumn column_of(nb::handle given) {
  const nb::object gaps = given.attr("gaps");
  return {.cells = view_of(given.attr("cells")),
          .texts = texts_of(given.attr("texts")),
          .gaps = gaps.is_none() ? std::nullopt : std::optional(view_of(gaps)),
          .is_categorical = nb::cast<bool>(given.attr("is_categorical")),
          .has_fractions = nb::cast<bool>(given.attr("has_fractions")),
          .is_printed = nb::cast<bool>(given.attr("is_printed"))};
}

tables::Table table_of(nb::handle given, const tables::ReadOptions& reading) {
  const nb::object array = given.attr("array");
  tables::TypedColumns typed{
      .rows = nb::cast<std::size_t>(given.attr("rows")),
      .array = array.is_none() ? std::nullopt : std::optional(view_of(array)),
      .names = texts_of(given.attr("names")),
      .is_list = nb::cast<bool>(given.attr("is_list")),
      .is_frame = nb::cast<bool>(given.attr("is_frame"))};
  for (const auto column : given.attr("columns")) typed.columns.push_back(column_of(column));
  return {nb::cast<std::string>(given.attr("name")), std::move(typed), reading};
}

}  // namespace

tables::Sources sources_of(nb::handle given, const tables::ReadOptions& reading,
                           std::deque<tables::Table>& tables) {
  const auto read = [&](const char* part) -> const tables::Table* {
    const nb::object table = given.attr(part);
    return table.is_none() ? nullptr : &tables.emplace_back(table_of(table, reading));
  };
  return {read("targets"), read("features"), read("providers"), read("bins"),
          read("query_weights")};
}

valuation::PlayerSource source_of(nb::handle ranking, bool has_test_set) {
  if (ranking.is_none()) return {};
  return [has_test_set, order = nb::cast<Matrix<std::uint32_t>>(ranking.attr("order")),
          weights = nb::cast<Matrix<double>>(ranking.attr("weights")),
          first = nb::cast<std::size_t>(ranking.attr("first"))](std::size_t query) {
    valuation::Players players;
    for (std::size_t rank = 0; rank < order.shape(1); ++rank) {
      if (order(query - first, rank) == std::numeric_limits<std::uint32_t>::max()) continue;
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
