#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "reports/experiments.hpp"

namespace shapcert::reports {
namespace {

// Okabe and Ito's colours, which readers with any colour vision can tell apart.
constexpr std::array<const char*, 4> plot_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7"};

struct PlotAxis {
  std::string title;
  double low;
  double high;
  bool logarithmic = false;
  std::map<double, std::string> ticks = {};

  [[nodiscard]] double share(double x) const {
    return logarithmic ? std::log(x / low) / std::log(high / low) : (x - low) / (high - low);
  }
};

PlotAxis even_axis(const std::string& title, double high, int steps) {
  PlotAxis axis{title, 0, high};
  for (int i = 0; i <= steps; ++i)
    axis.ticks[high * i / steps] = fmt::format("{:g}", high * i / steps);
  return axis;
}

/// Covers a field of the records, and `most`, with a tick at each power of ten.
PlotAxis decade_axis(const std::string& title, const Json& records, const char* field,
                     double most = 0) {
  double least = INFINITY;
  for (const Json& record : records) {
    least = std::min(least, record.at(field).get<double>());
    most = std::max(most, record.at(field).get<double>());
  }
  PlotAxis axis{title, least / 1.3, most * 1.3, true};
  for (int e = static_cast<int>(std::ceil(std::log10(axis.low))); e <= std::log10(axis.high); ++e) {
    axis.ticks[std::pow(10, e)] = fmt::format("{:g}", std::pow(10, e));
  }
  return axis;
}

/// Places marks in the template's SVG, which is 480 by 300.
class PlotPanel {
 public:
  using Points = std::vector<std::pair<double, double>>;

  PlotPanel(const std::string& title, PlotAxis x, PlotAxis y)
      : x_(std::move(x)),
        y_(std::move(y)),
        data_{{"title", title}, {"x_title", x_.title}, {"y_title", y_.title}} {
    for (const auto& tick : x_.ticks)
      data_["x_ticks"].push_back({{"at", across(tick.first)}, {"text", tick.second}});
    for (const auto& tick : y_.ticks)
      data_["y_ticks"].push_back({{"at", down(tick.first)}, {"text", tick.second}});
  }

  void line(const Points& points, const char* colour, const char* dashes = "none") {
    std::string path;
    for (const auto& point : points)
      path += fmt::format("{},{} ", across(point.first), down(point.second));
    data_["lines"].push_back({{"points", path}, {"colour", colour}, {"dashes", dashes}});
  }
  void dot(double x, double y, const char* colour) { mark("dots", x, y, colour); }
  /// A figure that the paper prints.
  void ring(double x, double y, const char* colour) { mark("rings", x, y, colour); }
  void trace(const Points& points, const char* colour, const char* dashes = "none") {
    line(points, colour, dashes);
    for (const auto& point : points) dot(point.first, point.second, colour);
  }
  [[nodiscard]] const Json& data() const { return data_; }

 private:
  [[nodiscard]] long across(double x) const { return std::lround(64 + 400 * x_.share(x)); }
  [[nodiscard]] long down(double y) const { return std::lround(256 - 226 * y_.share(y)); }
  void mark(const char* kind, double x, double y, const char* colour) {
    data_[kind].push_back({{"x", across(x)}, {"y", down(y)}, {"colour", colour}});
  }

