#pragma once

#include <functional>
#include <span>
#include <string>

namespace nimber {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Waits for at least one byte, but not for a full buffer. Returns 0 only at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

/// A file, or standard input. Throws InputError, naming the file, if it cannot be opened or read.
class FileSource final : public ByteSource {
 public:
  FileSource();
  explicit FileSource(const std::string& path);
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override;

  std::size_t read(std::span<char> buffer) override;

  bool is_terminal() const;

  /// Called before a read has to wait, and ten times a second while it does.
  std::function<void()> while_waiting;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_;
  bool owned_;
  bool may_wait_ = true;
};

}  // namespace nimber
