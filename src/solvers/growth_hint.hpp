#pragma once

#include <string>

#include "nimber/limits.hpp"

namespace nimber::solvers {

/// The same error, with the likeliest reason where a game that need not end has run into a limit.
inline LimitError with_growth_hint(const LimitError& error, bool may_be_endless) {
  const bool spent = error.cause() == LimitError::Cause::time || error.cause() == LimitError::Cause::memory;
  if (!may_be_endless || !spent) return error;
  return {error.cause(), std::string(error.what()) + "; if positions never stop growing, that may be why"};
}

}  // namespace nimber::solvers
