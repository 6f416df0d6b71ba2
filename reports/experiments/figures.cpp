#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "reports/experiments/experiments.hpp"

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

/// Covers the numbers, and `most`, with a tick at each power of ten.
PlotAxis decade_axis(const std::string& title, const std::vector<double>& numbers, double most) {
  double least = INFINITY;
  for (const double x : numbers) {
    least = std::min(least, x);
    most = std::max(most, x);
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

const char* dashes_of(experiments::ScalingPlot::Lattice lattice) {
  using Lattice = experiments::ScalingPlot::Lattice;
  switch (lattice) {
    case Lattice::medium: return "6 3";
    case Lattice::fine: return "2 3";
    case Lattice::coarse: break;
  }
  return "none";
}

/// N and seconds. All panels share them, and they reach the paper's points.
std::pair<PlotAxis, PlotAxis> scaling_axes(const experiments::ScalingPlot& plot) {
  std::vector<double> sizes;
  std::vector<double> times;
  double printed_size = 0;
  double printed_time = 0;
  for (const auto& panel : plot.panels) {
    for (const auto& trace : panel.traces) {
      for (const auto& point : trace.points) {
        sizes.push_back(point.n);
        times.push_back(point.seconds);
      }
    }
    for (const auto& point : panel.printed) {
      printed_size = std::max<double>(printed_size, point.n);
      printed_time = std::max(printed_time, point.seconds);
    }
  }
  return {decade_axis("N", sizes, printed_size), decade_axis("seconds", times, printed_time)};
}

Json figure_of(const experiments::ScalingPlot& plot) {
  const std::map<std::size_t, const char*> colours{
      {1, plot_colours[0]}, {3, plot_colours[1]}, {5, plot_colours[2]}, {10, plot_colours[3]}};
  Json figure{
      {"caption",
       "Figure 1. Time against the number of points. Solid lines are the coarse lattice, dashed "
       "the medium and dotted the fine. Rings are the paper's times, on its machine."}};
  for (const auto& entry : colours) {
    figure["legend"].push_back(
        {{"colour", entry.second}, {"text", fmt::format("K = {}", entry.first)}});
  }
  const auto axes = scaling_axes(plot);
  for (const auto& timed : plot.panels) {
    PlotPanel panel(timed.engine, axes.first, axes.second);
    for (const auto& trace : timed.traces) {
      PlotPanel::Points points;
      for (const auto& point : trace.points) points.emplace_back(point.n, point.seconds);
      panel.trace(points, colours.at(trace.points.front().k), dashes_of(trace.lattice));
    }
    for (const auto& point : timed.printed) panel.ring(point.n, point.seconds, colours.at(point.k));
    figure["panels"].push_back(panel.data());
  }
  return figure;
}

Json figure_of(const experiments::DetectionPlot& plot) {
  const auto& rows = plot.intervals;
  PlotAxis names{"", -0.5, rows.size() - 0.5};
  for (std::size_t i = 0; i < rows.size(); ++i) names.ticks[i] = rows[i].valuator;
  PlotPanel panel("Detection of corrupted targets", names, even_axis("AUC", 1, 5));
  panel.line({{names.low, 0.5}, {names.high, 0.5}}, "#59636f", "2 3");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double x = i - 0.1;
    panel.line({{x, rows[i].low}, {x, rows[i].high}}, plot_colours[0]);
    for (const double end : {rows[i].low, rows[i].high})
      panel.line({{x - 0.07, end}, {x + 0.07, end}}, plot_colours[0]);
    panel.dot(x, rows[i].auc, plot_colours[0]);
    panel.ring(i + 0.15, rows[i].paper, plot_colours[1]);
  }
  return {{"caption",
           "Figure 2. Mean AUC with 95% intervals. Rings are the paper's means, and the dotted "
           "line is chance."},
          {"panels", Json::array({panel.data()})}};
}

Json figure_of(const experiments::PricePlot& plot) {
  using Point = experiments::PricePlot::Point;
  const auto points = [&](double Point::*measure) {
    PlotPanel::Points result;
    for (const Point& point : plot.curve) result.emplace_back(point.permutations, point.*measure);
    return result;
  };
  std::vector<double> permutations;
  permutations.reserve(plot.curve.size());
  for (const Point& point : plot.curve) permutations.push_back(point.permutations);
  const auto& printed = plot.printed;
  const PlotAxis budgets = decade_axis("permutations a query", permutations, printed.permutations);
  PlotPanel agreement("Agreement with the certified ranking", budgets,
                      even_axis("tau, Jaccard", 1, 5));
  agreement.line({{budgets.low, 0.95}, {budgets.high, 0.95}}, "#59636f", "2 3");
  agreement.trace(points(&Point::tau), plot_colours[0]);
  agreement.trace(points(&Point::jaccard), plot_colours[2]);
  agreement.ring(printed.permutations, printed.tau, plot_colours[0]);
  double most = 1;
  for (const auto& point : points(&Point::flips)) most = std::max(most, point.second);
  PlotPanel changes("Changes of the top tenth between runs", budgets,
                    even_axis("flips", 5 * std::ceil(most / 5), 5));
  changes.trace(points(&Point::flips), plot_colours[1]);
  changes.ring(printed.permutations, printed.flips, plot_colours[1]);
  return {{"caption",
           "Figure 3. The price of Monte-Carlo. The dotted line is tau = 0.95, and rings are the "
           "paper's tau and flips. Certified values have tau = 1 and no flips."},
          {"legend",
           {{{"colour", plot_colours[0]}, {"text", "Kendall's tau"}},
            {{"colour", plot_colours[2]}, {"text", "top-tenth Jaccard"}},
            {{"colour", plot_colours[1]}, {"text", "flips"}}}},
          {"panels", {agreement.data(), changes.data()}}};
}

Json figure_of(std::monostate /*no plot*/) { return nullptr; }

}  // namespace

Json experiment_figure(const experiments::Plot& plot) {
  return std::visit([](const auto& kind) { return figure_of(kind); }, plot);
}

}  // namespace shapcert::reports
