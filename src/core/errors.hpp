#pragma once

#include <stdexcept>
#include <string>

#include "nimber/limits.hpp"

namespace nimber {

/// Bad usage, input or file: exit 2. The message names the cause and the place, starts in lower case and
/// has no final full stop.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A well-formed question that is too large to take on: exit 3.
inline LimitError too_large(const std::string& message) { return {LimitError::Cause::size, message}; }

}  // namespace nimber
