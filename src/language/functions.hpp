#pragma once

#include <span>
#include <vector>

#include "language/builtins.hpp"
#include "language/item.hpp"

namespace nimber::language {

/// Throws a Fault on an argument outside the function's domain. `scratch` saves an allocation a call.
Item call_builtin(Builtin function, std::span<const Item> arguments, Store& store, std::vector<Int>& scratch);

}  // namespace nimber::language
