#include "reports/verify/witness.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/pick.hpp"
#include "base/text.hpp"
#include "data/neighbours/space.hpp"
#include "reports/common/exact_text.hpp"

namespace shapcert::reports {
namespace {

constexpr std::size_t most_witness_cells = 5'000'000;

std::vector<std::size_t> first_places(std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

/// The features that count in distances, in the table's order.
struct CountedColumns {
  std::vector<std::size_t> numbers;
  std::vector<std::size_t> categories;
};

class Witness {
 public:
  explicit Witness(const VerifyReport& report)
      : report_(report),
        games_(report.game.games()),
        data_(games_.data()),
        rules_(games_.rules()),
        settings_(games_.settings()),
        metric_(settings_.metric.value_or(tables::Metric::euclidean)),
        standardizes_(rules_.has_k() && settings_.standardize && traits_of(metric_).by_differences),
        columns_(counted_columns()),
        train_rows_(first_places(data_.train.size())) {}

  std::string text() && {
    add("format", 1);
    add_game();
    if (rules_.has_k()) add_distances();
    if (rules_.has_weights()) add_kernel();
    add_further_rules();
    add("names", names());
    add_table("train", data_.train, train_rows_);
    if (data_.has_test_set) {
      add_table("test", data_.test, games_.test_rows());
    } else {
      add("test", nullptr);
    }
    add("rows", from_one(data_.train.file_rows));
    const auto& rows = report_.judgement.rows;
    add_lines("values", rows.size(), [&](auto i) { return exact_text(rows[i].claim.value); });
    add_lines("errors", rows.size(), [&](auto i) { return exact_text(rows[i].claim.error); });
    return std::move(text_) + "\n}\n";
  }

 private:
  static std::vector<std::size_t> from_one(std::vector<std::size_t> rows) {
    for (auto& row : rows) ++row;
    return rows;
  }

  void start(std::string_view key) {
    text_ += fmt::format("{}\n\"{}\":", text_.empty() ? "{" : ",", key);
  }
  void add(std::string_view key, const Json& value) {
    start(key);
    text_ += json_text(value);
  }
  /// A list with an entry a line.
  void add_lines(std::string_view key, std::size_t count, const auto& entry) {
    start(key);
    for (std::size_t i = 0; i < count; ++i) text_ += (i == 0 ? "[\n" : ",\n") + json_text(entry(i));
    text_ += "]";
  }

  [[nodiscard]] CountedColumns counted_columns() const {
    const auto& train = data_.train.features;
    if (!standardizes_)
      return {first_places(train.numeric_columns()), first_places(train.categories.size())};
    const tables::Space space(train, data_.has_test_set ? data_.test.features : train,
                              tables::Scaling::standardised);
    CountedColumns columns{{}, space.categories()};
    for (const auto& axis : space.axes()) {
      if (axis.inverse_variance != 0) columns.numbers.push_back(axis.column);
    }
    std::ranges::sort(columns.numbers);
    return columns;
  }

  void add_game() {
    add("game", name_of(rules_.kind));
    if (rules_.has_loss()) add("loss", name_of(rules_.loss));
    add("value", name_of(settings_.value));
    if (rules_.has_k()) add("k", rules_.k);
    add("aggregate", name_of(report_.game.strategy().aggregate));
    const auto& given = settings_.default_target;
    if (rules_.has_targets() && rules_.has_loss())
      add("default", given ? exact_text(*given) : "mean");
    if (!rules_.has_targets()) add("classes", data_.class_names.size());
  }

  void add_distances() {
    add("metric", name_of(metric_));
    add("standardize", standardizes_);
    add("tied_rows", name_of(settings_.tied_rows_in_force()));
    if (settings_.radius) add("radius", exact_text(*settings_.radius));
  }

  void add_kernel() {
    const tables::Kernel& kernel = games_.kernel();
    const auto add_parameter = [&](std::string_view key, std::optional<double> number) {
      if (number) add(key, exact_text(tables::shortest_decimal(*number)));
    };
    add("kernel", name_of(kernel.name));
    add_parameter("bandwidth", kernel.bandwidth);
    add_parameter("offset", kernel.offset);
    add_parameter("cap", kernel.cap);
    if (kernel.name != tables::Kernel::Name::uniform) add_parameter("weight_floor", kernel.floor);
  }

  /// The checker declines a key that it does not know. So each is there just if it changes the
  /// game.
  void add_further_rules() {
    if (rules_.is_logarithmic()) add("smoothing", exact_text(rules_.smoothing));
    if (rules_.has_tie()) add("tie", name_of(rules_.tie));
    if (rules_.has_payoffs()) add("payoffs", games::payoffs_json(rules_.payoffs));
    if (settings_.weight_bits) add("weight_bits", *settings_.weight_bits);
    if (settings_.target_bits) add("target_bits", *settings_.target_bits);
    if (games_.draws_orders()) add("seed", settings_.seed.value_or(valuation::usual_seed));
    if (settings_.value.is_owen()) add("groups", data_.train.groups);
    if (!data_.has_test_set && games_.queries() < data_.train.size())
      add("queries", from_one(pick(data_.train.file_rows, games_.test_rows())));
    add_query_weights();
    if (!data_.train.bins.empty())
      add("bins",
          on_both_sides([](const auto& side, const auto& rows) { return pick(side.bins, rows); }));
    if (data_.outputs() == 1) return;
    add("targets", on_both_sides([](const tables::Samples& side, const auto& rows) {
          Json lists;
          for (const Values& targets : side.targets) {
            Json& list = lists.emplace_back();
            for (const auto row : rows) list.push_back(exact_text(targets[row]));
          }
          return lists;
        }));
  }

  /// Equal weights change no mean, but they do change a sum.
  void add_query_weights() {
    const auto& weights = games_.query_weights();
    const bool is_sum = report_.game.strategy().aggregate == valuation::Aggregate::sum;
    if (weights.are_even() && (!is_sum || weights.heaviest() == 1)) return;
    add_lines("query_weights", games_.queries(),
              [&](auto query) { return exact_text(weights.part(query) * weights.heaviest()); });
  }

  [[nodiscard]] Json on_both_sides(
      const std::function<Json(const tables::Samples&, const std::vector<std::size_t>&)>& of)
      const {
    return {{"train", of(data_.train, train_rows_)},
            {"test", data_.has_test_set ? of(data_.test, games_.test_rows()) : Json()}};
  }

  void add_table(std::string_view key, const tables::Samples& side,
                 const std::vector<std::size_t>& rows) {
    add_lines(key, rows.size(), [&](std::size_t i) {
      const std::size_t row = rows[i];
      Json line{{"numbers", Json::array()}, {"categories", Json::array()}};
      for (const auto c : columns_.numbers)
        line["numbers"].push_back(exact_text(side.features.exact(row, c)));
      for (const auto c : columns_.categories)
        line["categories"].push_back(side.features.categories[c][row]);
      line["target"] =
          rules_.has_targets() ? Json(exact_text(side.targets[0][row])) : Json(side.labels[row]);
      return line;
    });
  }

  /// By code, as the training table first spells them. One that only queries have is null.
  [[nodiscard]] Json category_names(const std::string& column,
                                    const std::vector<int>& codes) const {
    const auto& all = report_.train.columns();
    Json names = Json::array();
    if (std::ranges::count(all, column) != 1) return names;
    const std::size_t place = report_.train.column(column);
    for (std::size_t row = 0; row < codes.size(); ++row) {
      Json& name = names[static_cast<std::size_t>(codes[row])];
      const auto cell = report_.train.stored(data_.train.file_rows[row], place);
      if (name.is_null() && !cell.empty()) name = cell;
    }
    return names;
  }

  [[nodiscard]] Json names() const {
    const auto& features = data_.train.features;
    std::vector<std::string> numbers;
    std::vector<std::string> categories;
    for (const auto& name : features.names)
      (name.is_category ? categories : numbers).push_back(name.text);
    Json names{{"targets", report_.targets}, {"classes", data_.class_names}};
    // An array's columns have only their places.
    names["numbers"] =
        features.names.empty() ? Json(columns_.numbers) : Json(pick(numbers, columns_.numbers));
    names["categories"] = Json::array();
    for (const auto c : columns_.categories) {
      names["categories"].push_back(
          {{"column", categories[c]},
           {"codes", category_names(categories[c], features.categories[c])}});
    }
    return names;
  }

  const VerifyReport& report_;
  const valuation::QueryGames& games_;
  const tables::Dataset& data_;
  const games::Rules& rules_;
  const valuation::Settings& settings_;
  tables::Metric metric_;
  bool standardizes_;
  CountedColumns columns_;
  std::vector<std::size_t> train_rows_;
  std::string text_;
};

}  // namespace

void check_witness_size(const tables::Dataset& data, const valuation::Settings& settings) {
  const auto& features = data.train.features;
  const std::size_t queries =
      data.has_test_set ? std::min(data.test.size(), settings.queries.value_or(SIZE_MAX)) : 0;
  const std::size_t cells =
      (data.train.size() + queries) *
      (features.numeric_columns() + features.categories.size() + data.outputs());
  if (cells <= most_witness_cells) return;
  throw LimitError(fmt::format("a witness of {} cells is past the limit of {}; leave out {}", cells,
                               most_witness_cells, mention("witness")));
}

std::string witness_text(const VerifyReport& report) { return Witness(report).text(); }

}  // namespace shapcert::reports
