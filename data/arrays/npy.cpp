#include "data/arrays/npy.hpp"

#include <fmt/ranges.h>

#include <cctype>
#include <filesystem>
#include <fstream>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/tables/cell.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

struct Contents {
  std::string type = {};
  bool fortran_order = false;
  std::vector<std::size_t> shape = {};
  std::shared_ptr<const MappedFile> file;
  std::string_view bytes = file->bytes();

  [[nodiscard]] std::string shape_text() const {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  }
  void require_bytes(std::size_t each) const {
    Integer needed = each;
    for (const auto length : shape) needed *= length;
    if (needed == 0) throw InputError("the array is empty, with the shape " + shape_text());
    if (needed > bytes.size()) {
      throw InputError(
          fmt::format("the file is truncated: the shape {} takes {} bytes, and {} are there",
                      shape_text(), needed, bytes.size()));
    }
    if (needed < bytes.size()) {
      throw InputError(
          "there is more after the array, as when numpy.save is called twice on one file; join the "
          "arrays, and save them once");
    }
    if (shape[0] > limits::points)
      throw LimitError(
          fmt::format("the array is past the limit of {} rows; use a sample", limits::points));
  }
};

/// The header is a Python literal, which differs from JSON only in its punctuation.
std::string literal_as_json(std::string_view literal) {
  std::string json = " ";
  for (const unsigned char c : literal) {
    if (std::isspace(c) != 0 || (c == 'L' && json.back() >= '0' && json.back() <= '9')) continue;
    if ((c == ')' || c == '}') && json.back() == ',') json.pop_back();
    const auto mark = std::string_view("'()").find(static_cast<char>(c));
    json += mark != std::string_view::npos
                ? "\"[]"[mark]
                : static_cast<char>(json.back() == ':' ? std::tolower(c) : c);
  }
  return json;
}

Contents open_npy(std::shared_ptr<const MappedFile> file) {
  Contents contents{.file = std::move(file)};
  std::string_view& bytes = contents.bytes;
  if (bytes.starts_with("PK"))
    throw InputError("this is a zip or .npz archive; save each array with numpy.save");
  if (!bytes.starts_with(magic.substr(0, bytes.size())))
    throw InputError("this is not a .npy file; save the array with numpy.save");
  if (bytes.size() >= 8 && (bytes[6] < 1 || bytes[6] > 3 || bytes[7] != 0)) {
    throw InputError(
        fmt::format("the file has version {}.{} of the format, and 1.0 to 3.0 are read; save it "
                    "again with numpy.save",
                    static_cast<std::uint8_t>(bytes[6]), static_cast<std::uint8_t>(bytes[7])));
  }
  const std::size_t start = bytes.size() > 6 && bytes[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t at = std::min(start, bytes.size()); at-- > 8;)
    length = 256 * length + static_cast<unsigned char>(bytes[at]);
  if (bytes.size() < start + length) throw InputError("the file is truncated, within its header");
  const std::string json = literal_as_json(bytes.substr(start, length));
  bytes.remove_prefix(start + length);
  if (json.find("\"descr\":[") != std::string::npos)
    throw InputError("this is a structured array; save a plain array of numbers");
  try {
    const auto header = nlohmann::json::parse(json);
    header.at("descr").get_to(contents.type);
    header.at("fortran_order").get_to(contents.fortran_order);
    header.at("shape").get_to(contents.shape);
  } catch (const nlohmann::json::exception&) {
    throw InputError("the header is damaged");
  }
  if (contents.type.find('O') == 1)
    throw InputError(
        "this is an object array, which only Python's pickle can read; convert it with astype");
  return contents;
}

Array array_of(const Contents& contents, std::size_t columns) {
  const auto type = Array::Type::parse(contents.type);
  contents.require_bytes(type.bytes);
  const auto size = static_cast<std::ptrdiff_t>(type.bytes);
  return {reinterpret_cast<const std::byte*>(contents.bytes.data()),
          type,
          columns,
          contents.fortran_order ? size : size * static_cast<std::ptrdiff_t>(columns),
          contents.fortran_order ? size * static_cast<std::ptrdiff_t>(contents.shape[0]) : size,
          contents.file};
}

/// numpy pads text with zeros to a fixed count of bytes ('S'), or of code points ('U').
std::vector<std::string> texts_of(const Contents& contents) {
  const bool wide = contents.type[1] == 'U';
  const std::size_t letters =
      std::strtoul(contents.type.c_str() + 2, nullptr, 10) % limits::file_bytes;
  contents.require_bytes(letters * (wide ? 4 : 1));
  const auto type = Array::Type::parse(contents.type.substr(0, 1) + (wide ? "u4" : "u1"));
  const auto size = static_cast<std::ptrdiff_t>(type.bytes);
  const Array codes{reinterpret_cast<const std::byte*>(contents.bytes.data()), type, letters,
                    size * static_cast<std::ptrdiff_t>(letters), size};
  std::vector<std::string> texts;
  for (std::size_t row = 0; row < contents.shape[0]; ++row) {
    std::u32string text;
    for (std::size_t c = 0; c < letters && codes.at<double>(row, c) != 0; ++c)
      text += static_cast<char32_t>(codes.at<double>(row, c));
    try {
      texts.push_back(wide ? std::filesystem::path(text).string()
                           : std::string(text.begin(), text.end()));
    } catch (const std::filesystem::filesystem_error&) {
      texts.emplace_back("\xFF");
    }
    if (valid_length(texts.back()) < texts.back().size())
      throw InputError(fmt::format("entry {}, counting from 0, is not Unicode text", row));
  }
  return texts;
}

TypedColumn list_in(const Contents& contents) {
  if (contents.type.find_first_of("US") != 1) {
    TypedColumn column{array_of(contents, 1)};
    if (column.cells.type.kind == 'b') column.texts = {"False", "True"};
    return column;
  }
  auto texts = texts_of(contents);
  const auto places = std::make_shared<std::vector<std::uint32_t>>(texts.size());
  std::iota(places->begin(), places->end(), 0);
  return {{reinterpret_cast<const std::byte*>(places->data()), {'u', 4, false}, 1, 4, 4, places},
          std::move(texts)};
}

}  // namespace

bool is_npy(const std::string& path) {
  const std::string lower = lower_case(path);
  if (lower.ends_with(".npy") || lower.ends_with(".npz")) return true;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(path, unknown)) return false;
  std::string start(magic.size(), 0);
  std::ifstream(path, std::ios::binary).read(start.data(), static_cast<long>(start.size()));
  return start == magic;
}

Table npy_features(const std::shared_ptr<const MappedFile>& file) {
  return {file->path(), at_place(file->path(), [&] {
            const Contents contents = open_npy(file);
            if (contents.shape.size() != 2) {
              throw InputError(
                  fmt::format("the array has the shape {}; features need two dimensions, as after "
                              "x.reshape(len(x), -1)",
                              contents.shape_text()));
            }
            return TypedColumns{.rows = contents.shape[0],
                                .array = array_of(contents, contents.shape[1])};
          })};
}

Table npy_targets(const std::shared_ptr<const MappedFile>& file, std::size_t rows) {
  return {file->path(), at_place(file->path(), [&] {
            const Contents contents = open_npy(file);
            if (contents.shape != std::vector{rows} &&
                contents.shape != std::vector<std::size_t>{rows, 1}) {
              throw InputError(fmt::format("the array has the shape {}, not ({},)",
                                           contents.shape_text(), rows));
            }
            return TypedColumns{
                .rows = rows, .columns = {list_in(contents)}, .names = {"target"}, .is_list = true};
          })};
}

}  // namespace shapcert::tables
