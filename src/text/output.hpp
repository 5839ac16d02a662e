#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "core/integers.hpp"

namespace nimber {

/// Buffered text on its way to a sink. Its owner must call `flush` at the end, since that can fail.
class Output {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit Output(Sink sink) : sink_(std::move(sink)) {}

  Output& operator<<(std::string_view text);
  Output& operator<<(char letter) { return *this << std::string_view(&letter, 1); }
  Output& number(std::uint64_t value);

  void flush();
  /// For rows that may come slowly: flushes if the last flush was a while ago.
  void flush_if_stale();

 private:
  Sink sink_;
  std::string buffer_;
  std::chrono::steady_clock::time_point last_flush_ = std::chrono::steady_clock::now();
};

/// The reader of a pipe has gone, which is no error.
struct ClosedPipe {};

/// Throws ClosedPipe, or InputError naming `name` if the write fails.
void write_all(int descriptor, std::string_view text, std::string_view name);

/// Creates or replaces a file. Throws InputError if that fails.
void write_file(const std::string& path, std::string_view text);

}  // namespace nimber
