#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/budget.hpp"
#include "core/datum.hpp"

namespace nimber::language {

/// An expression of the rule language, after any `def` statements that it needs.
class Formula {
 public:
  virtual ~Formula() = default;

  /// Takes one argument for each variable. Throws InputError, with line and caret, on overflow and the like
  /// or if the result is no integer; the caller adds the position.
  virtual Int evaluate(std::span<const Datum> arguments) = 0;
  /// The same where every variable is an integer. Allocates nothing unless the formula builds lists.
  virtual Int evaluate(std::span<const Int> arguments) = 0;
};

/// `variables` gives each name with a sample of its type; `constants` are also visible inside a `def`.
/// A mistake throws InputError with the same caret and hint as in a rule.
std::unique_ptr<Formula> compile_formula(std::string_view text, std::span<const Binding> variables,
                                         std::span<const Binding> constants, Budget& budget);

}  // namespace nimber::language
