#pragma once

#include <memory>

#include "catalog/method.hpp"
#include "core/budget.hpp"

/// The theorems of the built-in rule files, for normal play. `rules` are those of the file.
namespace nimber::catalog {

/// Winners and winning moves at any size; values by the rules, where they are within reach.
std::unique_ptr<Method> make_wythoff_method(Rules& rules, Budget& budget);
std::unique_ptr<Method> make_fibonacci_nim_method(Rules& rules, Budget& budget);

/// Values at any size.
std::unique_ptr<Method> make_staircase_method(Rules& rules, Budget& budget);

}  // namespace nimber::catalog