  PlotAxis x_;
  PlotAxis y_;
  Json data_;
};

double printed_figure(const Json& experiment, const std::string& figure) {
  for (const Json& row : experiment.at("comparisons")) {
    if (row.at("figure") == figure) return row.at("paper").get<double>();
  }
  throw std::logic_error("no comparison is named " + figure);
}

Json scaling_figure(const Json& experiment) {
  const Json& records = experiment.at("records");
  const std::map<int, const char*> colours{
      {1, plot_colours[0]}, {3, plot_colours[1]}, {5, plot_colours[2]}, {10, plot_colours[3]}};
  const std::map<std::string, const char*> dashes{
      {"coarse", "none"}, {"medium", "6 3"}, {"fine", "2 3"}};
  const auto printed = [&](int k) {
    return printed_figure(experiment,
                          fmt::format("counting, K = {}, coarse lattice: seconds at N = 1,000", k));
  };
  Json figure{
      {"caption",
       "Figure 1. Time against the number of points. Solid lines are the coarse lattice, dashed "
       "the medium and dotted the fine. Rings are the paper's times, on its machine."}};
  for (const auto& entry : colours) {
    figure["legend"].push_back(
        {{"colour", entry.second}, {"text", fmt::format("K = {}", entry.first)}});
  }
  for (const std::string engine : {"counting", "sweep", "moments", "exp-sum"}) {
    PlotPanel panel(engine, decade_axis("N", records, "n", 1000),
                    decade_axis("seconds", records, "seconds", printed(3)));
    std::map<std::pair<int, std::string>, PlotPanel::Points> traces;
    for (const Json& record : records) {
      if (record.at("engine") != engine) continue;
      traces[{record.at("k").get<int>(), record.at("lattice").get<std::string>()}].emplace_back(
          record.at("n").get<double>(), record.at("seconds").get<double>());
    }
    for (const auto& [key, points] : traces)
      panel.trace(points, colours.at(key.first), dashes.at(key.second));
    for (const int k : {1, 3}) {
      if (engine == "counting") panel.ring(1000, printed(k), colours.at(k));
    }
    figure["panels"].push_back(panel.data());
  }
  return figure;
}

Json detection_figure(const Json& experiment) {
  const Json& rows = experiment.at("tables").at("valuators");
  PlotAxis names{"", -0.5, rows.size() - 0.5};
  for (std::size_t i = 0; i < rows.size(); ++i)
    names.ticks[i] = rows[i].at("valuator").get<std::string>();
  PlotPanel panel("Detection of corrupted targets", names, even_axis("AUC", 1, 5));
  panel.line({{names.low, 0.5}, {names.high, 0.5}}, "#59636f", "2 3");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto field = [&](const char* name) { return rows[i].at(name).get<double>(); };
    const double x = i - 0.1;
    panel.line({{x, field("low")}, {x, field("high")}}, plot_colours[0]);
    for (const double end : {field("low"), field("high")})
      panel.line({{x - 0.07, end}, {x + 0.07, end}}, plot_colours[0]);
    panel.dot(x, field("auc"), plot_colours[0]);
    panel.ring(i + 0.15, field("paper"), plot_colours[1]);
  }
  return {{"caption",
           "Figure 2. Mean AUC with 95% intervals. Rings are the paper's means, and the dotted "
           "line is chance."},
          {"panels", Json::array({panel.data()})}};
}

Json price_figure(const Json& experiment) {
  const Json& curve = experiment.at("tables").at("curve");
  const auto points = [&](const char* field) {
    PlotPanel::Points result;
    for (const Json& row : curve)
      result.emplace_back(row.at("permutations").get<double>(), row.at(field).get<double>());
    return result;
  };
  const PlotAxis budgets = decade_axis("permutations a query", curve, "permutations", 3000);
  PlotPanel agreement("Agreement with the certified ranking", budgets,
                      even_axis("tau, Jaccard", 1, 5));
  agreement.line({{budgets.low, 0.95}, {budgets.high, 0.95}}, "#59636f", "2 3");
  agreement.trace(points("tau"), plot_colours[0]);
  agreement.trace(points("jaccard"), plot_colours[2]);
  agreement.ring(3000, printed_figure(experiment, "largest budget: mean tau"), plot_colours[0]);
  double most = 1;
  for (const auto& point : points("flips")) most = std::max(most, point.second);
  PlotPanel changes("Changes of the top tenth between runs", budgets,
                    even_axis("flips", 5 * std::ceil(most / 5), 5));
  changes.trace(points("flips"), plot_colours[1]);
  changes.ring(3000, printed_figure(experiment, "largest budget: flips"), plot_colours[1]);
  return {{"caption",
           "Figure 3. The price of Monte-Carlo. The dotted line is tau = 0.95, and rings are the "
           "paper's tau and flips. Certified values have tau = 1 and no flips."},
          {"legend",
           {{{"colour", plot_colours[0]}, {"text", "Kendall's tau"}},
            {{"colour", plot_colours[2]}, {"text", "top-tenth Jaccard"}},
            {{"colour", plot_colours[1]}, {"text", "flips"}}}},
          {"panels", {agreement.data(), changes.data()}}};
}

}  // namespace

Json experiment_figure(const Json& experiment) {
  const Json& id = experiment.at("id");
  if (id == "e1") return scaling_figure(experiment);
  if (id == "e3") return detection_figure(experiment);
  if (id == "e4") return price_figure(experiment);
  return nullptr;
}

}  // namespace shapcert::reports
