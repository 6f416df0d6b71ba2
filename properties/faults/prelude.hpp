#pragma once

// Precompiled for the subjects. It has none of their own headers, since those may hold a fault.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <variant>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "games/game.hpp"
#include "games/value_kind.hpp"
#include "properties/faults/probes.hpp"
