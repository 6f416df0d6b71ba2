#pragma once

#include <functional>

#include "audit/cases/case.hpp"
#include "games/game_json.hpp"

namespace shapcert::audit {

/// Coordinates and targets are below this in size, so that their squares can be summed.
inline constexpr double largest_coordinate = 1e100;

/// The request that a valuator receives (docs/guide/auditing.md).
Json request_json(const Case& test, long id);
/// Reads one back. `order`, and `weights` unless they are given, follow from the geometry.
Case read_request(const JsonNode& request);
/// The rows for the side "train", and the queries for "test".
std::vector<Point> read_points(const JsonNode& request, const std::string& side,
                               const std::function<double(const JsonNode&)>& read_target);

}  // namespace shapcert::audit
