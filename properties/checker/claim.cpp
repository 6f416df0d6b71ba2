#include "properties/checker/claim.hpp"

#include <algorithm>

namespace shapcert::checker {
namespace {

void add_once(std::vector<std::string_view>& names, std::string_view name) {
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

}  // namespace

void require_equal(const Rational& got, const Rational& expected, std::string_view what) {
  require(got == expected, "{} is {}, not {}", what, got, expected);
}

void require_equal(const Values& got, const Values& expected, std::string_view what) {
  require(got.size() == expected.size(), "{}: {} numbers, not {}", what, got.size(),
          expected.size());
  for (std::size_t i = 0; i < got.size(); ++i) {
    require(got[i] == expected[i], "{}: number {} is {}, not {}", what, i + 1, got[i], expected[i]);
  }
}

void require_at_most(const Rational& got, const Rational& bound, std::string_view what) {
  require(got <= bound, "{} is {}, above the bound {}", what, got, bound);
}

bool Mutant::operator()(const char* name) const {
  add_once(asked_->all, name);
  return name == planted_;
}

bool Mutant::real(const char* name) const {
  add_once(asked_->real, name);
  return (*this)(name);
}

}  // namespace shapcert::checker
