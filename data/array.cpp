#include "data/array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

/// IEEE half precision, which C++20 has no type for.
struct Half {
  std::uint16_t bits;

  operator float() const {
    const std::uint32_t magnitude = bits & 0x7FFFU;
    const float x = magnitude >= 0x7C00U ? (magnitude == 0x7C00U ? INFINITY : NAN)
                                         : std::bit_cast<float>(magnitude << 13U) * 0x1p112F;
    return bits == magnitude ? x : -x;
  }
};

/// The 80 bits of x86, which are read only where `numpy.longdouble` has them.
struct Extended {
  using Native = long double;
  static constexpr bool is_native = std::numeric_limits<Native>::digits == 64;

  std::uint64_t digits;
  std::uint16_t sign_and_exponent;

  [[nodiscard]] Wide value() const {
    const int biased = sign_and_exponent % 0x8000;
    const bool negative = sign_and_exponent != biased;
    if (biased == 0x7FFF) return digits << 1U != 0 ? NAN : negative ? -INFINITY : INFINITY;
    return Wide::scaled(negative, digits, std::max(biased, 1) - 16446);
  }
};

template <class Number, class Item>
Number converted(Item item) {
  if constexpr (!std::is_same_v<Item, Extended>) {
    return static_cast<Number>(+item);
  } else if constexpr (std::is_same_v<Number, Wide>) {
    return item.value();
  } else {
    return static_cast<Number>(static_cast<double>(item.value()));
  }
}

std::string shortest_text(auto item) { return fmt::format("{}", +item); }

std::string shortest_text(Extended item) {
  Extended::Native x = 0;
  std::memcpy(&x, &item, std::min(sizeof(x), sizeof(item)));
  return fmt::format("{}", x);
}

/// Calls `action` with a number of the type, and says whether there is one.
template <class Action>
bool with_type(const Array::Type& type, const Action& action) {
  const auto among = [&](auto... items) {
    return ((sizeof(items) == type.bytes && (action(items), true)) || ...);
  };
  switch (type.kind) {
    case 'b': return among(std::uint8_t{});
    case 'u': return among(std::uint8_t{}, std::uint16_t{}, std::uint32_t{}, std::uint64_t{});
    case 'i': return among(std::int8_t{}, std::int16_t{}, std::int32_t{}, std::int64_t{});
    case 'f': return among(Half{}, 0.0F, 0.0) || (Extended::is_native && among(Extended{}));
    default: return false;
  }
}

template <class Item>
Item item_at(const std::byte* place, bool swapped) {
  std::array<std::byte, sizeof(Item)> reversed{};
  if (swapped) std::reverse_copy(place, place + sizeof(Item), reversed.begin());
  Item item{};
  std::memcpy(&item, swapped ? reversed.data() : place, sizeof(Item));
  return item;
}

const std::byte* start_of(const Array& array, std::size_t row) {
  const std::size_t stored = array.picked.empty() ? row : array.picked[row];
  return array.data + static_cast<std::ptrdiff_t>(stored) * array.row_stride;
}

/// Calls `action` with one cell, in the array's own type.
template <class Action>
void with_cell(const Array& array, std::size_t row, std::size_t column, const Action& action) {
  const std::byte* const place =
      start_of(array, row) + static_cast<std::ptrdiff_t>(column) * array.column_stride;
  with_type(array.type,
            [&]<class Item>(Item) { action(item_at<Item>(place, array.type.swapped)); });
}

}  // namespace

Array::Type Array::Type::parse(std::string_view description) {
  const char other_order = std::endian::native == std::endian::little ? '>' : '<';
  for (const std::size_t bytes : {1, 2, 4, 8, 16}) {
    if (description.size() < 3 || description.substr(2) != std::to_string(bytes)) continue;
    const Type type{description[1], bytes, description[0] == other_order};
    if (with_type(type, [](auto) {})) return type;
  }
  throw InputError("the array has the type " + quote(description) + "; give real numbers");
}

template <class Number>
[[gnu::flatten]] Number Array::at(std::size_t row, std::size_t column) const {
  Number x = 0;
  with_cell(*this, row, column, [&](auto item) { x = converted<Number>(item); });
  return x;
}

std::string Array::text(std::size_t row, std::size_t column) const {
  std::string digits;
  with_cell(*this, row, column, [&](auto item) { digits = shortest_text(item); });
  return digits;
}

void Array::prefetch(std::size_t row) const {
  if (column_stride != static_cast<std::ptrdiff_t>(type.bytes)) return;
  for (std::size_t at = 0; at < columns * type.bytes; at += 64)
    __builtin_prefetch(start_of(*this, row) + at, 0, 2);
}

template <class Number>
[[gnu::flatten]] void Array::load(std::size_t row, Number* numbers) const {
  const std::byte* const start = start_of(*this, row);
  const auto count = static_cast<std::ptrdiff_t>(columns);
  with_type(type, [&]<class Item>(Item) {
    const bool aligned = reinterpret_cast<std::uintptr_t>(start) % alignof(Item) == 0;
    if (aligned && !type.swapped && column_stride == sizeof(Item)) {
      const auto* const items = reinterpret_cast<const Item*>(start);
#pragma omp simd
      for (std::ptrdiff_t c = 0; c < count; ++c) numbers[c] = converted<Number>(items[c]);
      return;
    }
    for (std::ptrdiff_t c = 0; c < count; ++c) {
      numbers[c] = converted<Number>(item_at<Item>(start + c * column_stride, type.swapped));
    }
  });
}

template Wide Array::at(std::size_t, std::size_t) const;
template double Array::at(std::size_t, std::size_t) const;
template void Array::load(std::size_t, Wide*) const;
template void Array::load(std::size_t, double*) const;
template void Array::load(std::size_t, std::int16_t*) const;

}  // namespace shapcert::tables
