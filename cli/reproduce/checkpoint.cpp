#include "cli/reproduce/checkpoint.hpp"

#include <cmath>
#include <filesystem>
#include <iostream>

#include "base/text.hpp"
#include "cli/common/files.hpp"
#include "reports/experiments/experiments.hpp"

namespace shapcert::cli {
namespace {

constexpr std::string_view checkpoint_kind = "shapcert reproduce checkpoint";

Json parse_checkpoint(const std::string& text) {
  const JsonDocument document(text);
  const auto root = document.root();
  if (root.at("kind").text() != checkpoint_kind) root.at("kind").fail("is not a checkpoint's");
  root.check_format("checkpoint");
  for (const auto& unit : root.at("units").keys()) {
    root.at("units").at(unit).allow_only({"seal", "records"});
  }
  Json file = Json::parse(text, nullptr, false);
  if (file.is_discarded()) throw InputError("a number is out of range");
  return file;
}

experiments::Entry read_entry(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_unsigned()) return json.get<std::size_t>();
  return json.is_null() ? std::nan("") : json.get<double>();  // JSON writes NaN as null.
}

experiments::Rows read_rows(const Json& records) {
  experiments::Rows rows;
  for (const Json& record : records) {
    auto& row = rows.emplace_back();
    for (const auto& field : record.items())
      row.push_back({field.key(), read_entry(field.value())});
  }
  return rows;
}

/// Ties records to what they were computed from. It guards against accidents only.
std::string seal_of(const Json& records, std::size_t inputs) {
  return fmt::format("{:x}-{:x}", inputs, std::hash<std::string>()(json_text(records)));
}

}  // namespace

Checkpoint::Checkpoint(std::string path)
    : path_(std::move(path)),
      file_{{"format", 1}, {"kind", checkpoint_kind}, {"units", Json::object()}} {
  std::error_code unknown;
  if (path_ == "-" || std::filesystem::is_other(path_, unknown)) {
    throw InputError("--checkpoint must be a regular file");
  }
  at_place("--checkpoint", [&] { check_writable(path_); });
  if (!std::filesystem::exists(path_, unknown) || std::filesystem::is_empty(path_, unknown)) return;
  const std::string text = read_file(path_);
  file_ =
      at_place(fmt::format("cannot resume from {} (move it, or name another --checkpoint)", path_),
               [&] { return parse_checkpoint(text); });
}

experiments::Rows Checkpoint::records(const std::string& unit, std::size_t inputs,
                                      const std::function<experiments::Rows()>& run) {
  std::unique_lock lock(mutex_);
  Json saved = file_["units"].value(unit, Json::object());
  if (saved.value("seal", Json()) == seal_of(saved.value("records", Json()), inputs)) {
    ++resumed_;
    return read_rows(saved["records"]);
  }
  lock.unlock();
  auto fresh = run();
  const Json stored = reports::rows_json(fresh);
  lock.lock();
  file_["units"][unit] = {{"seal", seal_of(stored, inputs)}, {"records", stored}};
  try {
    write_file(path_, json_text(file_) + "\n");
  } catch (const InputError& error) {  // The work is worth more than its checkpoint.
    std::cerr << "shapcert: the checkpoint was not saved: " << printable(error.what()) << '\n';
  }
  return fresh;
}

}  // namespace shapcert::cli
