#include "properties/claims/support/from_coq.hpp"

#include <sstream>

namespace shapcert::claims {
namespace {

JsonLines parse_lines(std::initializer_list<const char*> pieces) {
  JsonLines documents;
  std::stringstream lines;
  for (const char* piece : pieces) lines << piece;
  for (std::string line; std::getline(lines, line);) documents.emplace_back(line);
  return documents;
}

}  // namespace

const JsonLines& verified_values() {
  static const JsonLines lines = parse_lines({
#include "verified-values.inc"
  });
  return lines;
}

const JsonLines& verified_enclosures() {
  static const JsonLines lines = parse_lines({
#include "verified-enclosures.inc"
  });
  return lines;
}

const JsonLines& verified_gadgets() {
  static const JsonLines lines = parse_lines({
#include "gadget-vectors.inc"
  });
  return lines;
}

}  // namespace shapcert::claims
