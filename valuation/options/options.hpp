#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "valuation/options/setting_in_force.hpp"
#include "valuation/options/settings.hpp"

/// The one table of a valuation's options. The command, Python and the reports all read it.
namespace shapcert::valuation {

class Valuation;

/// All that options can set.
struct Choices {
  Settings settings = {};
  tables::ReadOptions reading = {};
  tables::EncodeOptions encoding = {};
};

struct Option {
  enum class Group { game, distances, tables, results };
  /// Where its value goes.
  struct Field {
    std::function<void(Choices&, std::string_view text)> read;
    std::function<bool(const Choices&)> is_set;
  };
  using Shown = std::optional<decltype(SettingInForce::value)>;

  Group group;
  std::string_view name;
  std::string_view placeholder = {};  ///< Empty for a switch, which reads "true" or "false".
  std::string help = {};
  Field field = {};  ///< Empty for what is only reported.
  /// Whether it has a meaning in this game. Otherwise it is refused, and not reported.
  bool (*applies)(const games::Rules&, const Settings&) = nullptr;
  /// What a report shows for it, if anything.
  Shown (*in_force)(const Valuation&) = nullptr;
  std::string_view preset = {};  ///< Its value if it is left out, where nothing else decides that.
  bool needs_features = false;   ///< A given order leaves nothing for it to do.
  bool needs_files = false;
  bool repeats = false;
  bool names_file = false;  ///< A switch that the command turns on by naming a file for its result.

  /// Its errors name the option.
  void read(Choices& choices, std::string_view text) const;
  /// Its name in Python and in JSON.
  [[nodiscard]] std::string keyword() const;
};

const std::vector<Option>& options();
/// By its name or its keyword. Throws InputError if there is none.
const Option& option_named(std::string_view name);

/// Fills in what options imply together, once all are read.
void settle(Choices& choices);
/// The same where the caller gives each query's order, and perhaps weights. Throws InputError for
/// a choice that would then do nothing.
void settle_for_given_order(Choices& choices, bool has_weights);
/// The same where the caller gives each query's neighbours with their distances.
void settle_for_given_graph(Choices& choices);

}  // namespace shapcert::valuation
