#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/tables/columns/categories.hpp"
#include "data/tables/encode.hpp"

/// Data that can be read, but would give a game that was not meant. Each throws InputError, and
/// adds a lesser doubt to `notes`, with its options yet to be spelled.
namespace shapcert::tables {

using Notes = std::vector<std::string>;

/// Whether a target of numbers stands for classes, where `kind` leaves that to it.
bool are_classes(const Column& target, std::span<const double> numbers, TargetKind kind,
                 Notes& notes);

/// Amounts that were left as strings would each be a class.
void check_given_classes(const Column& target, const Categories& read);

/// Text that hardly repeats puts all rows at one distance.
void check_repeats(const Column& feature, const Categories& read);

/// A misspelt label shows as a class of its own.
void check_classes(const Column& target, const Dataset& data, Notes& notes);

/// Each of these rows must have a number, and none below 0.
void check_query_weights(const Column& weights, std::span<const std::size_t> rows);

void check_test_set(const Dataset& data, Notes& notes);

}  // namespace shapcert::tables
