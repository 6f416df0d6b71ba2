#include "valuation/checkpoint/totals_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace shapcert::valuation {
namespace {

template <class Item>
Json packed(const std::vector<Item>& items) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
  return Json::binary(std::vector(first, first + items.size() * sizeof(Item)));
}

template <class Item>
void unpack(const Json& entry, std::vector<Item>& items) {
  const auto& bytes = entry.get_binary();
  items.resize(bytes.size() / sizeof(Item));
  std::copy_n(bytes.data(), items.size() * sizeof(Item),
              reinterpret_cast<std::uint8_t*>(items.data()));
}

Json hex_record(const Values& numbers) {
  Json texts = Json::array();
  for (const auto& x : numbers) texts.push_back(x.get_str(16));
  return texts;
}

Values read_hex(const Json& texts) {
  Values numbers;
  for (const auto& text : texts) numbers.emplace_back(text.get<std::string>(), 16);
  return numbers;
}

Json spread_record(const Spread& spread) {
  Json record{{"rows", packed(spread.rows)}, {"providers", packed(spread.providers)}};
  if (!spread.twice_weighted.empty()) record["twice_weighted"] = packed(spread.twice_weighted);
  record["by_query"] = Json::array();
  for (const auto& [query, values] : spread.by_query)
    record["by_query"].push_back(Json::array({query, packed(values)}));
  return record;
}

Spread read_spread(const Json& record) {
  Spread spread;
  unpack(record.at("rows"), spread.rows);
  unpack(record.at("providers"), spread.providers);
  if (record.contains("twice_weighted")) unpack(record["twice_weighted"], spread.twice_weighted);
  for (const auto& entry : record.at("by_query"))
    unpack(entry.at(1), spread.by_query[entry.at(0).get<std::size_t>()]);
  return spread;
}

Json says_record(const Says& says) {
  Json open = Json::array();
  for (const auto& [label, sums] : says.open)
    open.push_back(Json::array({label, sums.size, sums.done, packed(sums.by_row)}));
  return Json::array({packed(says.tallies), packed(says.means), std::move(open)});
}

Says read_says(const Json& record) {
  Says says;
  unpack(record.at(0), says.tallies);
  unpack(record.at(1), says.means);
  for (const auto& entry : record.at(2)) {
    auto& sums = says.open[entry.at(0).get<games::Label>()];
    entry.at(1).get_to(sums.size);
    entry.at(2).get_to(sums.done);
    unpack(entry.at(3), sums.by_row);
  }
  return says;
}

Json without_record(const Without& without) {
  Json providers = Json::array();
  for (const auto& [provider, sums] : without.by_provider)
    providers.push_back(Json::array({provider, hex_record({sums.first, sums.second})}));
  return Json::array({without.queries, without.is_given_up, std::move(providers)});
}

Without read_without(const Json& record) {
  Without without{{}, record.at(0).get<std::size_t>(), record.at(1).get<bool>()};
  for (const auto& entry : record.at(2)) {
    const Values sums = read_hex(entry.at(1));
    without.by_provider[entry.at(0).get<long>()] = {sums.at(0), sums.at(1)};
  }
  return without;
}

}  // namespace

Json totals_record(const Totals& totals) {
  Json record;
  record["width"] = static_cast<int>(totals.arithmetic.width);
  record["unit_exponent"] = totals.arithmetic.unit_exponent;
  record["gain"] = hex_record({totals.gain, totals.gain_error});
  record["queries"] = totals.queries;
  record["raised_weights"] = totals.raised_weights;
  record["engines"] = totals.engines;
  record["fallbacks"] = Json::array({totals.fallbacks.recomputed, totals.fallbacks.exact});
  // A growing object copies its entries, so the long ones get their places first.
  for (const char* name : {"narrow", "values", "errors", "spread", "says", "without"})
    record[name] = nullptr;
  record["narrow"] = packed(totals.narrow);
  record["values"] = hex_record(totals.values);
  record["errors"] = hex_record(totals.errors);
  record["spread"] = spread_record(totals.spread);
  record["says"] = says_record(totals.says);
  record["without"] = without_record(totals.without);
  return record;
}

Totals read_totals(const Json& record) {
  Totals totals({static_cast<Arithmetic::Width>(record.at("width").get<int>()),
                 record.at("unit_exponent").get<long>()},
                0);
  unpack(record.at("narrow"), totals.narrow);
  totals.values = read_hex(record.at("values"));
  totals.errors = read_hex(record.at("errors"));
  const Values gain = read_hex(record.at("gain"));
  totals.gain = gain.at(0);
  totals.gain_error = gain.at(1);
  record.at("queries").get_to(totals.queries);
  record.at("raised_weights").get_to(totals.raised_weights);
  record.at("engines").get_to(totals.engines);
  record.at("fallbacks").at(0).get_to(totals.fallbacks.recomputed);
  record.at("fallbacks").at(1).get_to(totals.fallbacks.exact);
  totals.spread = read_spread(record.at("spread"));
  // Release 0.1 had neither.
  if (record.contains("says")) totals.says = read_says(record["says"]);
  if (record.contains("without")) totals.without = read_without(record["without"]);
  return totals;
}

}  // namespace shapcert::valuation
