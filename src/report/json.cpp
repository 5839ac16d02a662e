#include "report/json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "text/numbers.hpp"

namespace nimber::report {

Json& Json::key(std::string_view name) {
  text(name);
  output_ << ':';
  needs_comma_ = false;
  return *this;
}

Json& Json::text(std::string_view content) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (!std::ranges::all_of(content, is_plain)) {
    return literal(nlohmann::json(content).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  literal("\"");
  output_ << content << '"';
  return *this;
}

Json& Json::texts(std::span<const std::string> contents) {
  begin_array();
  for (const std::string& content : contents) text(content);
  return end_array();
}

Json& Json::number(SignedWide content) {
  return content < 0 ? literal('-' + decimal(static_cast<Wide>(-content)))
                     : wide_number(static_cast<Wide>(content));
}

Json& Json::wide_number(Wide content) { return literal(decimal(content)); }

Json& Json::named_numbers(std::span<const std::string> names, std::span<const Int> numbers) {
  begin_object();
  for (std::size_t index = 0; index < numbers.size(); ++index) key(names[index]).number(numbers[index]);
  return end_object();
}

Json& Json::literal(std::string_view content) {
  if (needs_comma_) output_ << ',';
  output_ << content;
  needs_comma_ = true;
  return *this;
}

Json& Json::open(char bracket) {
  literal({&bracket, 1});
  needs_comma_ = false;
  ++depth_;
  return *this;
}

Json& Json::close(char bracket) {
  output_ << bracket;
  needs_comma_ = true;
  if (--depth_ == 0) output_ << '\n';
  return *this;
}

std::string_view winner_key(Winner winner) {
  constexpr std::array<std::string_view, 3> kKeys{"first", "second", "draw"};
  return kKeys[static_cast<std::size_t>(winner)];
}

}  // namespace nimber::report
