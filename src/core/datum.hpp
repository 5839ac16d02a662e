#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/integers.hpp"

namespace nimber {

/// A parameter or a field as a rule or a formula sees it.
struct Datum {
  std::variant<Int, std::string, std::vector<Datum>> content;
};

struct Binding {
  std::string name;
  Datum datum;
};

}  // namespace nimber
