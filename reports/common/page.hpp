#pragma once

#include <string>

#include "games/game_json.hpp"
#include "properties/checker/verdict.hpp"

namespace shapcert::reports {

/// The frame's class of colour for a verdict.
const char* tone_of(checker::Verdict verdict);

/// Null for an empty text, so that its section is skipped.
Json unless_empty(const std::string& text);

/// A script in a folder of reports/, and the JSON that it finds in the element "script-data".
struct PageScript {
  std::string file = {};
  std::string json = {};
};

/// One self-contained HTML page: the template `body` in a folder of reports/, filled from `data`
/// and set in the common frame. Every string is escaped. Null, false and empty arrays skip a
/// section.
std::string render_page(const std::string& title, const std::string& body, const Json& data,
                        const PageScript& script = {});

}  // namespace shapcert::reports
