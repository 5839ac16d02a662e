#include "text/byte_source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/errors.hpp"
#include "text/format.hpp"

namespace nimber {
namespace {

bool is_regular_file(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

}  // namespace

FileSource::FileSource()
    : name_("standard input"),
      descriptor_(STDIN_FILENO),
      owned_(false),
      may_wait_(!is_regular_file(descriptor_)) {}

FileSource::FileSource(const std::string& path)
    : name_("'" + path + "'"), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)), owned_(true) {
  if (descriptor_ < 0) fail();
  may_wait_ = !is_regular_file(descriptor_);
}

FileSource::~FileSource() {
  if (owned_) close(descriptor_);
}

std::size_t FileSource::read(std::span<char> buffer) {
  constexpr int kWaitMilliseconds = 100;
  for (;;) {
    pollfd wanted{descriptor_, POLLIN, 0};
    for (int wait = 0; may_wait_ && poll(&wanted, 1, wait) <= 0; wait = kWaitMilliseconds) {
      if (while_waiting) while_waiting();
    }
    const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) fail();
  }
}

bool FileSource::is_terminal() const { return isatty(descriptor_) != 0; }

void FileSource::fail() const {
  throw InputError(formatted("cannot read {}: {}", name_, std::strerror(errno)));
}

}  // namespace nimber
