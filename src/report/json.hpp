#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "nimber/value.hpp"
#include "text/output.hpp"

namespace nimber::report {

/// Writes JSON as it goes, so that tables stream and integers keep all their digits. It places the commas;
/// the caller balances the brackets. A newline follows the outermost value.
class Json {
 public:
  explicit Json(Output& output) : output_(output) {}

  Json& begin_object() { return open('{'); }
  Json& end_object() { return close('}'); }
  Json& begin_array() { return open('['); }
  Json& end_array() { return close(']'); }
  Json& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  Json& text(std::string_view content);
  Json& texts(std::span<const std::string> contents);
  Json& number(SignedWide content);
  Json& wide_number(Wide content);
  Json& number_or_null(std::optional<Value> content) { return content ? number(*content) : null(); }
  Json& boolean(bool content) { return literal(content ? "true" : "false"); }
  Json& null() { return literal("null"); }
  /// An object of swept parameters.
  Json& named_numbers(std::span<const std::string> names, std::span<const Int> numbers);

 private:
  Json& literal(std::string_view content);
  Json& open(char bracket);
  Json& close(char bracket);

  Output& output_;
  bool needs_comma_ = false;
  int depth_ = 0;
};

/// `first`, `second` or `draw`, as JSON and CSV have it.
std::string_view winner_key(Winner winner);

}  // namespace nimber::report
