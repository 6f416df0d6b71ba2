#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_reader.hpp"
#include "data/arrays/mapped_file.hpp"
#include "data/dataset.hpp"

/// Values from any source, matched with the training rows. The readers throw InputError unless
/// each of those rows has exactly one.
namespace shapcert::valuation {

/// Both lists go by training row.
struct Claimed {
  Values values;
  Values errors;  ///< Empty if the source gives none.
  bool is_sampled = false;
};

/// A table with the column `value`, and perhaps `row` and `error`.
Claimed claimed_in_table(const std::string& name, std::string_view text,
                         const tables::Samples& train);
/// One value a row. A float is its binary number.
Claimed claimed_in_array(const std::shared_ptr<const tables::MappedFile>& file,
                         const tables::Samples& train);
/// The JSON of `shapcert value`.
Claimed claimed_in_result(const JsonNode& result, const tables::Samples& train);

}  // namespace shapcert::valuation
