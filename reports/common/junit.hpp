#pragma once

#include <string>
#include <vector>

#include "games/game_json.hpp"

namespace shapcert::reports {

struct TestCase {
  /// Undecided work is an `error`, so that no CI shows it as a pass.
  enum class Outcome { passed, failure, error, skipped };

  std::string group;
  std::string name;
  Outcome outcome = Outcome::passed;
  std::string message = {};
  std::string details = {};
  double seconds = 0;
};

/// One JUnit suite. `properties` is a JSON object; the keys of nested objects are joined by dots.
std::string junit_xml(const std::string& suite, const Json& properties,
                      const std::vector<TestCase>& cases);

}  // namespace shapcert::reports
