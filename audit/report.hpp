#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "audit/audit.hpp"

namespace shapcert::audit {

std::string_view name_of(Verdict verdict);

/// A failure, with its numbers as they are written out.
struct Finding {
  /// A JSON number of the reply, or the text of anything else.
  using Got = std::variant<double, std::string>;

  Fault kind;
  std::size_t cases;
  bool at_start;  ///< The valuator never worked.
  std::string message;
  Case test;
  long id;
  std::vector<std::size_t> wrong_rows;
  std::vector<std::string> expected = {};         ///< Empty if the truth is not known.
  std::vector<std::string> expected_errors = {};  ///< Empty if `expected` is exact.
  std::vector<Got> got;
  std::vector<Values> own_weights;
  std::vector<Got> utilities;  ///< By coalition, in the valuator's own game.
  std::string cause;           ///< Such as "when N < K", if it is confined to that.
  std::optional<std::string> diagnosis = {};
  std::vector<std::string> flags;         ///< Under which the valuator would be right.
  std::optional<std::string> log = {};    ///< The end of its standard error.
  std::optional<std::string> saved = {};  ///< The file that replays it.
};

struct TagTally {
  std::string_view tag;
  std::string_view fault;
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;

  [[nodiscard]] Verdict verdict() const {
    return failed > 0 ? Verdict::fail : passed > 0 ? Verdict::pass : Verdict::undecided;
  }
};

struct SkipTally {
  std::string reason;
  std::size_t cases;
};

/// The worst of each measure, among the cases of one size.
struct WorstAgreement {
  std::size_t rows;
  std::size_t cases = 0;
  Agreement worst = {};
};

/// A tag whose cases were too much for the valuator, or for the engines.
struct Unreached {
  std::string tag;
  std::string reason;
};

/// Since an earlier run.
struct Changes {
  std::size_t known = 0;  ///< Cases that fail, and did there.
  std::vector<std::string> mended = {};
};

/// An audit's result, summed up for its reports.
struct Report {
  Verdict verdict;
  std::uint64_t seed;
  Options options;
  std::string tolerance;  ///< As a sentence.
  std::size_t cases = 0;
  std::size_t skipped = 0;
  std::size_t failed = 0;
  Extent largest_checked = {};  ///< Each size on its own.
  std::size_t own_weights = 0;
  std::vector<SkipTally> skips = {};
  std::vector<TagTally> tags = {};
  std::vector<Finding> failures = {};
  std::optional<std::vector<WorstAgreement>> approximation = {};
  std::optional<Tightness> certificates = {};  ///< The worst of each measure.
  std::vector<Unreached> out_of_reach = {};
  std::vector<std::string> failed_cases = {};
  std::optional<Changes> baseline = {};
  std::vector<std::string> notes = {};
  std::vector<std::string> data = {};     ///< The arguments that name files, and how they are read.
  std::vector<std::string> command = {};  ///< Empty unless the valuator was one.

  [[nodiscard]] std::size_t checked() const { return cases - skipped; }
  /// Those of the command, up to the valuator's.
  [[nodiscard]] std::vector<std::string> arguments() const;
};

Finding finding_of(const Failure& failure);
Report report_of(const Settings& settings, const Result& result);

}  // namespace shapcert::audit
