#include "audit/protocol/reply.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// The length of the word for NaN or infinity that starts `text`, as Python or printf spell it.
std::size_t not_finite_length(std::string_view text) {
  constexpr std::array<std::string_view, 6> words{"Infinity", "infinity", "Inf",
                                                  "inf",      "NaN",      "nan"};
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  for (const auto word : words) {
    if (text.substr(sign).starts_with(word)) return sign + word.size();
  }
  return 0;
}

/// Such words are not JSON, but they are a fault of the values and not of the protocol.
std::string with_not_finite_quoted(std::string_view line) {
  std::string result;
  bool in_string = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (const std::size_t length = in_string ? 0 : not_finite_length(line.substr(at))) {
      result += fmt::format("\"{}\"", line.substr(at, length));
      at += length - 1;
      continue;
    }
    result += line[at];
    if (line[at] == '"') in_string = !in_string;
    if (in_string && line[at] == '\\' && at + 1 < line.size()) result += line[++at];
  }
  return result;
}

/// An exponent makes a short text a long number, and every later step slow.
Rational compact_number(const JsonNode& node) {
  Rational number = node.number();
  if (bit_size(number) > 4096 + 8 * node.number_text().size()) {
    node.fail("the exponent is far past the range of a double");
  }
  return number;
}

Figure read_figure(const JsonNode& node) {
  // JavaScript and many JSON libraries write NaN as null.
  if (node.is_null()) return {0, 0, false, false, "null"};
  std::string text(node.number_text());
  const bool is_word = !text.empty() && not_finite_length(text) == text.size();
  if (is_word || (node.is_number() && std::isinf(nearest_double(node)))) {
    return {0, 0, false, false, std::move(text)};
  }
  const Rational written = compact_number(node);
  return {node.is_string() ? written : Rational(nearest_double(node)), written, node.is_string(),
          true, std::move(text)};
}

JsonNode one_for_each(const JsonNode& list, std::size_t count, std::string_view what) {
  if (list.size() != count)
    list.fail(fmt::format("{} entries for {} {}", list.size(), count, what));
  return list;
}

Figure read_size(const JsonNode& node) {
  Figure figure = read_figure(node);
  if (!figure.finite || figure.value < 0) node.fail("must be a finite number, at least 0");
  return figure;
}

Order read_order(const JsonNode& list, std::size_t rows) {
  std::vector<bool> seen(rows);
  return one_for_each(list, rows, "rows").each([&](const JsonNode& entry) {
    const auto row = static_cast<std::size_t>(entry.integer(0, static_cast<long>(rows) - 1));
    if (seen[row]) entry.fail(fmt::format("row {} is listed twice", row));
    seen[row] = true;
    return row;
  });
}

std::optional<JsonNode> find_set(const JsonNode& reply, std::string_view key) {
  const auto found = reply.find(key);
  return found && !found->is_null() ? found : std::nullopt;
}

Reply read_values(const JsonNode& root, std::size_t rows, std::size_t queries) {
  Reply reply{Reply::Kind::values};
  reply.values = one_for_each(root.at("values"), rows, "rows").each(read_figure);
  if (!std::ranges::all_of(reply.values, &Figure::finite)) return reply;
  if (const auto errors = find_set(root, "errors")) {
    reply.errors = one_for_each(*errors, rows, "rows").each(read_size);
  }
  if (const auto weights = find_set(root, "weights")) {
    reply.weights = one_for_each(*weights, queries, "queries").each([&](const JsonNode& list) {
      return one_for_each(list, rows, "rows").each([](const JsonNode& weight) {
        return read_size(weight).value;
      });
    });
  }
  if (const auto order = find_set(root, "order")) {
    reply.order = one_for_each(*order, queries, "queries").each([&](const JsonNode& list) {
      return read_order(list, rows);
    });
  }
  if (const auto changed = find_set(root, "changed_arguments")) {
    reply.changed_arguments =
        changed->each([](const JsonNode& name) { return quote(name.text()); });
  }
  return reply;
}

std::vector<Figure> read_utilities(const JsonNode& root, std::size_t coalitions) {
  const auto utilities = find_set(root, "utilities");
  if (!utilities) root.fail(R"(in its own game, a reply with "values" also has "utilities")");
  return one_for_each(*utilities, coalitions, "coalitions").each(read_figure);
}

Reply read_reply(const JsonNode& root, long id, std::size_t rows, std::size_t queries) {
  root.check_format("reply");
  const JsonNode answered = root.at("id");
  if (answered.number() != id) answered.fail(fmt::format("the request had the id {}", id));
  const auto skip = find_set(root, "skip");
  const auto error = find_set(root, "error");
  if (skip.has_value() + error.has_value() + find_set(root, "values").has_value() != 1) {
    root.fail(R"(a reply has exactly one of "values", "skip" and "error")");
  }
  if (!skip && !error) return read_values(root, rows, queries);
  constexpr std::size_t longest = 500;
  return {skip ? Reply::Kind::skip : Reply::Kind::error,
          printable((skip ? skip : error)->text().substr(0, longest))};
}

}  // namespace

double nearest_double(const JsonNode& number) {
  const auto text = number.number_text();
  double value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = read.ec == std::errc() && read.ptr == text.data() + text.size();
  return whole ? value : to_double(number.number());
}

double nearest_double(const Rational& x) {
  const double near = to_double(x);
  if (!std::isfinite(near)) return near;
  const double other = std::nextafter(near, x > near ? HUGE_VAL : -HUGE_VAL);
  return std::isfinite(other) && abs(x - other) < abs(x - near) ? other : near;
}

Reply parse_reply(std::string_view line, long id, std::size_t rows, std::size_t queries,
                  std::size_t coalitions) {
  const auto malformed = [&](std::string_view cause) {
    return Reply{Reply::Kind::malformed, fmt::format("it printed {}: {}", quote(line), cause)};
  };
  const auto start = line.find_first_not_of(" \t\r");
  if (start == std::string_view::npos || line[start] != '{') {
    return malformed("standard output is for replies only; send the rest to standard error");
  }
  try {
    const JsonDocument document(with_not_finite_quoted(line));
    Reply reply = read_reply(document.root(), id, rows, queries);
    if (coalitions > 0 && reply.kind == Reply::Kind::values) {
      reply.utilities = read_utilities(document.root(), coalitions);
    }
    return reply;
  } catch (const InputError& error) {
    return malformed(error.what());
  } catch (const LimitError& error) {
    return malformed(error.what());
  }
}

}  // namespace shapcert::audit
