#include "text/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <utility>

#include "core/errors.hpp"
#include "text/format.hpp"

namespace nimber {
namespace {

InputError write_failure(std::string_view name) {
  return InputError{formatted("cannot write {}: {}", name, std::strerror(errno))};
}

}  // namespace

Output& Output::operator<<(std::string_view text) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  if (buffer_.size() + text.size() > kBufferBytes) flush();
  if (text.size() >= kBufferBytes) {
    sink_(text);
  } else {
    buffer_ += text;
  }
  return *this;
}

Output& Output::number(std::uint64_t value) {
  std::array<char, 20> digits;
  return *this << std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void Output::flush() {
  if (buffer_.empty()) return;
  // Emptied first, so that a failed write is not tried again.
  std::string text = std::exchange(buffer_, {});
  sink_(text);
  text.clear();
  buffer_ = std::move(text);
  last_flush_ = std::chrono::steady_clock::now();
}

void Output::flush_if_stale() {
  if (std::chrono::steady_clock::now() - last_flush_ > std::chrono::milliseconds(50)) flush();
}

void write_all(int descriptor, std::string_view text, std::string_view name) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EPIPE) {
      throw ClosedPipe{};
    } else if (errno == EAGAIN) {
      pollfd wanted{descriptor, POLLOUT, 0};
      poll(&wanted, 1, -1);
    } else if (errno != EINTR) {
      throw write_failure(name);
    }
  }
}

void write_file(const std::string& path, std::string_view text) {
  const std::string name = "'" + path + "'";
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) throw write_failure(name);
  try {
    write_all(descriptor, text, name);
  } catch (...) {
    close(descriptor);
    throw;
  }
  if (close(descriptor) != 0) throw write_failure(name);
}

}  // namespace nimber
