#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What is proved in proofs/, and whether a run has rechecked it.
namespace shapcert::checker {

/// A proof is of a statement as mathematics. None is about the C++ code.
struct Proof {
  std::vector<std::string> theorems = {};  ///< Of Shapcert.Theorems.
  std::string part = {};  ///< What they prove, if that is less than the claim says.
  bool checked = false;
};

/// A result of a paper, or one of ours.
struct NumberedStatement {
  /// What of it the theorems are about.
  enum class Form {
    as_printed,
    but_for_time,
    reduction,
    corrected,
    ours,
    in_part,
    corrected_part,  ///< Only in stored reports.
    unseen
  };

  std::string paper;
  std::string name;
  std::string claim;         ///< The id of its main claim.
  Proof proof;               ///< It may have no theorem.
  std::string states;        ///< What its theorems say.
  std::string outside = {};  ///< What of it is not proved; without a theorem, why.
  Form form = Form::as_printed;
};

/// The record of scripts/prove that a run was given.
struct Recheck {
  enum class Record { none, stale, matches };

  Record record = Record::none;
  // The rest is empty unless the record matches. A report of 0.1.0 has only the first.
  std::string coq = {};                         ///< Its version.
  std::string statements = {};                  ///< The SHA-256 of the files of statements.
  std::vector<std::string> real_theorems = {};  ///< Only these may rest on axioms.
  std::vector<std::string> axioms = {};
};

/// An error bound of the program that is argued and tested, and has no theorem.
struct UnprovedBound {
  std::string name;
  std::vector<std::string> claims;  ///< The ids of those that test it.
};

constexpr std::string_view name_of(NumberedStatement::Form form) {
  switch (form) {
    case NumberedStatement::Form::as_printed: return "as printed";
    case NumberedStatement::Form::but_for_time: return "but for time";
    case NumberedStatement::Form::reduction: return "reduction";
    case NumberedStatement::Form::corrected: return "corrected";
    case NumberedStatement::Form::ours: return "ours";
    case NumberedStatement::Form::in_part: return "in part";
    case NumberedStatement::Form::corrected_part: return "corrected part";
    case NumberedStatement::Form::unseen: return "unseen";
  }
  return {};
}

constexpr std::string_view name_of(Recheck::Record record) {
  switch (record) {
    case Recheck::Record::none: return "none";
    case Recheck::Record::stale: return "stale";
    case Recheck::Record::matches: return "matches";
  }
  return {};
}

}  // namespace shapcert::checker
