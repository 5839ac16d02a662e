#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>

namespace nimber {

/// What a solver may spend. It throws `LimitError` rather than guess.
struct Limits {
  /// Counted from the solver's construction. Default: no limit.
  std::optional<double> seconds{};
  /// Default: half of what the machine or container allows.
  std::optional<std::size_t> bytes{};
  /// Default: the cores available. Answers never depend on it.
  std::optional<unsigned> threads{};
};

/// The answer lies beyond a limit, and none was guessed.
class LimitError : public std::runtime_error {
 public:
  enum class Cause { time, memory, size, interrupt };

  LimitError(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}
  Cause cause() const noexcept { return cause_; }

 private:
  Cause cause_;
};

}  // namespace nimber
