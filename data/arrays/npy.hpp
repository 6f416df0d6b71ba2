#pragma once

#include <memory>
#include <string>

#include "data/arrays/mapped_file.hpp"
#include "data/tables/table.hpp"

/// NumPy's .npy files. Errors are InputErrors that name the file.
namespace shapcert::tables {

/// By its name, or else by the first bytes of a regular file.
bool is_npy(const std::string& path);

/// An array of two dimensions.
Table npy_features(const std::shared_ptr<const MappedFile>& file);

/// One entry a row, of numbers or text, in a column called "target".
Table npy_targets(const std::shared_ptr<const MappedFile>& file, std::size_t rows);

}  // namespace shapcert::tables
