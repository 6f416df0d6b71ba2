#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/report.hpp"

/// An audit in the words and table cells that its text, JUnit and HTML forms share.
namespace shapcert::reports {

struct FindingView {
  struct Row {
    std::size_t row;
    std::string expected;
    std::string got;
    bool wrong;
  };

  std::string title;
  std::optional<std::string> request;  ///< Empty if no request is to blame.
  std::vector<Row> rows;
  std::optional<std::string> own_weights = {};
  std::optional<std::string> more = {};  ///< Says that not all wrong rows are shown.
  std::optional<std::string> replay = {};
  std::optional<std::string> utilities = {};
  std::optional<std::string> earlier = {};  ///< The request that was sent just before.
};
FindingView view_of(const audit::Finding& finding, const audit::Report& report);

struct MeasureRow {
  std::size_t rows;
  std::size_t cases;
  std::string max_error;
  std::string rms_error;
  std::string tau;
  std::string overlap;
};
std::vector<MeasureRow> measure_rows(const audit::Report& report);

std::string invocation_of(const audit::Report& report);
std::string summary_of(const audit::Report& report);
std::vector<std::string> notes_of(const audit::Report& report);
/// The first few reasons, and the rest as one.
std::vector<audit::SkipTally> shown_skips(const audit::Report& report);

}  // namespace shapcert::reports
