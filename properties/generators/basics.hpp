#pragma once

#include <rapidcheck.h>

#include <vector>

#include "base/number.hpp"

/// RapidCheck generators. Every value, and every step of its shrinking, is well formed.
namespace shapcert::generators {

/// least..most at every size, shrinking toward `least`.
template <class Whole>
rc::Gen<Whole> wholes(Whole least, Whole most) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Whole>(least, most + 1));
}

/// From 1/4 to `most`, shrinking toward 1.
inline rc::Gen<Rational> positive_fractions(long most) {
  return rc::gen::apply([](long above, long below) { return fraction(above, below); },
                        wholes(1L, most), wholes(1L, 4L));
}

/// Within `most` of 0, and shrinking toward it.
inline rc::Gen<Rational> fractions(long most) {
  return rc::gen::apply([](long above, long below,
                           bool negative) { return fraction(negative ? -above : above, below); },
                        wholes(0L, most), wholes(1L, 4L), rc::gen::arbitrary<bool>());
}

/// 1..most items. Shrinking drops any of them, and simplifies the rest.
template <class Item>
rc::Gen<std::vector<Item>> lists(std::size_t most, const rc::Gen<Item>& items) {
  return rc::gen::nonEmpty(rc::gen::resize(
      static_cast<int>(most),
      rc::gen::container<std::vector<Item>>(rc::gen::resize(rc::kNominalSize, items))));
}

}  // namespace shapcert::generators
