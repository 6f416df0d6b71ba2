#include "data/array.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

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
    case 'f':
      return among(Half{}, 0.0F, 0.0) || (std::numeric_limits<Wide>::digits == 64 && among(0.0L));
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

Wide Array::at(std::size_t row, std::size_t column) const {
  const std::byte* place =
      start_of(*this, row) + static_cast<std::ptrdiff_t>(column) * column_stride;
  Wide x = 0;
  with_type(type, [&]<class Item>(Item) { x = item_at<Item>(place, type.swapped); });
  return x;
}

void Array::prefetch(std::size_t row) const {
  if (column_stride != static_cast<std::ptrdiff_t>(type.bytes)) return;
  for (std::size_t at = 0; at < columns * type.bytes; at += 64)
    __builtin_prefetch(start_of(*this, row) + at, 0, 2);
}

template <class Number>
void Array::load(std::size_t row, Number* numbers) const {
  const std::byte* const start = start_of(*this, row);
  const auto count = static_cast<std::ptrdiff_t>(columns);
  with_type(type, [&]<class Item>(Item) {
    const bool aligned = reinterpret_cast<std::uintptr_t>(start) % alignof(Item) == 0;
    if (aligned && !type.swapped && column_stride == sizeof(Item)) {
      const auto* const items = reinterpret_cast<const Item*>(start);
#pragma omp simd
      for (std::ptrdiff_t c = 0; c < count; ++c) numbers[c] = static_cast<Number>(+items[c]);
      return;
    }
    for (std::ptrdiff_t c = 0; c < count; ++c) {
      numbers[c] = static_cast<Number>(+item_at<Item>(start + c * column_stride, type.swapped));
    }
  });
}

template void Array::load(std::size_t, Wide*) const;
template void Array::load(std::size_t, double*) const;
template void Array::load(std::size_t, std::int16_t*) const;

}  // namespace shapcert::tables
