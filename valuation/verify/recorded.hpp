#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_reader.hpp"
#include "valuation/options/options.hpp"

/// What the JSON of `shapcert value` records of its run, and the way back from that to its game.
namespace shapcert::valuation {

/// Options as they were typed, by their keywords. A switch is "true" or "false".
using GivenOptions = std::map<std::string, std::vector<std::string>>;
/// The SHA-256 of files, by their roles: `train`, `test_targets` and so on.
using FileDigests = std::map<std::string, std::string>;

/// Those that a result's settings leave out, or round.
GivenOptions options_to_record(GivenOptions given);
/// Those that say how the tables are read, but for the targets.
GivenOptions options_of_reading(GivenOptions given);

/// Each method throws InputError where the user's options or files contradict the result.
class Recorded {
 public:
  /// The document must outlive it.
  Recorded(const JsonNode& result, GivenOptions given);

  /// Before the tables are read: adds the recorded choices to the given ones.
  void apply(Choices& choices, bool are_arrays) const;
  void check_test_set(bool is_given) const;
  void check_file(const std::string& role, const std::string& digest) const;
  void check_columns(std::vector<std::string> targets, std::vector<std::string> features) const;
  /// The default prediction, if the result has another than `valuation` has taken from the data.
  [[nodiscard]] std::optional<Rational> other_default(const Valuation& valuation) const;
  void check_game(const Valuation& valuation) const;

  [[nodiscard]] bool has_digests() const { return result_.find("inputs").has_value(); }
  /// Otherwise it is of release 0.1, and only its features say how the tables were read.
  [[nodiscard]] bool has_options() const { return result_.find("options").has_value(); }
  [[nodiscard]] std::vector<std::string> features() const;
  [[nodiscard]] const GivenOptions& options_in_force() const {
    return has_options() ? options_ : given_;
  }

 private:
  void check_given_options() const;

  JsonNode result_;
  GivenOptions given_;
  GivenOptions options_;
  std::map<std::string, std::string> settings_;
};

}  // namespace shapcert::valuation
