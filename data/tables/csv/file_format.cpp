#include "data/tables/csv/file_format.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <utility>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

std::string unzipped(std::string_view bytes) {
  z_stream stream{};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(std::min(bytes.size(), limits::file_bytes));
  std::string text;
  std::array<Bytef, 65536> block{};
  for (int status = Z_OK; status != Z_STREAM_END || stream.avail_in > 0;) {
    if (status == Z_STREAM_END) inflateReset(&stream);  // Files may be joined.
    stream.next_out = block.data();
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InputError("the gzip file is damaged or truncated");
    text.append(reinterpret_cast<const char*>(block.data()), block.size() - stream.avail_out);
    if (text.size() > limits::file_bytes)
      throw LimitError("unpacked, the table is past the limit of 256 MiB; use a sample");
  }
  return text;
}

void refuse_known_format(std::string_view bytes) {
  constexpr std::string_view convert = "save it as CSV, or give its frame to the Python package";
  constexpr std::string_view resave = "save the table as \"CSV UTF-8\"";
  constexpr std::string_view unpack = "unpack it, or pack it with gzip";
  struct Format {
    std::string_view start;
    std::string_view name;
    std::string_view way_out;
  };
  constexpr auto formats = std::to_array<Format>({
      {"PAR1", "a Parquet file", convert},
      {"ARROW1", "an Arrow or Feather file", convert},
      {"\x89HDF", "an HDF5 file", convert},
      {"PK\3\4", "an xlsx or ods workbook, or another zip archive", resave},
      {"\xD0\xCF\x11\xE0", "an xls workbook", resave},
      {"\xFF\xFE", "UTF-16 text", resave},
      {"\xFE\xFF", "UTF-16 text", resave},
      {"BZh", "a bzip2 file", unpack},
      {"\3757zXZ", "an xz file", unpack},
      {"\x28\xB5\x2F\xFD", "a Zstandard file", unpack},
      {"\x93NUMPY", "a .npy array", "give it unpacked, as a regular file"},
  });
  for (const auto& [start, name, way_out] : formats) {
    if (bytes.starts_with(start)) throw InputError(fmt::format("this is {}; {}", name, way_out));
  }
}

}  // namespace

std::string_view text_in(std::string_view bytes, std::string& buffer) {
  if (bytes.starts_with("\x1F\x8B")) bytes = buffer = unzipped(bytes);
  if (const auto end = std::min(valid_length(bytes), bytes.find('\0')); end < bytes.size()) {
    refuse_known_format(bytes);
    throw InputError(fmt::format("line {} is not UTF-8 text; save the table as \"CSV UTF-8\"",
                                 std::ranges::count(bytes.substr(0, end), '\n') + 1));
  }
  return bytes.starts_with(byte_order_mark) ? bytes.substr(byte_order_mark.size()) : bytes;
}

}  // namespace shapcert::tables
