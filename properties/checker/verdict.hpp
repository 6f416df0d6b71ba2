#pragma once

#include <string>
#include <string_view>

namespace shapcert::checker {

/// From the weakest to the strongest. A claim has the weakest of its regimes.
enum class Evidence { sampled, exhaustive, proved };

enum class Verdict { holds, erratum, refuted, undecided };

/// An error is false on every fair reading. A gap is true once an unstated hypothesis is added.
enum class ErratumKind { error, gap };

/// A passage that is true on a fair reading. It is no erratum.
struct Note {
  std::string label;    ///< Its heading in docs/theory/errata.md.
  std::string printed;  ///< What the paper says, in our words.
  std::string affects;  ///< Whether any theorem is affected, in a sentence.
};

constexpr std::string_view name_of(ErratumKind kind) {
  switch (kind) {
    case ErratumKind::error: return "error";
    case ErratumKind::gap: return "gap";
  }
  return {};
}

constexpr std::string_view name_of(Evidence evidence) {
  switch (evidence) {
    case Evidence::sampled: return "sampled";
    case Evidence::exhaustive: return "exhaustive";
    case Evidence::proved: return "proved";
  }
  return {};
}

constexpr std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::holds: return "holds";
    case Verdict::erratum: return "erratum";
    case Verdict::refuted: return "refuted";
    case Verdict::undecided: return "undecided";
  }
  return {};
}

constexpr bool is_pass(Verdict verdict) {
  return verdict == Verdict::holds || verdict == Verdict::erratum;
}

}  // namespace shapcert::checker
